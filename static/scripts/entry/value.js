// An entry as it is being made: cards on two sides, and a sum of amounts. They all add up.
import { readPile } from "./cards.js";
import { finished, joined, negated, readSum, termsOf, writeTerms } from "./tape.js";

/**
 * `melded` and `held` are each side's cards, as they were tapped or typed. `sum` is the adding
 * machine's tape: what it adds was melded, and what it takes away was left in hand.
 * @typedef {Record<string, string>} Value
 */

/**
 * A typed line that can be read as points.
 * @typedef {{side: string, line: string, sum: string}} TypedPoints
 */

export const SIDES = ["melded", "held"];
/** @type {Value} */
export const BLANK = { melded: "", held: "", sum: "" };

const CARD_IN_FIGURES = /10|[2-9]|[x*]/gi;
const RUN_WITH_HYPHENS = /^(10|[2-9])(-(10|[2-9])){2,}$/;
// Some people type 1 for an ace, and 11 to 13 for the picture cards.
const RANKS_AS_NUMBERS = /^(1+|12|13|123\d?)$/;

/**
 * @param {Value} one
 * @param {Value} other
 */
export function same(one, other) {
  const sameCards = SIDES.every((side) => one[side].trim() === other[side].trim());
  return sameCards && finished(one.sum) === finished(other.sum);
}

/** @param {Value} value */
export function isBlank(value) {
  return same(value, BLANK);
}

/** @param {Value} value */
export function hasCards(value) {
  return SIDES.some((side) => value[side].trim());
}

/**
 * Points typed as left in hand are taken away, whether or not they were typed with a minus.
 * @param {string} side
 * @param {string} text
 */
export function readSideSum(side, text) {
  const sum = readSum(text);
  if (sum === null || side === "melded") return sum;
  const terms = termsOf(sum);
  if (terms.every((term) => term.minus)) return sum;
  return terms.some((term) => term.minus) ? null : writeTerms(negated(terms));
}

/**
 * @param {Value} value
 * @returns {TypedPoints[]}
 */
export function typedPoints(value) {
  return SIDES.flatMap((side) =>
    value[side].split("\n").flatMap((line) => {
      const sum =
        readPile(line) || RUN_WITH_HYPHENS.test(line.trim()) ? null : readSideSum(side, line);
      return sum ? [{ side, line, sum }] : [];
    }),
  );
}

/**
 * The cards that a line of figures would be, such as "4 5" for "45". Null if it cannot be cards.
 * @param {string} line
 */
export function figuresAsCards(line) {
  const plain = /^[ +-]*$/.test(line.replace(CARD_IN_FIGURES, ""));
  return plain ? (line.match(CARD_IN_FIGURES) ?? []).join(" ").replace(/[x*]/gi, "joker") : null;
}

/**
 * @param {Value} value
 * @param {TypedPoints} typed
 * @param {string[]} lines To stand in its place.
 */
export function withLineReplaced(value, { side, line }, ...lines) {
  const all = value[side].split("\n");
  all.splice(all.indexOf(line), 1, ...lines);
  return { ...value, [side]: all.join("\n") };
}

/**
 * Moves a typed line to the start of the tape, so that a number being keyed stays at its end.
 * @param {Value} value
 * @param {TypedPoints} typed
 */
export function withLineAsPoints(value, typed) {
  return { ...withLineReplaced(value, typed), sum: joined(typed.sum, value.sum) };
}

/**
 * The same entry, with each typed line that can only be points moved to the tape.
 * @param {Value} value
 */
export function withPointsOnTape(value) {
  const certain = typedPoints(value).filter(({ line }) => line.match(/\d+/g)?.some(isNoCard));
  return certain.reduceRight(withLineAsPoints, value);
}

/** @param {string} figures */
function isNoCard(figures) {
  return figuresAsCards(figures) === null && !RANKS_AS_NUMBERS.test(figures);
}
