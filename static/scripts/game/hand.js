// One hand as this phone knows it: what the server has saved, with unsent entries laid over it.
// It only adds. What a card or going out is worth comes in the snapshot.
/** @import { Entry, EntryChange, Hand, Player, SavedHand, Snapshot, Values } from "../types.js" */

export const NOBODY = 0;

/**
 * @param {Snapshot} snapshot
 * @param {SavedHand} saved
 * @param {EntryChange[]} unsent
 * @returns {Hand}
 */
export function handFrom(snapshot, saved, unsent) {
  const { seats, alwaysTurnByTurn } = snapshot;
  const values = snapshot.values[saved.rules];
  const players = seats
    .filter((seat) => saved.players.includes(seat.id))
    .map((seat) => playerIn(saved, seat, unsent));
  const entries = players.flatMap(({ entry }) => entry ?? []);
  const complete = players.every((player) => !player.waiting);
  const out = whoWentOut(players, complete, values, saved.saidOut);
  if (unsent.length) {
    for (const player of players) {
      player.score = player.entry && scoreOf(player.entry, player.seat.id, out, values);
    }
  }
  return {
    id: saved.id,
    names: saved.ids,
    games: [snapshot.number, ...snapshot.ids].filter((name) => name !== 0),
    after: saved.after ?? 0,
    isDealt: !saved.isBlank,
    number: saved.number,
    dealer: seats.filter((seat) => seat.id === saved.dealer)[0],
    players,
    complete,
    out,
    everyoneStillPlaying: entries.length ? entries.every(isPlaying) : alwaysTurnByTurn,
    turnByTurn: !complete && (alwaysTurnByTurn || saved.beganTurnByTurn || entries.some(isPlaying)),
    saidOut: saved.saidOut,
    rules: saved.rules,
    values,
    unsent,
  };
}

/**
 * Adds an entry to a hand that the game no longer has, but whose pads are still open.
 * @param {Hand} hand
 * @param {EntryChange} change
 * @returns {Hand}
 */
export function withEntry(hand, { id, hand: deal, player: { id: seat }, fields, shown }) {
  const entry = { ...shown, fields };
  const saved = { entry, score: entry.points, waiting: isPlaying(entry), versions: [id] };
  const players = hand.players.map((each) =>
    each.seat.id === seat ? { ...each, ...saved } : each,
  );
  return { ...hand, id: deal.id, names: [...hand.names, deal.id], isDealt: true, players };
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

/**
 * Whether every score is known. One may need the server to read it, or to ask who went out.
 * @param {Hand} hand
 */
export function isSettled({ players, out, values }) {
  if (players.some(({ score }) => score === null)) return false;
  const hasSides = players.some(({ entry }) => entry?.heldPoints !== null);
  return out !== null || !hasSides || !(values.out_bonus || values.forgives);
}

/** @param {Entry} entry */
function isPlaying(entry) {
  return Boolean(entry.fields.playing);
}

/**
 * @param {SavedHand} saved
 * @param {import("../types.js").Seat} seat
 * @param {EntryChange[]} unsent
 * @returns {Player}
 */
function playerIn(saved, seat, unsent) {
  const change = unsent.filter(({ player }) => player.id === seat.id).at(-1);
  const entry = change ? { ...change.shown, fields: change.fields } : saved.entries[seat.id];
  return {
    seat,
    entry: entry ?? null,
    score: saved.entries[seat.id]?.score ?? null,
    waiting: !entry || isPlaying(entry),
    versions: change ? [change.id] : (saved.versions[seat.id] ?? [0]),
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
  const empty = values.empty_hand_is_out ? players.filter(({ entry }) => entry?.emptyHanded) : [];
  if (empty.length === 1) return empty[0].seat.id;
  if (!complete) return null;
  const couldBe = empty.length
    ? empty
    : players.filter(({ entry }) => entry?.emptyHanded !== false);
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
