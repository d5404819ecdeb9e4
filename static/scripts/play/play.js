// What the entry screen is open on, and the way from there to the outbox.
/** @import { Table } from "../table/table.js" */
/** @import { Draft, Entry, Hand, KeptDraft, Label, Snapshot } from "../types.js" */
import { Game } from "./game.js";

const MOMENT = 1000; // how long a save may take before the scoreboard shows it as unsent

/**
 * As in an address: the hand and the seat are numbers, not ids.
 * @typedef {object} Place
 * @property {number | "current"} hand
 * @property {number | null} seat
 * @property {boolean} playing
 * @property {boolean} totals
 */

export class Play {
  /** @type {Place | null} */
  place = null;
  /** @type {Hand | null} */
  #hand = null;
  /** @type {(() => void)[]} */
  #listeners = [];
  #sending = Promise.resolve();
  #leaving = false;

  /**
   * @param {Table} table
   * @param {Snapshot} snapshot
   * @param {(place: Place | null) => void} setAddress With null it goes Back, and calls `open`.
   */
  constructor(table, snapshot, setAddress) {
    this.table = table;
    this.outbox = table.outbox;
    this.snapshot = snapshot;
    this.setAddress = setAddress;
    this.game = new Game(snapshot, this.outbox.entries.all());
  }

  get opened() {
    const { place } = this;
    const hand = this.#hand;
    if (!place || !hand) return null;
    const player = hand.players.find(({ seat }) => seat.number === place.seat);
    return { hand, seat: player?.seat.id ?? null, playing: place.playing, totals: place.totals };
  }

  get gameNumber() {
    return this.snapshot.number;
  }

  get mySeat() {
    return this.snapshot.mySeat;
  }

  get away() {
    return this.table.connection.away;
  }

  /** Whether someone is in the middle of an entry. */
  get busy() {
    const hand = this.#hand;
    return Boolean(hand?.players.some(({ seat }) => this.draft(hand, seat.id)));
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string} address */
  ask(address) {
    return this.table.connection.ask(address);
  }

  /**
   * After the snapshot, the outbox or the connection has changed.
   * @param {Snapshot} snapshot
   */
  update(snapshot = this.snapshot) {
    const fromServer = snapshot.stamp !== this.snapshot.stamp;
    this.snapshot = snapshot;
    this.game = new Game(snapshot, this.outbox.entries.all());
    if (this.place) this.#follow(this.place, fromServer);
    this.#forgetAbandonedCards();
    for (const listener of this.#listeners) listener();
  }

  /** Cards that were left on a pad must not come back over a total that was saved since. */
  #forgetAbandonedCards() {
    const { opened } = this;
    for (const kept of this.outbox.drafts.all()) {
      const { player } = this.#find(kept);
      if (!player?.entry || player.revision === kept.revision) continue;
      const { melded, held } = kept.draft.fields;
      const { net, melded_total, held_total } = player.entry.fields;
      const showing = opened?.hand.id === kept.hand && opened.seat === kept.seat;
      if ((melded || held) && (net || melded_total || held_total) && !showing) {
        this.outbox.drafts.remove(kept);
      }
    }
  }

