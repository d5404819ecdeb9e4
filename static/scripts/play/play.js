// What the table does on the scoreboard: it opens pads, edits their drafts, and saves.
/** @import { Sync } from "../sync/sync.js" */
/** @import { Entry, Hand, KeptDraft, Label, Name, Opened, Player, Snapshot } from "../types.js" */
import { Draft } from "../entry/draft.js";
import { fieldsOf } from "../entry/fields.js";
import { withPointsOnTape } from "../entry/value.js";
import { Game } from "../game/game.js";
import { withEntry } from "../game/hand.js";
import { appendDrop, appendEntry, appendStart, relabel } from "./changes.js";
import { asNewHandIfTaken, belongsTo, labelFor } from "./labels.js";
import { isTypedOver } from "./typed_over.js";

// A save may take this many milliseconds before the scoreboard shows it as unsent.
const MOMENT = 1000;

/**
 * A pad, as its address names it. The hand and the seat are ids, as their numbers can change.
 * @typedef {object} PadAddress
 * @property {Name} hand
 * @property {number | null} seat Null for whoever is first to be entered.
 * @property {boolean} playing
 * @property {boolean} totals
 */

export class Play {
  /** @type {PadAddress | null} */
  address = null;
  /** @type {Opened | null} Null while the scoreboard shows. */
  opened = null;
  /** Whether a change is on its way, and has not yet taken long. */
  isSending = false;
  /** Whether the pad needs a hand that is too old to be in the snapshot. */
  needsOldHand = false;
  #sending = Promise.resolve();
  #leaving = false;
  #reloaded = false;
  #stamp = "";

  /**
   * @param {Sync} sync
   * @param {number} person Whose phone this is, or 0 if it is everyone's.
   * @param {(address: PadAddress | null) => void} setAddress Null goes Back, which calls `open`.
   */
  constructor(sync, person, setAddress) {
    this.sync = sync;
    this.store = sync.store;
    this.person = person;
    this.setAddress = setAddress;
    this.game = this.#currentGame();
  }

  get mySeat() {
    const { seats } = this.game.snapshot;
    return seats.find(({ person }) => person && person === this.person)?.id ?? null;
  }

  get offline() {
    return this.sync.connection.offline;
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
    return this.store.drafts.all().filter(isChanged);
  }

  /** @param {string} url */
  ask(url) {
    return this.sync.connection.ask(url);
  }

  /** Works out the game and the open pad afresh from the store. Every render begins with this. */
  update() {
    this.game = this.#currentGame();
    const fromServer = this.game.snapshot.stamp !== this.#stamp;
    this.#stamp = this.game.snapshot.stamp;
    if (this.address) this.#follow(this.address, fromServer);
    this.#forgetSpentDrafts();
    this.store.notices.announce(this.game.names[0], this.game.result.winners);
  }

