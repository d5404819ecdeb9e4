// The layer in which a hand is entered, player by player. It is parts/entry_screen.html.
import { copyOf, find, findAll, storage } from "../dom.js";
import * as dialogs from "./dialogs.js";
import { readPile } from "./cards.js";
import { finish } from "./finishing.js";
import { drawLine, drawNext, drawWhoseTurn, remarkOn } from "./frame.js";
import { drawTape, listenToKeys, machineKey } from "./adding_machine.js";
import { Pads } from "./pads.js";
import { Reader } from "./reader.js";
import { Turn } from "./editor.js";
import { drawTyping, listenToTyping } from "./typing.js";

/** @import {Play} from "../play/play.js" */
/** @import {Draft, Way} from "./draft.js" */

/** @param {Play} play */
export function startEntryScreen(play) {
  const screen = new EntryScreen(play);
  play.onChange(() => screen.follow());
  screen.follow();
}

class EntryScreen {
  layer = /** @type {HTMLDialogElement} */ (copyOf("#entry-screen"));
  /** @type {Turn | null} */
  turn = null;
  /** @type {Turn | null} The one that Next was pressed on, until that is dealt with. */
  finishing = null;

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    const address = this.layer.dataset.preview;
    const ask = async (/** @type {string} */ query) => {
      const reply = await play.ask(`${address}?${query}`);
      return reply?.ok ? reply.json().catch(() => null) : null;
    };
    this.reader = new Reader(ask, () => this.draw());
    this.pads = new Pads(this.part(".pads"), (change) => this.edit(change));
    document.body.append(this.layer);
    this.listen();
    this.listenToSettings();
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, this.layer);
  }

  /** @param {string} name */
  tick(name) {
    return /** @type {HTMLInputElement} */ (this.part(`[name=${name}]`));
  }

  listen() {
    const { layer, play } = this;
    this.part(".back").onclick = () => play.close();
    layer.oncancel = (event) => {
      event.preventDefault();
      play.close();
    };
    for (const button of findAll(".ways .tabs button", layer)) {
      button.onclick = () => this.chooseWay(/** @type {Way} */ (button.getAttribute("value")));
    }
    this.part(".undo").onclick = () => this.edit((draft) => draft.undo());
    for (const button of findAll(".clear", layer)) {
      button.onclick = () => this.edit((draft) => draft.clear());
    }
    this.part(".show-saved").onclick = () => this.showSaved();
    this.part("form").onsubmit = (event) => {
      event.preventDefault();
      this.finishTurn();
    };
    this.part("form").onkeydown = (event) => this.takeKeystroke(event);
    listenToKeys(this.part(".machine"), (key) => this.press(key));
    listenToTyping(this.part(".typing"), (change) => this.edit(change));
    addEventListener("resize", () => this.draw());
  }

  listenToSettings() {
    const settings = /** @type {HTMLDialogElement} */ (this.part(".settings"));
    this.part(".more").onclick = () => settings.showModal();
    settings.onchange = () => settings.close();
    this.tick("suits").onchange = () => {
      storage.pad = this.tick("suits").checked ? "deck" : "ranks";
      this.draw();
    };
    for (const tick of [this.tick("playing"), this.tick("turns")]) {
      tick.onchange = () => this.turn?.setPlaying(tick.checked);
    }
  }

  /** Opens, closes or moves on, as the game has. */
  follow() {
    const { play, layer, turn } = this;
    const { opened } = play;
    document.documentElement.classList.toggle("entering", opened !== null);
    if (!opened) {
      this.turn = null;
      for (const dialog of findAll("dialog.asking[open], dialog.entry[open]")) {
        /** @type {HTMLDialogElement} */ (dialog).close();
      }
      return;
    }
    if (!layer.open) layer.showModal();
    if (turn?.isOpen) {
      turn.follow(opened);
      return this.draw();
    }
    const usualWay = /** @type {Way} */ (storage.way ?? "cards");
    const { reader } = this;
    this.turn = new Turn({ play, reader, usualWay, changed: () => this.draw() }, opened);
    this.draw();
    this.part(".workings").scrollTop = 0;
    if (this.turn.way === "typing") this.focusTyping();
    else this.part("h1").focus();
  }

  /** @param {Way} way */
  chooseWay(way) {
    storage.way = way;
    this.turn?.chooseWay(way);
    if (way === "typing") this.focusTyping();
  }

  focusTyping() {
    const box = /** @type {HTMLTextAreaElement} */ (this.part("textarea"));
    box.focus();
    box.selectionStart = box.value.length;
  }

  /** @param {string} key */
  press(key) {
    if (key === "×" && !this.turn?.value.sum) this.turn?.complain("Enter a number before ×.");
    else this.edit((draft) => draft.press(key));
  }

  /** @param {KeyboardEvent} event */
  takeKeystroke(event) {
    const key = this.turn?.way === "sums" && machineKey(event);
    if (key) {
      this.press(key);
      this.part(".sum").focus(); // so that Enter goes on, and does not press a button
    } else if (event.key === "Enter" && /** @type {Element} */ (event.target).matches("h1, .sum")) {
      if (!event.repeat) this.finishTurn(); // A held key must not go round the whole table.
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    this.turn?.edit(change);
  }

  /** This cannot be undone, and its button can arrive under a finger, so it asks first. */
  async showSaved() {
    const { turn } = this;
    const question = "Discard what is on this pad, and show the saved score?";
    if (turn?.needsSaving && (await dialogs.ask(question, [{ label: "Discard" }])) === null) return;
    if (turn?.isOpen) turn.showSaved();
  }

  async finishTurn() {
    const { turn } = this;
    if (!turn || this.finishing === turn) return;
    this.finishing = turn;
    await finish(turn, dialogs);
    if (this.finishing === turn) this.finishing = null;
    if (turn.complaint) this.part(".remarks").scrollIntoView({ block: "nearest" });
  }

  draw() {
    const { turn, layer } = this;
    if (!turn) return;
    const { way } = turn;
    layer.dataset.seat = String(turn.player.seat.number);
    drawWhoseTurn(this.part(".turn"), turn);
    this.drawRemarks(turn);
    this.drawSettings(turn);
    for (const button of findAll(".ways .tabs button", layer)) {
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === way));
    }
    for (const part of findAll("[data-way]", layer)) part.hidden = part.dataset.way !== way;
    this.drawFoot(turn);
    if (way === "cards") this.drawPads(turn);
    if (way === "sums") drawTape(this.part(".machine"), turn);
    drawTyping(this.part(".typing"), turn);
  }

  /** @param {Turn} turn */
  drawPads({ draft, values, others, hand, reading }) {
    const elsewhere = others
      .map((other) => this.play.unsavedValue(hand, other) ?? other.entry?.fields ?? {})
      .flatMap(({ melded = "", held = "" }) => [melded, held])
      .flatMap((side) => (readPile(side) ?? []).map((card) => card.face));
    this.pads.draw({ draft, values, reading, elsewhere, suits: storage.pad === "deck" });
  }

  /** @param {Turn} turn */
  drawRemarks(turn) {
    const remark = this.part(".remarks p");
    const fault = turn.complaint || (turn.way === "typing" ? "" : turn.fault);
    const text = fault || remarkOn(turn);
    if (remark.textContent !== text) remark.textContent = text;
    remark.classList.toggle("fault", Boolean(fault));
    const showSaved = this.part(".show-saved");
    showSaved.hidden = !turn.savedMeanwhile || Boolean(fault);
    showSaved.textContent = turn.needsSaving ? "Discard mine" : "Show it";
    this.part(".remarks .tick").hidden = !turn.byTurns;
  }

  /** @param {Turn} turn */
  drawSettings(turn) {
    for (const tick of [this.tick("playing"), this.tick("turns")]) {
      tick.checked = turn.stillPlaying;
      tick.disabled = turn.hasAnyInHand || !turn.player.waiting;
    }
    this.tick("suits").checked = storage.pad === "deck";
    const rules = /** @type {HTMLAnchorElement} */ (this.part("[data-rules]"));
    const playing = turn.opened.playing ? "&playing" : "";
    rules.search = `hand=${turn.hand.number}&seat_id=${turn.player.seat.id}${playing}`;
  }

  /** @param {Turn} turn */
  drawFoot(turn) {
    const undo = /** @type {HTMLButtonElement} */ (this.part(".undo"));
    undo.disabled = !turn.kept.draft.steps.length;
    drawLine(this.part(".line"), turn);
    drawNext(this.part("[data-save]"), turn);
  }
}
