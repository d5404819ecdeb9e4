// Keeps track of which pad is open, stores its draft, and puts saved entries in the outbox.
/** @import { Table } from "../sync/table.js" */
/** @import { Entry, Hand, KeptDraft, Label, Opened, Player, Snapshot } from "../types.js" */
import { Draft } from "../entry/draft.js";
import { fieldsOf } from "../entry/fields.js";
import { withPointsOnTape } from "../entry/value.js";
import { Game } from "./game.js";
import { isTypedOver } from "./typed_over.js";

// A save may take this many milliseconds before the scoreboard shows it as unsent.
const MOMENT = 1000;

/**
 * A pad, as its address names it. The hand and the seat are ids, as their numbers can change.
 * @typedef {object} PadAddress
 * @property {number} hand
 * @property {number | null} seat Null for whoever is first to be entered.
 * @property {boolean} playing
 * @property {boolean} totals
 */

export class Play {
  /** @type {PadAddress | null} */
  address = null;
  /** @type {Opened | null} Null while the scoreboard shows. */
  opened = null;
  /** @type {(() => void)[]} */
  #listeners = [];
  #sending = Promise.resolve();
  #leaving = false;
  #reloaded = false;

  /**
   * @param {Table} table
   * @param {Snapshot} snapshot
   * @param {(address: PadAddress | null) => void} setAddress Null goes Back, which calls `open`.
   */
  constructor(table, snapshot, setAddress) {
    this.table = table;
    this.outbox = table.outbox;
    this.snapshot = snapshot;
    this.setAddress = setAddress;
    this.game = new Game(snapshot, this.outbox.entries.all());
  }

  get gameNumber() {
    return this.snapshot.number;
  }

  get mySeat() {
    return this.snapshot.mySeat;
  }

  get offline() {
    return this.table.connection.offline;
  }

  /** Whether someone is in the middle of an entry, even if they have just emptied it again. */
  get busy() {
    if (!this.opened) return false;
    const { hand, player } = this.opened;
    if (this.draft(hand, player)?.draft.touched) return true;
    return [player, ...hand.players].some((each) => this.unsavedValue(hand, each));
  }

  /** The drafts that hold something which is not saved. */
  get unsaved() {
    return this.outbox.drafts.all().filter(isChanged);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string} url */
  ask(url) {
    return this.table.connection.ask(url);
  }

  /**
   * Call this after the snapshot, the outbox or the connection has changed.
   * @param {Snapshot} snapshot
   */
  update(snapshot = this.snapshot) {
    const fromServer = snapshot.stamp !== this.snapshot.stamp;
    this.snapshot = snapshot;
    this.game = new Game(snapshot, this.outbox.entries.all());
    if (this.address) this.#follow(this.address, fromServer);
    this.#forgetSpentDrafts();
    for (const listener of this.#listeners) listener();
  }

  /** Removes drafts that Type totals has replaced, and unchanged drafts of earlier games. */
  #forgetSpentDrafts() {
    for (const kept of this.outbox.drafts.all()) {
      const saved = this.#find(kept).player?.entry?.fields ?? {};
      const leftOver = kept.game < this.gameNumber && !isChanged(kept);
      if (leftOver || isTypedOver(kept, saved)) this.outbox.drafts.remove(kept);
    }
  }

