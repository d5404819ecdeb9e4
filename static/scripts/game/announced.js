// The wins that this phone has shown for its unsent hands. The server says if one does not stand.
/** @import { Change, Snapshot } from "../types.js" */
import { Game } from "./game.js";

/**
 * @param {Snapshot} snapshot
 * @param {Change[]} changes
 */
export function announcedWins(snapshot, changes) {
  const starts = changes.flatMap(({ kind }, at) => (kind === "start" ? [at] : []));
  // Each game is taken as it stood when the phone left it. It can leave one twice, by going back.
  const games = [...starts, changes.length].map((end) => {
    const until = changes.filter(({ kind }, at) => at < end || kind === "drop");
    return new Game(snapshot, until);
  });
  return [...new Map(games.map((game) => [game.names[0], game.result.winners]))]
    .filter(([, winners]) => winners.length)
    .map(([game, winners]) => ({
      game,
      winners: winners.map(({ id, name, person }) => ({ id, name, person })),
    }));
}
