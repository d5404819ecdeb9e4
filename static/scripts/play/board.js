// Renders the scoreboard: the server's parts, or the phone's own while it has unsent hands.
/** @import { Live } from "../types.js" */
/** @import { Play } from "./play.js" */
import { find, findAll, make } from "../dom.js";
import { morph } from "../page/htmx.js";
import { unsentParts } from "./unsent_board.js";
import { unsentSheet } from "./unsent_sheet.js";

const PARTS = ["spoken", "board", "paper", "whose-phone", "next"];
const TOKEN = /name="csrf_token" value="[^"]*"/g;

/**
 * Reads the scoreboard that the page came with.
 * @returns {Live}
 */
export function liveInPage() {
  const parts = PARTS.map((id) => {
    const html = document.getElementById(id)?.outerHTML ?? `<div id="${id}"></div>`;
    return [id, html.replace(TOKEN, 'name="csrf_token" value=""')];
  });
  const snapshot = JSON.parse(find("#snapshot").textContent ?? "");
  return { parts: Object.fromEntries(parts), snapshot };
}

export class Board {
  /** The HTML that each part was last given. */
  #shown;
  #address;

  constructor() {
    const { parts, snapshot } = liveInPage();
    this.#shown = parts;
    this.#address = snapshot.address;
  }

  /** @param {Play} play */
  render({ game, store, sync, isSending }) {
    if (!store.live) return;
    this.#moveTo(store.live);
    // A save that is answered at once goes straight to the server's scoreboard.
    if (game.hasUnsent && isSending) return;
    const hidden = make("div", { id: "unsent", hidden: true });
    const own = game.hasUnsent
      ? { ...unsentParts(game), unsent: unsentSheet(game) }
      : { unsent: hidden };
    const question = document.querySelector("#next .to-answer");
    if ("next" in own && question) own.next.prepend(question.cloneNode(true));
    const parts = { ...store.live.parts };
    for (const [id, element] of Object.entries(own)) parts[id] = element.outerHTML;
    for (const [id, html] of Object.entries(parts)) {
      const target = document.getElementById(id);
      if (!target || html === this.#shown[id]) continue;
      morph(target, html.replace(TOKEN, `name="csrf_token" value="${sync.token}"`));
    }
    this.#shown = parts;
    document.body.classList.toggle("has-unsent", game.hasUnsent);
    document.body.classList.toggle("unsent-game", game.start !== null);
  }

  /**
   * Becomes another game's page without loading it, which could fail and leave nothing.
   * @param {Live} live
   */
  #moveTo({ snapshot: { address, number } }) {
    if (location.pathname !== address) {
      history.replaceState(history.state, "", address + location.hash);
    }
    if (address === this.#address) return;
    for (const link of findAll(".sections a, [data-rules]")) {
      const href = link.getAttribute("href") ?? "";
      link.setAttribute("href", href.replace(/^.*\/games\/\d+/, address));
    }
    this.#address = address;
    document.title = document.title.replace(/\d+/, String(number));
    // This tells the server which game the phone is in, and stores a page for Forward to return to.
    fetch(address).catch(() => {});
  }
}
