// A scoreboard's real objects, wired as the page wires them, with nothing drawn.
import { finish } from "../../../../static/scripts/entry/finishing.js";
import { Reader } from "../../../../static/scripts/entry/reader.js";
import { Editor } from "../../../../static/scripts/entry/editor.js";
import { openScoreboard } from "../../page.js";

export class Page {
  editor = null;

  /** `browser` outlasts a reload: it has the storage, and the address of any open pad. */
  constructor(server, browser) {
    this.browser = browser;
    this.reader = new Reader(server.preview, () => {});
    this.play = openScoreboard({
      snapshot: server.snapshot,
      stored: browser.storage,
      setAddress: (address) => (browser.address = address),
      rendered: () => this.#follow(),
    });
    this.play.sync.connection.ask = (address, post) => server.respond(address, post);
    this.play.open(browser.address, browser.address !== null);
  }

  #follow() {
    const { play, reader } = this;
    const parts = { play, reader, usualWay: this.browser.way, changed: () => {} };
    if (!play.opened) this.editor = null;
    else if (this.editor?.isOpen) this.editor.follow(play.opened);
    else this.editor = new Editor(parts, play.opened);
  }

  /** The id of the seat whose pad is open, or null. */
  get seat() {
    return this.editor?.player.seat.id ?? null;
  }

  async shown() {
    await this.editor.settleReading();
    const { score, draft } = this.editor;
    const cards = (side) => draft.cards(side).map((card) => card.face + card.marks);
    if (this.editor.way === "typing") return { score };
    return { score, melded: cards("melded"), held: cards("held") };
  }

  open(seat, playing) {
    if (this.editor) return this.play.switchTo(seat, playing);
    this.browser.address = { hand: 1, seat, playing, totals: false };
    return this.play.open(this.browser.address);
  }

  chooseWay(way) {
    this.browser.way = way;
    this.editor.chooseWay(way);
  }

  tap(side, card) {
    this.editor.edit((draft) => draft.tap(side, card));
  }

  remove(side, card) {
    this.editor.edit((draft) => draft.select({ side, card }));
    this.editor.edit((draft) => draft.removeSelected());
  }

  removeAmount(side, amount) {
    this.editor.edit((draft) => draft.select({ side, amount }));
    this.editor.edit((draft) => draft.removeSelected());
  }

  press(key) {
    this.editor.edit((draft) => draft.press(key));
  }

  box(side) {
    return this.editor.draft.value[side];
  }

  type(side, text) {
    this.editor.edit((draft) => draft.type(side, text));
  }

  clear() {
    this.editor.edit((draft) => draft.clear());
  }

  undo() {
    this.editor.edit((draft) => draft.undo());
  }

  back() {
    return this.play.close();
  }

  /** Calls every ace high, and gives the last answer to any other question. */
  next() {
    return finish(this.editor, {
      ask: async (_, answers) => answers.length - 1,
      askAboutCards: async (question) => question.choices[1].melded,
    });
  }
}
