// An entry's value as the server's form fields, and back.
import { finished, joined, readSum, sidesOf, totalOf } from "./tape.js";
import { BLANK, hasCards, readSideSum, SIDES } from "./value.js";

/** @import {Entry, Fields} from "../types.js" */
/** @import {Reading} from "./reader.js" */
/** @import {Value} from "./value.js" */

/**
 * What decides how a value is saved, apart from the value itself.
 * @typedef {object} Context
 * @property {boolean} playing The player has not finished, so more melds may come.
 * @property {boolean} [afresh] The saved melds were cleared, so how they were read is forgotten.
 * @property {boolean} asNet A sum with no cards is the player's whole score, and has no sides.
 */

/** A blank entry cannot be saved, so this amount stands for melds that were all taken off. */
const NO_MELDS = "0";

/**
 * Makes a value from an entry's fields. A total or net score beside cards only repeats their
 * points, so it is left out.
 * @param {Fields} fields
 * @returns {Value}
 */
export function valueFrom(fields) {
  /** @type {Value} */
  const value = { ...BLANK };
  for (const side of SIDES) {
    const cards = fields[side] ?? "";
    const amount = fields[`${side}_amount`] || (cards.trim() ? "" : fields[`${side}_total`]) || "";
    const sum = sumForSide(side, amount);
    value[side] = sum === null ? amount : cards;
    if (sum) value.sum = value.sum ? joined(value.sum, sum) : sum;
  }
  if (fields.playing && value.sum === NO_MELDS) value.sum = "";
  if (!fields.net || value.sum || hasCards(value)) return value;
  const net = readSum(fields.net);
  return net === null ? { ...value, melded: fields.net } : { ...value, sum: net };
}

/**
 * A side's own sum may subtract, as in 45−5. On the tape that would move points to the other
 * side, so only its total goes there.
 * @param {string} side
 * @param {string} text
 */
function sumForSide(side, text) {
  if (!text.trim()) return "";
  const sum = readSum(text);
  if (sum === null) return null;
  const { melded, held } = sidesOf(sum);
  return readSideSum(side, melded && held ? String(totalOf(sum)) : sum);
}

/**
 * @param {Value} value
 * @param {Context} context
 * @returns {Fields}
 */
export function fieldsOf(value, { playing, asNet, afresh }) {
  if (asNet && !hasCards(value)) return { net: finished(value.sum) };
  const { melded, held } = sidesOf(value.sum);
  const nothing = playing && !value.melded.trim() ? NO_MELDS : "";
  const fields = {
    melded: value.melded,
    held: value.held,
    melded_amount: melded || nothing,
    held_amount: held,
    playing: playing ? "y" : "",
    afresh: afresh ? "y" : "",
  };
  return Object.fromEntries(Object.entries(fields).filter(([, text]) => text));
}

/**
 * Makes the entry to save. Its cards are sent with their marks, so it scores what the pad showed.
 * @param {Value} value
 * @param {Context} context
 * @param {Reading} reading Of the value's cards.
 * @returns {Entry}
 */
export function entryOf(value, context, reading) {
  const understood = { melded: reading.melded || value.melded, held: reading.held || value.held };
  const fields = fieldsOf({ ...value, ...understood }, context);
  if ("net" in fields) {
    return { fields, points: totalOf(fields.net), heldPoints: null, emptyHanded: null };
  }
  if (reading.asRead) fields.as_read = reading.asRead;
  if (reading.meldedPoints === null || reading.heldPoints === null) {
    return { fields, points: null, heldPoints: null, emptyHanded: null };
  }
  const meldedPoints = reading.meldedPoints + totalOf(fields.melded_amount ?? "");
  const heldPoints = reading.heldPoints + totalOf(fields.held_amount ?? "");
  const holdsSomething = Boolean(reading.held || heldPoints);
  const onlyMeldedCards = reading.melded && meldedPoints === reading.meldedPoints;
  const showsHand = holdsSomething || onlyMeldedCards || fields.held?.trim() || fields.held_amount;
  const emptyHanded = showsHand && !context.playing ? !holdsSomething : null;
  return { fields, points: meldedPoints - heldPoints, heldPoints, emptyHanded };
}
