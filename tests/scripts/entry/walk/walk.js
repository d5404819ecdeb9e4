// One seeded sequence of moves at a pad, checked against the model after every move.
import assert from "node:assert/strict";
import { contentsOf, ExpectedPad, pointsOf, RANKS } from "./model.js";
import { Page } from "./page.js";
import { Server } from "./server.js";

const SIDES = ["melded", "held"];
const PHRASES = {
  "three kings": { cards: ["K", "K", "K"] },
  "5 6 7": { cards: ["5", "6", "7"] },
  "45+30=75": { keys: "45+30" },
  "45 plus 30": { keys: "45+30" },
  60: { keys: "60" },
  none: {},
};
// How often each is tried.
const MOVES = {
  ...{ digit: 8, tap: 6, operator: 3, backspace: 3, undo: 3, next: 3, type: 3, poll: 3 },
  ...{ changeWay: 2, open: 2, back: 2, reload: 2, otherPhoneSaves: 2 },
  ...{ remove: 1, removeAmount: 1, clear: 1, reseat: 1, otherTab: 1 },
};
const DECK = Object.entries(MOVES).flatMap(([move, times]) => Array(times).fill(move));
const WITH_NO_PAD = ["open", "reload", "poll", "otherPhoneSaves", "reseat"];

const settle = () => new Promise((resolve) => setImmediate(resolve));

export class Walk {
  log = [];
  /** By seat. */
  pads = new Map();
  seat = null;
  browser = { storage: {}, address: null, way: "cards" };

  constructor(seed) {
    this.state = seed;
    this.server = new Server(seed % 3 === 0);
    this.page = new Page(this.server, this.browser);
    this.#learn();
  }

