// The entry screen, a dialog over the scoreboard in which a hand is entered player by player. Its
// markup is templates/parts/entry_screen.html.
import { copyOf, find, findAll } from "../dom.js";
import { storage } from "../page/storage.js";
import * as dialogs from "./dialogs.js";
import { readPile } from "./cards.js";
import { finish } from "./finishing.js";
import { renderLine, renderNext, renderHeader, remarkOn } from "./frame.js";
import { renderTape, listenToKeys, machineKey } from "./adding_machine.js";
import { Pads } from "./pads.js";
import { Reader } from "./reader.js";
import { Editor } from "./editor.js";
import { renderTyping, listenToTyping } from "./typing.js";

/** @import {Play} from "../play/play.js" */
/** @import {Draft, Way} from "./draft.js" */

export class EntryScreen {
  layer = /** @type {HTMLDialogElement} */ (copyOf("#entry-screen"));
  /** @type {Editor | null} */
  editor = null;
  /** @type {Editor | null} The one that Next was pressed on, until that is dealt with. */
  finishing = null;

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
    const address = this.layer.dataset.preview;
    const ask = async (/** @type {string} */ query) => {
      const reply = await play.ask(`${address}?${query}`);
      return reply?.ok ? reply.json().catch(() => null) : null;
    };
    this.reader = new Reader(ask, () => this.render());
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
      this.finishEntry();
    };
    this.part("form").onkeydown = (event) => this.takeKeystroke(event);
    listenToKeys(this.part(".machine"), (key) => this.press(key));
    listenToTyping(this.part(".typing"), (change) => this.edit(change));
    addEventListener("resize", () => this.render());
  }

  listenToSettings() {
    const settings = /** @type {HTMLDialogElement} */ (this.part(".settings"));
    this.part(".more").onclick = () => settings.showModal();
    settings.onchange = () => settings.close();
    this.tick("suits").onchange = () => {
      storage.set("pad", this.tick("suits").checked ? "deck" : "ranks");
      this.render();
    };
    for (const tick of [this.tick("playing"), this.tick("turns")]) {
      tick.onchange = () => this.editor?.setPlaying(tick.checked);
    }
  }

  /** Opens or closes the screen, or moves to another player, to match the game. */
  follow() {
    const { play, layer, editor } = this;
    const { opened } = play;
    document.documentElement.classList.toggle("entering", opened !== null);
    if (!opened) {
      this.editor = null;
      for (const dialog of findAll("dialog.asking[open], dialog.entry[open]")) {
        /** @type {HTMLDialogElement} */ (dialog).close();
      }
      return;
    }
    if (!layer.open) layer.showModal();
    if (editor?.isOpen) {
      editor.follow(opened);
      return this.render();
    }
    const usualWay = /** @type {Way} */ (storage.get("way") ?? "cards");
    const { reader } = this;
    this.editor = new Editor({ play, reader, usualWay, changed: () => this.render() }, opened);
    this.render();
    this.part(".workings").scrollTop = 0;
    if (this.editor.way === "typing") this.focusTyping();
    else this.part("h1").focus();
  }

  /** @param {Way} way */
  chooseWay(way) {
    storage.set("way", way);
    this.editor?.chooseWay(way);
    if (way === "typing") this.focusTyping();
  }

  focusTyping() {
    const box = /** @type {HTMLTextAreaElement} */ (this.part("textarea"));
    box.focus();
    box.selectionStart = box.value.length;
  }

  /** @param {string} key */
  press(key) {
    if (key === "×" && !this.editor?.value.sum) this.editor?.showError("Enter a number before ×.");
    else this.edit((draft) => draft.press(key));
  }

  /** @param {KeyboardEvent} event */
  takeKeystroke(event) {
    const key = this.editor?.way === "sums" && machineKey(event);
    if (key) {
      this.press(key);
      this.part(".sum").focus(); // Enter then goes to the next player, and does not press a button.
    } else if (event.key === "Enter" && /** @type {Element} */ (event.target).matches("h1, .sum")) {
      if (!event.repeat) this.finishEntry(); // A held key must not go round the whole table.
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    this.editor?.edit(change);
  }

  /**
   * Discards the draft. It asks first, as its button may appear under a finger and has no Undo.
   */
  async showSaved() {
    const { editor } = this;
    const question = "Delete what you entered, and show the saved score?";
    if (editor?.needsSaving && (await dialogs.ask(question, [{ label: "Delete" }])) === null)
      return;
    if (editor?.isOpen) editor.showSaved();
  }

  async finishEntry() {
    const { editor } = this;
    if (!editor || this.finishing === editor) return;
    this.finishing = editor;
    await finish(editor, dialogs);
    if (this.finishing === editor) this.finishing = null;
    if (editor.errorShown) this.part(".remarks").scrollIntoView({ block: "nearest" });
  }

  render() {
    const { editor, layer } = this;
    if (!editor) return;
    const { way } = editor;
    layer.dataset.seat = String(editor.player.seat.number);
    renderHeader(this.part(".entry-head"), editor);
    this.renderRemarks(editor);
    this.renderSettings(editor);
    for (const button of findAll(".ways .tabs button", layer)) {
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === way));
    }
    for (const part of findAll("[data-way]", layer)) part.hidden = part.dataset.way !== way;
    this.renderFoot(editor);
    if (way === "cards") this.renderPads(editor);
    if (way === "sums") renderTape(this.part(".machine"), editor);
    renderTyping(this.part(".typing"), editor);
  }

  /** @param {Editor} editor */
  renderPads({ draft, values, others, hand, reading }) {
    const elsewhere = others
      .map((other) => this.play.unsavedValue(hand, other) ?? other.entry?.fields ?? {})
      .flatMap(({ melded = "", held = "" }) => [melded, held])
      .flatMap((side) => (readPile(side) ?? []).map((card) => card.face));
    this.pads.render({ draft, values, reading, elsewhere, suits: storage.get("pad") === "deck" });
  }

  /** @param {Editor} editor */
  renderRemarks(editor) {
    const remark = this.part(".remarks p");
    const error = editor.errorShown || (editor.way === "typing" ? "" : editor.error);
    const text = error || remarkOn(editor);
    if (remark.textContent !== text) remark.textContent = text;
    remark.classList.toggle("error", Boolean(error));
    const showSaved = this.part(".show-saved");
    showSaved.hidden = !editor.savedMeanwhile || Boolean(error);
    showSaved.textContent = editor.needsSaving ? "Delete mine" : "Show it";
    this.part(".remarks .tick").hidden = !editor.turnByTurn;
  }

  /** @param {Editor} editor */
  renderSettings(editor) {
    for (const tick of [this.tick("playing"), this.tick("turns")]) {
      tick.checked = editor.stillPlaying;
      tick.disabled = editor.hasAnyInHand || !editor.player.waiting;
    }
    this.tick("suits").checked = storage.get("pad") === "deck";
    const rules = /** @type {HTMLAnchorElement} */ (this.part("[data-rules]"));
    const playing = editor.opened.playing ? "&playing" : "";
    rules.search = `hand=${editor.hand.number}&seat_id=${editor.player.seat.id}${playing}`;
  }

  /** @param {Editor} editor */
  renderFoot(editor) {
    const undo = /** @type {HTMLButtonElement} */ (this.part(".undo"));
    undo.disabled = !editor.kept.draft.steps.length;
    renderLine(this.part(".line"), editor);
    renderNext(this.part("[data-save]"), editor);
  }
}
