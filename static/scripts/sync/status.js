// What the banner says about the connection and the outbox.
/** @import { Label } from "../types.js" */
/** @import { Table } from "./table.js" */
import { listed } from "../text.js";

/**
 * Names the hands, such as "hand 3", "hands 3 and 4" or "hands 3 to 8".
 * @param {Label[]} records In the order of play.
 */
export function handsIn(records) {
  const numbers = [...new Map(records.map((r) => [`${r.game}/${r.hand}`, r.number])).values()];
  if (numbers.length === 1) return `hand ${numbers[0]}`;
  if (numbers.length === 2) return `hands ${listed(numbers.map(String))}`;
  const inARow = numbers.every((number, at) => number === numbers[0] + at);
  return inARow ? `hands ${numbers[0]} to ${numbers.at(-1)}` : `${numbers.length} hands`;
}

/**
 * Returns what is wrong with the connection, or "" when all is well.
 * @param {Table} table
 */
export function connectionStatus({ connection, outbox, sender, gone }) {
  const trouble = {
    offline: "No connection.",
    slow: "Slow connection.",
    online: gone ? "This link no longer works. Ask for the new one." : sender.failure,
  }[connection.state];
  const { unsent } = outbox;
  return trouble && unsent.length ? `${trouble} Waiting to send ${handsIn(unsent)}.` : trouble;
}
