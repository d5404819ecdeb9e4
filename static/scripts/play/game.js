// The game as this phone knows it: the server's snapshot, with the outbox laid over it.
// It only adds. What a card or going out is worth comes in the snapshot.
/** @import { Entry, Hand, Player, SavedHand, Seat, Snapshot, Unsent, Values } from "../types.js" */

const NOBODY = 0;

/**
 * @typedef {object} Line A hand that differs from the server's, as the sheet shows it.
 * @property {Hand} hand
 * @property {boolean} counted
 * @property {boolean} isNew Whether the server has no such hand.
 * @property {Record<number, number> | null} totals By team, after it. Null if saved hands follow.
 */

export class Game {
  /** @type {Hand[]} The last one is blank. */
  hands = [];
  /** @type {Line[]} */
  lines = [];

  /**
   * @param {Snapshot} snapshot
   * @param {Unsent[]} outbox
   */
  constructor(snapshot, outbox) {
    this.snapshot = snapshot;
    this.totals = { ...snapshot.totals };
    const records = outbox.filter((record) => record.game === snapshot.number);
    const lastSavedId = snapshot.hands.at(-2)?.id ?? 0;
    const counted = new Set();
    for (const saved of this.#dealt(records)) {
      const own = records.filter((record) => record.hand === saved.id);
      const hand = this.#hand(saved, own);
      this.hands.push(hand);
      if (hand.complete && !saved.afterWin) counted.add(hand);
      if (!own.length) continue;
      const gains = this.#gains(saved, hand);
      for (const team in gains) this.totals[team] += gains[team];
      const totals = saved.id >= lastSavedId ? { ...this.totals } : null;
      this.lines.push({ hand, totals, counted: counted.has(hand), isNew: saved.id > lastSavedId });
    }
    for (const hand of this.hands) {
      for (const player of hand.players) {
        const inTotal = counted.has(hand) ? teamScore(hand, player.seat.team) : 0;
        player.totalWithout = this.totals[player.seat.team] - inTotal;
      }
    }
  }

  /** The hand on the table: the last one until it is complete, then the next. */
  get current() {
    const last = this.hands.at(-2);
    return last && !last.complete ? last : this.hands[this.hands.length - 1];
  }

  /** Whether a total leaves out an entry that only the server can read. */
  get unadded() {
    return this.lines.some(({ hand }) => hand.players.some((p) => p.entry && p.score === null));
  }

  /** The seats that have reached the target. Who wins is the server's to say. */
  get atTarget() {
    const { seats, target, later } = this.snapshot;
    if (target === null) return [];
    return seats.filter(
      ({ id, team }) => later.players.includes(id) && this.totals[team] >= target,
    );
  }

  get playedOut() {
    const { lastHand } = this.snapshot;
    return lastHand !== null && this.current.number > lastHand;
  }

  /**
   * Makes a player for a seat that has left the hand since its pad was opened.
   * @param {Seat} seat
   * @returns {Player}
   */
  absentPlayer(seat) {
    const totalWithout = this.totals[seat.team] ?? 0;
    return { seat, entry: null, score: null, waiting: true, revision: 0, totalWithout };
  }

