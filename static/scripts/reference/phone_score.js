// The calculator's score while the server is away. The cards' points come from the same reading as
// the pads', and anything that only the server can read or check gets no total.
import { readPile } from "../entry/cards.js";
import { entryOf, valueFrom } from "../entry/fields.js";
import { errorIn, readSum, totalOf } from "../entry/tape.js";
import { readSideSum, SIDES } from "../entry/value.js";

/** @import {Fields} from "../types.js" */
/** @import {CardQuestion, Reading} from "../entry/reader.js" */
/** @import {Values} from "../game/card_values.js" */

/**
 * It has one of these, or none if nothing has been given.
 * @typedef {object} PhoneScore
 * @property {string} [problem] Why there is no total.
 * @property {CardQuestion} [question] What must be answered first.
 * @property {{melded: number, held: number, bonus: number, points: number}} [score]
 */

// The server has these two limits too, in rummy/entry/notation.py.
const MAX_TEXT = 1000;
const MAX_CARDS = 108;

const TOO_MANY = "That is more cards than two decks hold.";
const UNREAD_CARDS =
  "There is no connection, and this phone cannot read those cards without one." +
  " Clear what was typed, and tap the cards instead.";
const UNREAD_TOTAL =
  "There is no connection, and this phone cannot read that total without one." +
  " Type a plain number, such as 45.";

/**
 * @param {Fields} fields The calculator's: each side's cards, and each side's total.
 * @param {Reading} reading Of those cards.
 * @param {Values} values
 * @returns {PhoneScore}
 */
export function scoreOnPhone(fields, reading, values) {
  if (!Object.values(fields).some((text) => text.trim())) return {};
  if (reading.error) return { problem: reading.error };
  if (SIDES.some((side) => isTooLong(fields[side]))) return { problem: TOO_MANY };
  if (reading.heldPoints === null || hasStrayMarks(reading)) return { problem: UNREAD_CARDS };
  const question = reading.questions.find(({ chosen }) => !chosen);
  if (question) return { question };
  const problem = SIDES.map((side) => problemWithTotal(side, fields, reading)).find(Boolean);
  if (problem) return { problem };

  const entry = entryOf(valueFrom(fields), { playing: false, asNet: false }, reading);
  if (entry.points === null || entry.heldPoints === null) return { problem: UNREAD_CARDS };
  const bonus = entry.emptyHanded && values.empty_hand_is_out ? values.out_bonus : 0;
  const held = entry.heldPoints;
  return { score: { melded: entry.points + held, held, bonus, points: entry.points + bonus } };
}

/** @param {string} cards */
function isTooLong(cards) {
  return cards.length > MAX_TEXT || (readPile(cards) ?? []).length > MAX_CARDS;
}

/**
 * Whether a card is marked, as in "K low", with something that answers no question.
 * @param {Reading} reading
 */
function hasStrayMarks({ melded, held, questions }) {
  if (readPile(held ?? "")?.some(({ marks }) => marks)) return true;
  const answered = questions.filter(({ chosen }) => chosen).map(({ index }) => index);
  const cards = readPile(melded ?? "") ?? [];
  return cards.some(({ marks }, at) => /low|high|as|doubled/.test(marks) && !answered.includes(at));
}

/**
 * A side's total stands for its cards, so beside any cards it must agree with them.
 * @param {string} side
 * @param {Fields} fields
 * @param {Reading} reading
 */
function problemWithTotal(side, fields, { meldedPoints, heldPoints }) {
  const typed = fields[`${side}_total`]?.trim();
  if (!typed) return "";
  const sum = readSum(typed);
  if (sum === null || errorIn(sum)) return UNREAD_TOTAL;
  // Only points in hand may be typed with a minus.
  const subtracts = sum.startsWith("−") || totalOf(sum) < 0;
  if (subtracts && (side === "melded" || !readSideSum(side, sum))) return UNREAD_TOTAL;
  const [total, cards] = [Math.abs(totalOf(sum)), side === "melded" ? meldedPoints : heldPoints];
  if (!fields[side].trim() || total === cards) return "";
  return `The cards make ${cards}, but the total says ${total}. Fix one, or clear it.`;
}
