// What the banner says about the connection, the outbox and the age of the scores.
/** @import { Change } from "../types.js" */
/** @import { Sync } from "./sync.js" */
import { listed } from "../text.js";
import { withoutDropped } from "./outbox.js";

const NOT_STORED = "This phone cannot keep scores, so keep this page open until they are sent.";

/**
 * Names what is unsent, such as "hand 3", "hands 3 to 8" or "14 hands in 2 games".
 * @param {Change[]} changes
 */
export function describeUnsent(changes) {
  const kept = withoutDropped(changes);
  const entries = kept.filter((change) => change.kind === "entry");
  const hands = new Map(entries.map(({ game, hand }) => [`${game}/${hand.id}`, hand.number]));
  const numbers = [...hands.values()].sort((a, b) => a - b);
  const games = new Set(entries.map(({ game }) => game)).size;
  if (games > 1) return `${numbers.length} hands in ${games} games`;
  if (!numbers.length) return kept.length ? "a new game" : "";
  if (numbers.length === 1) return `hand ${numbers[0]}`;
  if (numbers.length === 2 && numbers[0] !== numbers[1])
    return `hands ${listed(numbers.map(String))}`;
  const inARow = numbers.every((number, at) => number === numbers[0] + at);
  return inARow ? `hands ${numbers[0]} to ${numbers.at(-1)}` : `${numbers.length} hands`;
}

/**
 * Returns what is wrong with the connection, or "" when all is well.
 * @param {Sync} sync
 */
export function connectionStatus({ connection, store, failure, gone }) {
  const trouble = {
    offline: "No connection.",
    slow: "Slow connection.",
    online: gone ? "This link no longer works. Ask for the new one." : failure,
  }[connection.state];
  const unsent = trouble && describeUnsent(store.outbox.all());
  if (!unsent) return trouble;
  return `${trouble} Waiting to send ${unsent}.${store.storage.refused ? ` ${NOT_STORED}` : ""}`;
}

/**
 * Says when the server last confirmed the scores, with the day unless that was today.
 * @param {number} checked
 */
export function ageOfScores(checked) {
  const moment = new Date(checked);
  const isToday = moment.toDateString() === new Date().toDateString();
  const dateStyle = isToday ? undefined : "medium";
  return `Last updated ${moment.toLocaleString([], { dateStyle, timeStyle: "short" })}.`;
}
