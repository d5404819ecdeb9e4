// The layer in which a hand is entered, player by player. It is parts/entry_screen.html.
import { copyOf, find, findAll, storage } from "../dom.js";
import { readPile } from "./cards.js";
import { BLANK, isBlank } from "./draft.js";
import { finish } from "./finishing.js";
import { drawLine, drawNext, drawWhoseTurn, remarkOn } from "./frame.js";
import { drawTape, listenToKeys, machineKey, pressKey } from "./machine.js";
import { Pads } from "./pads.js";
import { Reader } from "./reader.js";
import { firstPlayer, Turn } from "./turn.js";
import { drawTyping, listenToTyping } from "./typing.js";

/** @import {Play} from "../types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reader.js" */
/** @import {Way} from "./turn.js" */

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
  /** @type {Way} */
  way = "cards";
  complaint = "";
  finishing = false;

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    const address = this.layer.dataset.preview;
    const ask = async (/** @type {string} */ query) => {
      const reply = await play.ask(`${address}?${query}`);
      return reply?.ok ? reply.json().catch(() => null) : null;
    };
    this.reader = new Reader(ask, () => this.draw());
    this.pads = new Pads(this.part(".pads"), (change) => this.update(change));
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
    this.part(".undo").onclick = () => this.update((draft) => draft.undo());
    this.part(".clear").onclick = () => {
      this.update((draft) => draft.edit(BLANK));
      this.part(".sum").focus(); // as Undo takes this button's place
    };
    this.part("form").onsubmit = (event) => {
      event.preventDefault();
      this.finishTurn();
    };
    this.part("form").onkeydown = (event) => this.takeKeystroke(event);
    listenToKeys(this.part(".machine"), (key) => this.press(key));
    listenToTyping(this.part(".typing"), (change) => this.update(change));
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
      tick.onchange = () => this.turn && this.play.turnTo(this.turn.player.seat.id, tick.checked);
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
    const player = opened.hand.players.find(({ seat }) => seat.id === opened.seat);
    if (!player) return play.turnTo(firstPlayer(opened.hand, play.mySeat).seat.id);
    if (!layer.open) layer.showModal();
    const sameTurn = turn?.hand.id === opened.hand.id && turn.player.seat.id === player.seat.id;
    if (sameTurn && turn.follow(opened, player)) return this.draw();

    this.turn = new Turn(play, opened, player);
    this.way = this.turn.way(/** @type {Way} */ (storage.way ?? "cards"));
    this.complaint = "";
    this.draw();
    if (sameTurn) return;
    this.part(".workings").scrollTop = 0;
    this.part(this.way === "typing" ? "textarea" : "h1").focus();
  }

  /** @param {Way} way */
  chooseWay(way) {
    this.way = storage.way = way;
    this.update((draft) => (draft.selected = null));
    if (way !== "typing") return;
    const cards = /** @type {HTMLTextAreaElement} */ (this.part("textarea"));
    cards.focus();
    cards.selectionStart = cards.value.length;
  }

  /** @param {string} key */
  press(key) {
    const { turn } = this;
    if (!turn) return;
    const reading = this.reader.read(turn.subject, this.play.away);
    this.update(() => pressKey(turn, key, reading));
  }

  /** @param {KeyboardEvent} event */
  takeKeystroke(event) {
    const key = this.way === "sums" && machineKey(event);
    if (key) {
      this.press(key);
      this.part(".sum").focus(); // so that Enter goes on, and does not press a button
    } else if (event.key === "Enter" && /** @type {Element} */ (event.target).matches("h1, .sum")) {
      this.finishTurn();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {(draft: Draft) => void} change */
  update(change) {
    if (!this.turn) return;
    change(this.turn.draft);
    this.turn.keep();
    this.complaint = "";
    this.draw();
  }

  async finishTurn() {
    const { turn, way, play } = this;
    if (!turn || this.finishing) return;
    const read = async () => {
      turn.keep();
      this.draw();
      // More may be tapped while the server is awaited.
      let fields, reading;
      do {
        fields = turn.draft.fields;
        reading = await this.reader.settle(turn.subject, play.away);
      } while (fields !== turn.draft.fields);
      return reading;
    };
    const complain = (/** @type {string} */ sentence) => {
      this.complaint = sentence;
      this.draw();
      this.part(".remarks").scrollIntoView({ block: "nearest" });
    };
    this.finishing = true;
    const saved = await finish({ turn, way, read, complain });
    this.finishing = false;
    if (!saved || this.turn !== turn) return;
    const { next, stillPlaying } = turn;
    this.turn = null;
    if (next) play.turnTo(next.seat.id, stillPlaying);
    else play.close();
  }

  draw() {
    const { turn, way, layer } = this;
    if (!turn) return;
    const reading = this.reader.read(turn.subject, this.play.away);
    layer.dataset.seat = String(turn.player.seat.number);
    drawWhoseTurn(this.part(".turn"), turn, way);
    this.drawRemarks(turn, reading);
    for (const button of findAll(".ways .tabs button", layer)) {
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === way));
    }
    for (const part of findAll("[data-way]", layer)) part.hidden = part.dataset.way !== way;
    this.drawFoot(turn, reading);
    if (way === "cards") this.drawPads(turn, reading);
    if (way === "sums") {
      const replaced = isBlank(turn.draft.fields) ? null : reading.points;
      drawTape(this.part(".machine"), turn.draft.tape(turn.adding), replaced);
    }
    drawTyping(this.part(".typing"), turn.draft, reading);
  }

  /**
   * @param {Turn} turn
   * @param {Reading} reading
   */
  drawPads({ draft, values, others, hand }, reading) {
    draft.rewrite({ melded: reading.melded, held: reading.held });
    const elsewhere = others
      .map((other) => (this.play.draft(hand, other.seat.id) ?? other.entry)?.fields ?? {})
      .flatMap(({ melded = "", held = "" }) => [melded, held])
      .flatMap((side) => (readPile(side) ?? []).map((card) => card.face));
    this.pads.draw({ draft, values, reading, elsewhere, suits: storage.pad === "deck" });
  }

  /**
   * @param {Turn} turn
   * @param {Reading} reading
   */
  drawRemarks(turn, reading) {
    const remark = this.part(".remarks p");
    const fault = this.complaint || (this.way === "typing" ? "" : reading.fault);
    const text = fault || remarkOn(turn);
    if (remark.textContent !== text) remark.textContent = text;
    remark.classList.toggle("fault", Boolean(fault));
    this.part(".remarks .tick").hidden = !turn.scoredByTurns;
    for (const tick of [this.tick("playing"), this.tick("turns")]) {
      tick.checked = turn.stillPlaying;
      tick.disabled = turn.holdsCards || !turn.player.waiting;
    }
    this.tick("suits").checked = storage.pad === "deck";
    const rules = /** @type {HTMLAnchorElement} */ (this.part("[data-rules]"));
    const playing = turn.opened.playing ? "&playing" : "";
    rules.search = `hand=${turn.hand.number}&seat=${turn.player.seat.number}${playing}`;
  }

  /**
   * @param {Turn} turn
   * @param {Reading} reading
   */
  drawFoot(turn, reading) {
    const undo = /** @type {HTMLButtonElement} */ (this.part(".undo"));
    const clears = this.way === "sums" && !isBlank(turn.draft.fields);
    this.part(".clear").hidden = !clears;
    undo.hidden = clears;
    undo.disabled = !turn.draft.steps.length;
    drawLine(this.part(".line"), turn, reading, this.way);
    drawNext(this.part("[data-save]"), turn);
  }
}