  /**
   * The snapshot's hands, then those that only this phone has, then a blank one.
   * @param {Unsent[]} records
   */
  #dealt(records) {
    const { seats, later } = this.snapshot;
    const hands = [...this.snapshot.hands];
    const lastEntered = Math.max(0, ...records.map((record) => record.hand));
    let last = hands[hands.length - 1];
    while (last.id <= lastEntered) {
      const after = seats.findIndex((seat) => seat.id === last.dealer) + 1;
      const clockwise = [...seats.slice(after), ...seats.slice(0, after)].map((seat) => seat.id);
      const dealer = clockwise.filter((id) => later.players.includes(id))[0];
      last = { ...last, ...later, id: last.id + 1, number: last.number + 1, dealer };
      hands.push(last);
    }
    return hands;
  }

  /**
   * @param {SavedHand} saved
   * @param {Unsent[]} records
   * @returns {Hand}
   */
  #hand(saved, records) {
    const { seats } = this.snapshot;
    const values = this.snapshot.values[saved.rules];
    const players = seats
      .filter((seat) => saved.players.includes(seat.id))
      .map((seat) => playerIn(saved, seat, records));
    const entries = players.flatMap(({ entry }) => entry ?? []);
    const complete = players.every((player) => !player.waiting);
    if (records.length) {
      const out = whoWentOut(players, complete, values, saved.saidOut);
      for (const player of players) {
        player.score = player.entry && scoreOf(player.entry, player.seat.id, out, values);
      }
    }
    return {
      id: saved.id,
      number: saved.number,
      dealer: seats.filter((seat) => seat.id === saved.dealer)[0],
      players,
      complete,
      everyoneStillPlaying: entries.length
        ? entries.every(isPlaying)
        : this.snapshot.alwaysTurnByTurn,
      turnByTurn:
        !complete &&
        (this.snapshot.alwaysTurnByTurn || saved.beganTurnByTurn || entries.some(isPlaying)),
      saidOut: saved.saidOut,
      rules: saved.rules,
      values,
    };
  }

  /**
   * @param {SavedHand} saved
   * @param {Hand} hand
   */
  #gains(saved, hand) {
    const before = this.#hand(saved, []);
    /** @type {Record<number, number>} */
    const gains = {};
    if (saved.afterWin) return gains;
    for (const { team } of this.snapshot.seats) {
      gains[team] = hand.complete ? teamScore(hand, team) : 0;
      if (before.complete) gains[team] -= teamScore(before, team);
    }
    return gains;
  }
}

/**
 * @param {Hand} hand
 * @param {number} team
 */
export function teamScore(hand, team) {
  const players = hand.players.filter((player) => player.seat.team === team);
  return players.reduce((sum, player) => sum + (player.score ?? 0), 0);
}

/**
 * What an entry would score in place of its player's, beside the hand's other entries.
 * @param {Hand} hand
 * @param {Player} player
 * @param {Entry} entry
 */
export function scoreIn({ players, values, saidOut }, player, entry) {
  const others = players.filter((each) => each !== player);
  const all = [...others, { ...player, entry, waiting: isPlaying(entry) }];
  const complete = all.every((each) => !each.waiting);
  return scoreOf(entry, player.seat.id, whoWentOut(all, complete, values, saidOut), values);
}

/** @param {Entry} entry */
function isPlaying(entry) {
  return Boolean(entry.fields.playing);
}

/**
 * @param {SavedHand} saved
 * @param {Seat} seat
 * @param {Unsent[]} records
 * @returns {Player}
 */
function playerIn(saved, seat, records) {
  const record = records.find((each) => each.seat === seat.id);
  const entry = record?.entry ?? saved.entries[seat.id] ?? null;
  return {
    seat,
    entry,
    score: saved.entries[seat.id]?.score ?? null,
    waiting: !entry || isPlaying(entry),
    revision: record?.revision ?? saved.revisions[seat.id] ?? 0,
    totalWithout: 0,
  };
}

/**
 * Returns the seat that went out, NOBODY, or null if the entries do not show it.
 * @param {Player[]} players
 * @param {boolean} complete
 * @param {Values} values
 * @param {number | null} said What the table said when it was asked.
 */
function whoWentOut(players, complete, values, said) {
  const empty = players.filter(({ entry }) => entry?.emptyHanded);
  if (empty.length === 1 && values.empty_hand_is_out) return empty[0].seat.id;
  if (!complete) return null;
  const couldBe = players.filter(({ entry }) => entry?.emptyHanded !== false);
  if (!couldBe.length) return NOBODY;
  return said === NOBODY || couldBe.some(({ seat }) => seat.id === said) ? said : null;
}

/**
 * @param {Entry} entry
 * @param {number} seat
 * @param {number | null} out
 * @param {Values} values
 */
function scoreOf({ points, heldPoints }, seat, out, values) {
  if (points === null || heldPoints === null) return points; // A net score stays as it was typed.
  if (out === seat) return points + values.out_bonus;
  return out === NOBODY && values.forgives ? points + heldPoints : points;
}
