// The game as this phone knows it: the server's snapshot, with the outbox laid over it.
// tests/sync/test_phone_results.py checks this folder against the server, on seeded games.
/** @import { Change, Hand, Name, Player, Seat, Snapshot, StartChange } from "../types.js" */
/** @import { Result } from "./result.js" */
import { withoutDropped } from "../sync/outbox.js";
import { dealHands } from "./deals.js";
import { handFrom, teamScore } from "./hand.js";
import { snapshotOfStart } from "./new_game.js";
import { addDifferences, replay } from "./result.js";

export class Game {
  /** @type {StartChange | null} The unsent change that started it, if the server has no such game. */
  start = null;

  /**
   * @param {Snapshot} snapshot
   * @param {Change[]} outbox
   */
  constructor(snapshot, outbox) {
    this.snapshot = snapshot;
    const changes = withoutDropped(outbox);
    for (const change of changes) {
      if (change.kind !== "start" || !this.names.includes(change.after)) continue;
      if (!(change.players.length in snapshot.newGame.dealtRules)) continue;
      this.snapshot = snapshotOfStart(change, this.snapshot);
      this.start = change;
    }
    const entries = changes
      .filter((change) => change.kind === "entry")
      .filter((change) => this.names.includes(change.game));
    const dealt = dealHands(this.snapshot, entries, outbox);
    /** The last one is blank. */
    this.hands = dealt.map((saved) => {
      const unsent = entries.filter(({ hand }) => saved.ids.includes(hand.id));
      return handFrom(this.snapshot, saved, unsent);
    });
    this.result = this.#resultOf(dealt);
    // A hand that waits for an answer, or is on its way to one, could change who wins.
    const isInDoubt =
      this.snapshot.waiting.length || entries.some(({ hand }) => !this.find(hand.id));
    if (isInDoubt && this.result.winners.length) {
      this.result = { ...this.result, state: "unsure", winners: [] };
    }
    for (const hand of this.hands) {
      for (const player of hand.players) {
        const inTotal = this.result.counted.has(hand) ? teamScore(hand, player.seat.team) : 0;
        player.totalWithout = this.result.totals[player.seat.team] - inTotal;
      }
    }
  }

  /** @returns {Name[]} The first is the one for new changes to use. */
  get names() {
    const { number, ids } = this.snapshot;
    return number ? [number, ...ids] : ids;
  }

  /** The hand on the table: the last one until it is complete, then the next. */
  get current() {
    const last = this.hands.at(-2);
    return last && !last.complete ? last : this.hands[this.hands.length - 1];
  }

  /** The hands that differ from the server's. */
  get unsentHands() {
    return this.hands.filter((hand) => hand.unsent.length);
  }

  get hasUnsent() {
    return this.start !== null || this.unsentHands.length > 0;
  }

  /** Whether it has ended, or may have. */
  get mayBeOver() {
    return ["over", "unsure"].includes(this.result.state);
  }

  /** @param {Name} name */
  find(name) {
    return this.hands.find(({ names }) => names.includes(name));
  }

  /**
   * Makes a player for a seat that has left the hand since its pad was opened.
   * @param {Seat} seat
   * @returns {Player}
   */
  absentPlayer(seat) {
    const totalWithout = this.result.totals[seat.team] ?? 0;
    return { seat, entry: null, score: null, waiting: true, versions: [0], totalWithout };
  }

  /**
   * @param {import("../types.js").SavedHand[]} dealt
   * @returns {Result}
   */
  #resultOf(dealt) {
    const { snapshot, hands } = this;
    const first = hands.findIndex((hand) => hand.unsent.length);
    const before = dealt[first]?.before;
    if (!before) {
      const compared = dealt.map((saved, at) => {
        return { saved: handFrom(snapshot, saved, []), now: hands[at], afterWin: saved.afterWin };
      });
      const result = addDifferences(snapshot, compared);
      return first < 0 ? { ...result, state: snapshot.over ? "over" : "playing" } : result;
    }
    const result = replay(snapshot, before, hands.slice(first, -1));
    for (const hand of hands.slice(0, first)) if (hand.complete) result.counted.set(hand, null);
    return result;
  }
}
