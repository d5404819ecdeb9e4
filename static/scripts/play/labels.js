// A label says which game, hand and player an entry or a draft is for, and what it began from.
/** @import { Game } from "../game/game.js" */
/** @import { Hand, Label, Player, SentSeat } from "../types.js" */

/**
 * @param {Game} game
 * @param {Hand} hand
 * @param {Player} player
 * @returns {Label}
 */
export function labelFor(game, hand, player) {
  const { id, after, number, rules, isDealt } = hand;
  const players = hand.players.map(({ seat }) => describeSeat(seat));
  return {
    game: hand.games[0],
    hand: { id, after, number, players, rules },
    isDealt,
    player: describeSeat(player.seat),
    replaces: player.versions[0],
    stamp: game.snapshot.stamp,
    sawEnd: game.mayBeOver,
  };
}

/**
 * If another phone saved this player first, the entry is sent as a new hand, so that the server can
 * ask which hand it is. The rest of this phone's round then stays with it.
 * @param {Label} label
 * @param {Player} player
 * @param {Game} game
 * @returns {Label}
 */
export function asNewHandIfTaken(label, player, { snapshot: { next }, names }) {
  const { id, number } = label.hand;
  const isLatest = names.includes(label.game) && id === next.id - 1 && number === next.number - 1;
  const wasBeaten = label.replaces === 0 && !player.versions.includes(0);
  if (!isLatest || !wasBeaten) return label;
  return { ...label, isDealt: false, hand: { ...label.hand, after: next.id - 2 } };
}

/**
 * @param {SentSeat} seat
 * @returns {SentSeat}
 */
export function describeSeat({ id, name, person, team }) {
  return { id, name, person, team };
}

/**
 * @param {Label} label
 * @param {Hand} hand
 */
export function belongsTo(label, hand) {
  return hand.games.includes(label.game) && hand.names.includes(label.hand.id);
}