  /** @param {Label} label */
  #find({ game, hand: handId, seat: seatId }) {
    const hand = this.game.hands.find(({ id }) => game === this.gameNumber && id === handId);
    return { hand, player: hand?.players.find(({ seat }) => seat.id === seatId) };
  }

  /**
   * Once open, a hand is known by its id, as deleting another changes its number.
   * @param {Place} place
   * @param {boolean} fromServer
   */
  #follow(place, fromServer) {
    const before = this.#hand;
    const { hands, current } = this.game;
    const number = place.hand === "current" ? current.number : place.hand;
    const hand = hands.find((each) => (before ? each.id === before.id : each.number === number));
    const finishedElsewhere = fromServer && before?.complete === false && hand?.complete;
    // Cards on a pad stay there, even if their hand is deleted. Saving them brings a question.
    if (before && (!hand || finishedElsewhere) && !this.busy) this.#leave();
    this.#hand = hand ?? before;
    if (hand && hand.number !== place.hand) this.#go({ ...place, hand: hand.number });
  }

  /** @param {Place} place */
  #go(place) {
    if (this.#leaving) return;
    this.place = place;
    this.setAddress(place);
  }

  #leave() {
    if (this.#leaving) return;
    this.#leaving = true;
    this.setAddress(null);
  }

  /**
   * When the address has changed. Returns false for a hand that cannot be had.
   * @param {Place | null} place
   */
  async open(place) {
    this.place = place;
    this.#hand = null;
    this.#leaving = false;
    this.update();
    if (!place || this.opened) return true;
    if (!this.away) await this.table.fetchAgain(); // the snapshot leaves out old hands
    if (this.place !== place || this.opened) return true;
    this.#leave();
    return false;
  }

  /**
   * @param {number} seatId
   * @param {boolean} [playing]
   */
  turnTo(seatId, playing) {
    const seat = this.snapshot.seats.find(({ id }) => id === seatId);
    if (!this.place || !seat) return;
    this.#go({ ...this.place, seat: seat.number, playing: playing ?? this.place.playing });
    this.update();
  }

  async close() {
    const { place } = this;
    const moment = new Promise((resolve) => setTimeout(resolve, this.away ? 0 : MOMENT));
    await Promise.race([this.#sending, moment]);
    if (place && this.place === place) this.#leave();
  }

  /**
   * @param {Hand} hand
   * @param {number} seat
   */
  draft(hand, seat) {
    return this.outbox.drafts.get({ game: this.gameNumber, hand: hand.id, seat })?.draft ?? null;
  }

  /**
   * @param {Hand} hand
   * @param {number} seat
   * @param {Draft} draft
   */
  keepDraft(hand, seat, draft) {
    this.outbox.keepDraft(this.#label(hand, seat), draft);
  }

  /**
   * @param {Hand} hand
   * @param {number} seat
   */
  discardDraft(hand, seat) {
    this.outbox.drafts.remove({ game: this.gameNumber, hand: hand.id, seat });
  }

  /**
   * @param {Hand} hand
   * @param {number} seat
   * @param {Entry} entry
   */
  save(hand, seat, entry) {
    this.outbox.add(this.#label(hand, seat), entry);
    this.#sending = this.table.send();
  }

  /**
   * Where a draft can be taken up again. Null if its game, hand or player is not here.
   * @param {KeptDraft} kept
   * @returns {Place | null}
   */
  placeOf(kept) {
    const { hand, player } = this.#find(kept);
    if (!hand || !player) return null;
    const playing = Boolean(kept.draft.fields.playing);
    return { hand: hand.number, seat: player.seat.number, playing, totals: false };
  }

  /**
   * For a draft with no place here: the server knows where it belongs, or asks.
   * @param {KeptDraft} kept
   */
  sendDraft({ draft, ...label }) {
    const { fields } = draft;
    this.outbox.add(label, { fields, points: null, heldPoints: null, emptyHanded: null });
    this.table.send();
  }

  /** @param {number} handId */
  drop(handId) {
    const line = this.game.lines.find(({ hand }) => hand.id === handId);
    this.outbox.dropHand(this.gameNumber, handId, Boolean(line?.isNew));
    this.table.send();
  }

  /**
   * @param {Hand} hand
   * @param {number} seat
   * @returns {Label}
   */
  #label(hand, seat) {
    const { number: game, stamp, current } = this.snapshot;
    const [player] = hand.players.filter((each) => each.seat.id === seat);
    const { id, number, rules } = hand;
    const { revision } = player;
    return {
      game,
      hand: id,
      number,
      seat,
      name: player.seat.name,
      revision,
      stamp,
      current,
      rules,
    };
  }
}