  #currentGame() {
    return new Game(/** @type {Snapshot} */ (this.store.live?.snapshot), this.store.outbox.all());
  }

  /** Removes drafts that Type totals has replaced, and unchanged drafts of earlier games. */
  #forgetSpentDrafts() {
    const { number } = this.game.snapshot;
    for (const kept of this.store.drafts.all()) {
      const isOpen = this.opened && belongsTo(kept, this.opened.hand);
      const isEarlier = typeof kept.game === "string" || kept.game < number;
      const leftOver = isEarlier && !this.game.names.includes(kept.game) && !isChanged(kept);
      const saved = this.#find(kept).player?.entry?.fields ?? {};
      if ((leftOver && !isOpen) || isTypedOver(kept, saved)) this.store.drafts.remove(kept);
    }
  }

  /** Removes the open pad's draft if it was never edited. */
  #forgetUntouchedDraft() {
    if (!this.opened) return;
    const { hand, player } = this.opened;
    if (!this.draft(hand, player)?.draft.touched) this.discardDraft(hand, player);
  }

  /** @param {Label} label */
  #find(label) {
    const hand = this.game.hands.find((each) => belongsTo(label, each));
    return { hand, player: hand?.players.find(({ seat }) => seat.id === label.player.id) };
  }

  /**
   * Updates the open pad. It stays with its player and hand even if the game no longer has them,
   * and the server then asks where the entry belongs.
   * @param {PadAddress} address
   * @param {boolean} fromServer
   */
  #follow(address, fromServer) {
    const before = this.opened;
    const isSameGame = !before || before.hand.games.some((name) => this.game.names.includes(name));
    const found = isSameGame ? this.game.find(address.hand) : undefined;
    const finishedElsewhere = fromServer && before?.hand.complete === false && found?.complete;
    // A hand that this phone dealt may be waiting for an answer, and the table can finish it first.
    const mayBeWaiting = isSameGame && before?.hand.isDealt && typeof before.hand.id === "string";
    const hasGone = !found && !mayBeWaiting;
    if (before && (hasGone || finishedElsewhere) && !this.busy) return this.#leave();
    const hand = found ?? before?.hand;
    if (!hand) return;
    const seatId = address.seat ?? this.#firstPlayer(hand).seat.id;
    const player = hand.players.find((each) => each.seat.id === seatId);
    const seats = isSameGame ? this.game.snapshot.seats : [];
    const seat = player?.seat ?? seats.find(({ id }) => id === seatId) ?? before?.player.seat;
    if (!seat) return;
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
    this.sync.render();
    if (!address || this.opened) return true;
    this.needsOldHand = true;
    if (!this.offline) await this.sync.catchUp();
    this.needsOldHand = false;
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
    this.sync.render();
  }

  async close() {
    const { address } = this;
    await this.#sending;
    if (address && this.address === address) this.#leave();
  }

  /**
   * @param {Hand} hand
   * @param {Player} player
   */
  draft(hand, player) {
    const drafts = this.store.drafts.all();
    return (
      drafts.find((kept) => kept.player.id === player.seat.id && belongsTo(kept, hand)) ?? null
    );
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
    const kept = { ...this.#label(hand, player), draft };
    const earlier = this.draft(hand, player);
    if (earlier && (earlier.game !== kept.game || earlier.hand.id !== kept.hand.id)) {
      this.store.drafts.remove(earlier);
    }
    this.store.drafts.put(kept);
    return kept;
  }

  /**
   * @param {Hand} hand
   * @param {Player} player
   */
  discardDraft(hand, player) {
    const kept = this.draft(hand, player);
    if (kept) this.store.drafts.remove(kept);
  }

  /**
   * Puts an entry in the outbox. This cannot fail, as any doubt waits on the server.
   * @param {Hand} hand
   * @param {Player} player
   * @param {Entry} entry
   */
  save(hand, player, entry) {
    const label = asNewHandIfTaken(this.#label(hand, player), player, this.game);
    this.discardDraft(hand, player);
    const drafts = this.store.drafts.all().filter((kept) => belongsTo(kept, hand));
    const change = appendEntry(this.store, label, entry, drafts);
    if (this.address && !label.isDealt) this.#go({ ...this.address, hand: change.hand.id });
    if (this.opened && (this.opened.missing === "hand" || !label.isDealt)) {
      this.opened.hand = withEntry(hand, change);
    }
    this.#send();
  }

  /**
   * Sends a draft whose pad cannot be opened here. The server files it, or asks where it belongs.
   * @param {KeptDraft} kept
   */
  sendDraft(kept) {
    const { draft, game, hand, player, replaces, stamp, sawEnd, isDealt } = kept;
    const fields = fieldsOf(withPointsOnTape(draft.value), draft);
    const entry = { fields, points: null, heldPoints: null, emptyHanded: null };
    const drafts = this.store.drafts.all().filter((d) => d.game === game && d.hand.id === hand.id);
    const label = { game, hand, player, replaces, stamp, sawEnd, isDealt };
    this.store.drafts.remove({ ...kept, hand: appendEntry(this.store, label, entry, drafts).hand });
    this.#send();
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

  /** @param {Hand} hand Its unsent entries and its drafts are dropped. */
  drop(hand) {
    const drafts = this.store.drafts.all();
    const blank = this.game.hands[this.game.hands.length - 1];
    appendDrop(this.store, hand.unsent);
    for (const kept of drafts) if (belongsTo(kept, hand)) this.store.drafts.remove(kept);
    // A draft for the next hand may be named after the one that has gone.
    this.game = this.#currentGame();
    const next = this.game.hands[this.game.hands.length - 1];
    const forNext = drafts.filter((kept) => belongsTo(kept, blank));
    relabel(this.store, forNext, { hand: labelFor(this.game, next, next.players[0]).hand });
    this.#send();
  }

  /** Goes back to the game before one that was started here by mistake. */
  dropGame() {
    if (this.game.start) appendDrop(this.store, [this.game.start]);
    this.#send();
  }

  /**
   * Starts the next game, under the rules of this one.
   * @param {{name: string, person: number}[]} people They are in clockwise order.
   * @param {boolean} partners
   * @param {number} dealer A seat's number.
   * @param {Game} [last] The game that it follows, if the phone may have left that meanwhile.
   */
  startGame(people, partners, dealer, last = this.game) {
    this.store.follows = true;
    appendStart(this.store, last, { people, partners, dealer });
    this.#send();
  }

  #send() {
    const moment = new Promise((resolve) => setTimeout(resolve, this.offline ? 0 : MOMENT));
    const sending = Promise.race([this.sync.catchUp(), moment]).then(() => {
      if (this.#sending !== sending) return;
      this.isSending = false;
      this.sync.render();
    });
    this.#sending = sending;
    this.isSending = !this.offline;
    this.sync.render();
  }

  /**
   * What another phone saves once a pad has begun must be asked about, so its label stays as it was.
   * @param {Hand} hand
   * @param {Player} player
   * @returns {Label}
   */
  #label(hand, player) {
    const now = labelFor(this.game, hand, player);
    const { replaces, stamp, sawEnd } = this.draft(hand, player) ?? now;
    return { ...now, replaces, stamp, sawEnd };
  }
}

/** @param {KeptDraft} kept */
function isChanged(kept) {
  return new Draft(kept.draft).changed;
}