  pick(among) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    const picked = among[Math.floor((this.state / 2 ** 32) * among.length)];
    this.log.push(picked);
    return picked;
  }

  async step() {
    this.log.push("\n");
    let move = this.pick(DECK);
    if (!this.seat && !WITH_NO_PAD.includes(move)) move = this.pick(["open"]);
    await this[move]();
    await settle();
    assert.equal(this.page.seat, this.seat, "The pad is not the player's that was opened.");
    if (!this.seat) return;
    const { pad } = this;
    if (pad.touched && pad.revision !== (this.known.revisions[this.seat] ?? 0)) pad.forgetStart();
    await this.#checkShown();
  }

  get pad() {
    return this.pads.get(this.seat);
  }

  async #checkShown() {
    const { score, melded, held } = await this.page.shown();
    const { blank, points, now } = this.pad;
    const takesOffMelds = this.playing && this.#waiting(this.seat) && this.known.entries[this.seat];
    assert.equal(score, blank && !takesOffMelds ? null : points, "The score shown is wrong.");
    if (melded) assert.deepEqual([melded, held], [now.melded, now.held], "The cards are wrong.");
  }

  #waiting(seat) {
    const entry = this.known.entries[seat];
    return !entry || Boolean(entry.playing);
  }

  #turnByTurn(seat) {
    return this.server.alwaysTurnByTurn && this.#waiting(seat);
  }

  #begin(seat) {
    const { entries, revisions } = this.known;
    this.pads.set(
      seat,
      new ExpectedPad(entries[seat], revisions[seat] ?? 0, this.#turnByTurn(seat)),
    );
  }

  #switchTo(seat) {
    if (seat === this.seat) return;
    this.seat = seat;
    if (!seat) return;
    const { pad } = this;
    const sameVersion = pad?.revision === (this.known.revisions[seat] ?? 0);
    if (pad?.changed || (pad?.touched && sameVersion)) pad.reopen(this.#turnByTurn(seat));
    else this.#begin(seat);
  }

  /** The phone has heard from the server. An untouched pad takes in melds so far, or what it shows. */
  #learn() {
    const { entries, revisions } = this.server;
    this.known = structuredClone({ entries, revisions });
    const { pad, seat } = this;
    if (!pad || pad.touched) return;
    if (!(revisions[seat] > pad.revision)) return;
    const isShown = new ExpectedPad(entries[seat], 0, false).start === pad.start;
    if (entries[seat].playing || isShown) this.#begin(seat);
  }

  #use(way) {
    if (way !== this.page.editor.way) this.pad.typingIn = "";
    this.page.chooseWay(way);
  }

  async open() {
    const seat = this.pick([1, 2, 3]);
    this.playing = this.server.alwaysTurnByTurn && this.pick([true, true, false]);
    this.#switchTo(seat);
    await this.page.open(seat, this.playing);
  }

  changeWay() {
    this.#use(this.pick(["cards", "sums", "typing"]));
  }

  tap() {
    const [side, card] = [this.pick(SIDES), this.pick(RANKS)];
    this.#use("cards");
    this.pad.tap(side, card);
    this.page.tap(side, card);
  }

  remove() {
    const side = this.pick(SIDES);
    const places = [...this.pad.now[side].keys()];
    if (!places.length) return;
    const place = this.pick(places);
    this.#use("cards");
    this.pad.remove(side, place);
    this.page.remove(side, place);
  }

  removeAmount() {
    this.#use("cards");
    const { length } = this.pad.amounts;
    if (!length) return;
    const place = this.pick([...Array(length).keys()]);
    this.page.removeAmount(this.pad.amounts[place].startsWith("−") ? "held" : "melded", place);
    this.pad.removeAmount(place);
  }

  #press(key) {
    this.#use("sums");
    this.pad.press(key);
    this.page.press(key);
  }

  digit() {
    // Numbers stay short, so that no side passes its limit.
    if (/(\d\d|×\d)$/.test(this.pad.now.keys) && !this.pad.now.selected) return this.operator();
    this.#press(this.pick([..."123456789"]));
  }

  operator() {
    this.#press(this.pick(/×\d*[+−]?$/.test(this.pad.now.keys) ? [..."+−"] : [..."+−−×"]));
  }

  backspace() {
    this.#press("backspace");
  }

  type() {
    const side = this.pick(SIDES);
    this.#use("typing");
    const box = this.page.box(side).replace(/^none$/, "");
    const phrase = this.pick(Object.keys(PHRASES).filter((each) => !box || each !== "none"));
    this.pad.type(side, PHRASES[phrase]);
    this.page.type(side, box ? `${box}\n${phrase}` : phrase);
  }

  clear() {
    this.#use("sums");
    this.pad.clear();
    this.page.clear();
  }

  undo() {
    this.#use(this.page.editor.way);
    if (this.page.editor.way !== "typing") this.pad.useKeys();
    this.pad.undo();
    this.page.undo();
  }

  async back() {
    this.#switchTo(null);
    await this.page.back();
  }

  reload() {
    this.page = new Page(this.server, this.browser);
    this.#learn();
  }

  /** Someone opens the scoreboard in a second tab of the same browser. */
  otherTab() {
    return new Page(this.server, { ...this.browser, address: null });
  }

  async poll() {
    await this.page.play.sync.catchUp();
    await settle();
    this.#learn();
    this.#closeIfFinishedElsewhere();
  }

  /** Only a pad that nobody is using closes by itself. */
  #closeIfFinishedElsewhere() {
    if (!this.seat || this.page.seat) return;
    assert.ok(!this.pad.touched, "A pad in use was closed.");
    this.#switchTo(null);
  }

  otherPhoneSaves() {
    const entries = [{ net: "51" }, { melded: "Q Q Q", held: "4" }];
    const soFar = this.server.alwaysTurnByTurn ? [{ melded: "7 7 7", playing: "y" }] : [];
    this.server.store(this.pick([1, 2, 3]), this.pick([...entries, ...soFar, ...soFar]));
  }

  reseat() {
    this.server.reseat();
  }

  async next() {
    const { pad, seat, server, page } = this;
    const before = server.taken.length;
    await page.next();
    await page.play.sync.catchUp();
    const asked = Boolean(server.waiting);
    const choice = asked && this.pick(["mine", "saved"]);
    if (asked) {
      server.answer(choice);
      await page.play.sync.catchUp();
    }
    await settle();
    const [taken, ...more] = server.taken.slice(before);
    assert.deepEqual(more, [], "One tap saved twice.");
    if (taken) this.#checkSaved(taken, pad, seat);
    else assert.ok(!pad.changed || pad.blank || choice === "saved", "The entry was not saved.");
    if (taken || asked) this.pads.delete(seat);
    // The next pad opens at once, and the server's reply comes after.
    this.#switchTo(page.seat);
    this.playing = Boolean(this.browser.address?.playing);
    this.#learn();
  }

  #checkSaved({ seat, fields, replaced, asked }, pad, shownSeat) {
    assert.equal(seat, shownSeat, "The entry was saved for another player.");
    assert.ok(asked || replaced === pad.revision, "Another phone's entry was replaced unasked.");
    pad.now.melded = pad.now.melded.map((card) => (card === "A" ? "A high" : card));
    const saved = contentsOf(fields);
    assert.deepEqual([saved.melded, saved.held], [pad.now.melded, pad.now.held]);
    assert.equal(pointsOf(saved), pad.points, "The score saved is not the one shown.");
  }
}