  /** Removes the open pad's draft if it was never edited. */
  #forgetUntouchedDraft() {
    if (!this.opened) return;
    const { hand, player } = this.opened;
    if (!this.draft(hand, player)?.draft.touched) this.discardDraft(hand, player);
  }

  /** @param {Label} label */
  #find({ game, hand: handId, seat: seatId }) {
    const hand = this.game.hands.find(({ id }) => game === this.gameNumber && id === handId);
    return { hand, player: hand?.players.find(({ seat }) => seat.id === seatId) };
  }

  /**
   * Updates the open pad. It stays with its player and hand even if the game no longer has them,
   * and the server then asks where the entry belongs.
   * @param {PadAddress} address
   * @param {boolean} fromServer
   */
  #follow(address, fromServer) {
    const before = this.opened;
    const found = this.game.hands.find(({ id }) => id === address.hand);
    const finishedElsewhere = fromServer && before?.hand.complete === false && found?.complete;
    if (before && (!found || finishedElsewhere) && !this.busy) return this.#leave();
    const hand = found ?? before?.hand;
    if (!hand) return;
    const seatId = address.seat ?? this.#firstPlayer(hand).seat.id;
    const seat = this.snapshot.seats.find(({ id }) => id === seatId) ?? before?.player.seat;
    if (!seat) return;
    const player = hand.players.find((each) => each.seat.id === seatId);
    this.opened = {
      hand,
      player: player ?? this.game.absentPlayer(seat),
      missing: found ? (player ? null : "player") : "hand",
      playing: address.playing,
      totals: address.totals,
      reloaded: this.#reloaded,
    };
    if (address.seat === null) this.#go({ ...address, seat: seatId });
  }

  /** @param {Hand} hand */
  #firstPlayer({ players }) {
    const waiting = players.filter((player) => player.waiting);
    return waiting.find((player) => player.seat.id === this.mySeat) ?? waiting[0] ?? players[0];
  }

  /** @param {PadAddress} address */
  #go(address) {
    if (this.#leaving) return;
    this.address = address;
    this.setAddress(address);
  }

  #leave() {
    if (this.#leaving) return;
    this.#leaving = true;
    this.setAddress(null);
  }

  /**
   * Opens the pad at an address, or closes it for null. Resolves to false if the hand is not found.
   * @param {PadAddress | null} address
   * @param {boolean} [reloaded] The page was only reloaded, so its pad stays as it was.
   */
  async open(address, reloaded = false) {
    this.#forgetUntouchedDraft();
    this.#reloaded = reloaded;
    this.address = address;
    this.opened = null;
    this.#leaving = false;
    this.update();
    if (!address || this.opened) return true;
    if (!this.offline) await this.table.fetchAgain(); // The snapshot leaves out old hands.
    if (this.address !== address || this.opened) return true;
    this.#leave();
    return false;
  }

  /**
   * @param {number} seatId
   * @param {boolean} [playing]
   */
  switchTo(seatId, playing) {
    if (!this.address || this.#leaving) return;
    if (seatId !== this.address.seat) this.#forgetUntouchedDraft();
    this.#reloaded = false;
    this.#go({ ...this.address, seat: seatId, playing: playing ?? this.address.playing });
    this.update();
  }

  async close() {
    const { address } = this;
    const moment = new Promise((resolve) => setTimeout(resolve, this.offline ? 0 : MOMENT));
    await Promise.race([this.#sending, moment]);
    if (address && this.address === address) this.#leave();
  }

  /**
   * @param {Hand} hand
   * @param {Player} player
   */
  draft(hand, player) {
    return this.outbox.drafts.get(this.#label(hand, player));
  }

  /**
   * What is on the player's pad, if that is not what it began from.
   * @param {Hand} hand
   * @param {Player} player
   */
  unsavedValue(hand, player) {
    const kept = this.draft(hand, player);
    return kept && isChanged(kept) ? kept.draft.value : null;
  }

  /**
   * @param {Hand} hand
   * @param {Player} player
   * @param {Draft} draft
   */
  keepDraft(hand, player, draft) {
    return this.outbox.keepDraft(this.#label(hand, player), draft);
  }

  /**
   * @param {Hand} hand
   * @param {Player} player
   */
  discardDraft(hand, player) {
    this.outbox.drafts.remove(this.#label(hand, player));
  }

  /**
   * Puts an entry in the outbox. This cannot fail, as any conflict is asked about after it is sent.
   * @param {Hand} hand
   * @param {Player} player
   * @param {Entry} entry
   */
  save(hand, player, entry) {
    this.outbox.add(this.#label(hand, player), entry);
    this.#sending = this.table.send();
  }

  /**
   * Returns the address of a draft's pad, or null if its game, hand or player is not here.
   * @param {KeptDraft} kept
   * @returns {PadAddress | null}
   */
  addressOf(kept) {
    const { hand, player } = this.#find(kept);
    if (!hand || !player) return null;
    return { hand: hand.id, seat: player.seat.id, playing: kept.draft.playing, totals: false };
  }

  /**
   * Sends a draft whose pad cannot be opened here. The server files it, or asks where it belongs.
   * @param {KeptDraft} kept
   */
  sendDraft({ draft, ...label }) {
    const fields = fieldsOf(withPointsOnTape(draft.value), draft);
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
   * @param {Player} player
   * @returns {Label}
   */
  #label({ id: hand, number, rules }, { seat, revision }) {
    const { number: game, stamp, current } = this.snapshot;
    return { game, hand, number, seat: seat.id, name: seat.name, revision, stamp, current, rules };
  }
}

/** @param {KeptDraft} kept */
function isChanged(kept) {
  return new Draft(kept.draft).changed;
}
