// Cards as the server writes them: "A low 2 3, 7♥ joker as 8 9♥".

/**
 * @typedef {object} Card
 * @property {string} face Such as "10", "Q♠" or "joker".
 * @property {string} marks What was said about it, such as " low" or " as 8".
 * @property {boolean} apart Whether a comma follows it.
 */

export const FOUR = 4; // A set of this size can count double.
export const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
/** @type {Record<string, string>} */
export const SUITS = { "♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };

const FACE = "joker|(?:10|[2-9AJQK])[♠♥♣♦]?";
const MARK = `low|high|plain|doubled|single|as (?:${FACE})`;
const CARD = new RegExp(`(${FACE})((?: (?:${MARK}))*)(,?)`, "g");

/**
 * Returns a side's cards, or null if it has typing that only the server can read.
 * @param {string} typed
 * @returns {Card[] | null}
 */
export function readPile(typed) {
  let text = typed.trim().replace(/ +/g, " ");
  if (/^(none|nothing|no cards|-)$/i.test(text)) return [];
  if (/^[ajqk\d ,]*$/.test(text)) text = text.toUpperCase();
  const cards = [...text.matchAll(CARD)].map(([, face, marks, comma]) => ({
    face,
    marks,
    apart: comma === ",",
  }));
  return writePile(cards) === text.replace(/,$/, "") ? cards : null;
}

/** @param {Card[]} cards */
export function writePile(cards) {
  const written = cards.map((card) => card.face + card.marks + (card.apart ? "," : ""));
  return written.join(" ").replace(/,$/, "");
}

/** @param {string} face */
export function rankOf(face) {
  return face.replace(/[♠♥♣♦]/, "");
}

/** @param {string} face */
export function suitOf(face) {
  return face.slice(rankOf(face).length);
}

/** @param {string} face */
export function nameOf(face) {
  const rank = RANK_NAMES[rankOf(face)] ?? rankOf(face);
  return suitOf(face) ? `${rank} of ${SUITS[suitOf(face)]}` : rank;
}

/**
 * Splits a card's marks into three: what the card is, whether it is plain, and whether doubled.
 * @param {string} marks
 */
function partsOf(marks) {
  const [, ...parts] = marks.match(/^(.*?)( plain)?( doubled| single)?$/) ?? [];
  return parts.map((part) => part ?? "");
}

/**
 * Returns the card with these marks, which replace any of the same kind.
 * @param {Card} card
 * @param {string} marks
 */
export function withMark(card, marks) {
  const old = partsOf(card.marks);
  const parts = partsOf(marks).map((part, at) => part || old[at]);
  return { ...card, marks: parts.join("") };
}

/**
 * What a card itself was said to be, such as "low" or "as 8".
 * @param {Card} card
 */
export function saidOf(card) {
  return partsOf(card.marks)[0].trim();
}
