// Adding up cards on the phone. It looks each card up in the server's table of values, and
// asks about whatever the server would have read from how the cards lie.
import {
  FOUR,
  nameOf,
  rankOf,
  readPile,
  saidOf,
  suitOf,
  SUITS,
  withMark,
  writePile,
} from "../entry/cards.js";

/** @import {Fields} from "../types.js" */
/** @import {Card} from "../entry/cards.js" */
/** @import {CardQuestion, Reading, CardsToRead} from "../entry/reader.js" */

/**
 * @typedef {object} CardValue
 * @property {number} held
 * @property {number} [melded]
 * @property {{mark: string, label: string, points: number}[]} [choices] In place of `melded`.
 */

/**
 * The table made by scorekeeper/sync/card_values.py.
 * @typedef {object} Values
 * @property {Record<string, CardValue>} cards By face.
 * @property {string[]} special The faces with a suit that have a value of their own.
 * @property {string[]} wild
 * @property {number} jokers In each deck.
 * @property {number} decks
 * @property {number} suit_copies How often a set may have one suit.
 * @property {boolean} fours_double
 * @property {number} out_bonus
 * @property {boolean} empty_hand_is_out
 * @property {boolean} out_decides Whether the win may hang on who went out.
 * @property {boolean} forgives Whether held cards are forgiven when nobody goes out.
 */

/** @type {Reading} */
export const UNREAD = {
  error: "",
  melded: null,
  held: null,
  asRead: "",
  melds: [],
  questions: [],
  meldedPoints: null,
  heldPoints: null,
};

/**
 * @param {string} face
 * @param {Values} values
 */
export function valueOf(face, values) {
  return values.cards[face] ?? values.cards[rankOf(face)];
}

/**
 * @param {Omit<CardsToRead, "rules">} toRead
 * @returns {Reading}
 */
export function addUp(toRead) {
  const { saved, values } = toRead;
  const melded = readPile(toRead.melded);
  const held = readPile(toRead.held);
  if (!melded || !held) return UNREAD;
  if (![...melded, ...held].every((card) => valueOf(card.face, values))) return UNREAD;

  keepSavedMarks(melded, saved);
  const questions = questionsAbout(melded, values);
  const open = questions.some((question) => !question.chosen);
  return {
    error: "",
    melded: writePile(melded),
    held: writePile(held),
    asRead: writePile(melded),
    melds: [],
    questions,
    meldedPoints: open ? null : worthMelded(melded, questions, values),
    heldPoints: sumOf(held.map((card) => valueOf(card.face, values).held)),
  };
}

/**
 * Keeps the marks of saved cards that still come first. If a correction adds cards, the marks are
 * dropped and asked about again, since the new cards may join the old ones.
 * @param {Card[]} cards
 * @param {Fields} saved
 */
function keepSavedMarks(cards, saved) {
  const asRead = readPile(saved.as_read ?? "") ?? [];
  if (!saved.playing && cards.length > asRead.length) return;
  if (!asRead.every((card, index) => card.face === cards[index]?.face)) return;
  asRead.forEach((card, index) => (cards[index].marks = withMark(card, cards[index].marks).marks));
}

/**
 * @param {Card[]} cards
 * @param {Values} values
 */
function questionsAbout(cards, values) {
  const questions = cards.flatMap((_, index) => aboutCard(cards, index, values));
  questions.push(...cards.flatMap((_, index) => aboutSpecialCards(cards, index, values)));
  if (!values.fours_double) return questions;
  return [...questions, ...cards.flatMap((_, index) => aboutFour(cards, index, values))];
}

/**
 * @param {Card[]} cards
 * @param {number} index
 * @param {Values} values
 * @returns {CardQuestion[]}
 */
function aboutCard(cards, index, values) {
  const card = cards[index];
  const { choices } = valueOf(card.face, values);
  if (!choices) return [];
  const ace = rankOf(card.face) === "A";
  const name = nameOf(card.face);
  return [
    {
      kind: ace ? "ace" : "wild",
      index,
      text: ace ? `Is the ${name} low or high?` : `What does the ${name} stand for?`,
      chosen: choiceMarked(card, values)?.mark ?? null,
      choices: choices.map(({ mark, label, points }) => ({
        key: mark,
        label,
        points,
        melded: written(cards, index, withMark(card, ` ${mark}`)),
      })),
    },
  ];
}

/**
 * Asks whether four or more cards of one rank include its special card, such as the Q♠.
 * @param {Card[]} cards
 * @param {number} last
 * @param {Values} values
 * @returns {CardQuestion[]}
 */
function aboutSpecialCards(cards, last, values) {
  const rank = rankOf(cards[last].face);
  const runsOn = (/** @type {number} */ index) =>
    [index, index + 1].every((at) => cards[at] && rankOf(cards[at].face) === rank) &&
    !cards[index].apart;
  if (runsOn(last)) return [];
  let first = last;
  while (runsOn(first - 1)) first -= 1;
  const row = cards.slice(first, last + 1);
  const missing = values.special.filter(
    (face) => rankOf(face) === rank && !row.some((card) => card.face === face),
  );
  if (row.length < FOUR || !missing.length || row.every((card) => suitOf(card.face))) return [];

  const unplaced = [...missing];
  const suited = row.map((card) => ({
    ...card,
    face: suitOf(card.face) ? card.face : (unplaced.shift() ?? card.face),
    marks: card.marks.replace(" plain", ""),
  }));
  const yes = writePile([...cards.slice(0, first), ...suited, ...cards.slice(last + 1)]);
  const no = written(cards, last, withMark(cards[last], " plain"));
  return [
    {
      kind: "special",
      index: last,
      text: `Do these include the ${missing.map(nameOf).join(" and the ")}?`,
      chosen: row.some((card) => card.marks.includes("plain")) ? "no" : null,
      choices: [
        { key: "yes", label: "Yes", points: worth(suited, values), melded: yes },
        { key: "no", label: "No", points: worth(row, values), melded: no },
      ],
    },
  ];
}

/**
 * Asks whether four adjacent cards that look like a set were laid at once.
 * @param {Card[]} cards
 * @param {number} last
 * @param {Values} values
 * @returns {CardQuestion[]}
 */
function aboutFour(cards, last, values) {
  const four = cards.slice(Math.max(last + 1 - FOUR, 0), last + 1);
  if (four.length < FOUR || four.slice(0, -1).some((card) => card.apart)) return [];
  const overlaps = cards.some(
    (card, index) =>
      index !== last && Math.abs(index - last) < FOUR && card.marks.includes("doubled"),
  );
  if (overlaps || !looksLikeSet(four, values)) return [];
  const points = worth(four, values);
  const choice = (/** @type {string} */ key) => ({
    key,
    melded: written(cards, last, withMark(cards[last], ` ${key}`)),
  });
  return [
    {
      kind: "four",
      index: last,
      text: `Were ${four.map((card) => card.face).join(" ")} laid at once, as a set of four?`,
      chosen: cards[last].marks.match(/doubled|single/)?.[0] ?? null,
      choices: [
        { ...choice("doubled"), label: "At once", points: 2 * points },
        { ...choice("single"), label: "Not at once", points },
      ],
    },
  ];
}

/**
 * Whether the cards are of one rank or wild, repeat no suit too often, and have no mark for a run.
 * @param {Card[]} cards
 * @param {Values} values
 */
function looksLikeSet(cards, values) {
  const ranks = cards.map((card) => rankOf(card.face));
  const [rank] = ranks.filter((each) => !values.wild.includes(each));
  const standsIn = rank === "joker" ? [] : values.wild;
  const fitting = ["", "high", `as ${rank}`, `as ${rank} high`];
  if (!rank || !ranks.every((each) => each === rank || standsIn.includes(each))) return false;
  const played = cards.map((card) =>
    standsIn.includes(rankOf(card.face)) ? card.marks : card.face,
  );
  const copies = (/** @type {string} */ suit) =>
    played.filter((text) => text.includes(suit)).length;
  if (Object.keys(SUITS).some((suit) => copies(suit) > values.suit_copies)) return false;
  return cards.every((card) => fitting.includes(rankOf(saidOf(card))));
}

/**
 * @param {Card[]} cards
 * @param {CardQuestion[]} questions
 * @param {Values} values
 */
function worthMelded(cards, questions, values) {
  const doubled = questions.filter((question) => question.chosen === "doubled");
  const again = doubled.flatMap(({ index }) => cards.slice(index + 1 - FOUR, index + 1));
  return worth([...cards, ...again], values);
}

/**
 * @param {Card[]} cards
 * @param {Values} values
 */
function worth(cards, values) {
  return sumOf(
    cards.map(
      (card) => valueOf(card.face, values).melded ?? choiceMarked(card, values)?.points ?? 0,
    ),
  );
}

/**
 * Finds the choice that a card's mark names. Its suit is ignored unless that card is special.
 * @param {Card} card
 * @param {Values} values
 */
function choiceMarked(card, values) {
  const said = saidOf(card);
  const choices = valueOf(card.face, values).choices ?? [];
  const marked = (/** @type {string} */ mark) => choices.find((choice) => choice.mark === mark);
  return marked(said) ?? marked(rankOf(said));
}

/**
 * @param {Card[]} cards
 * @param {number} index
 * @param {Card} replacement
 */
function written(cards, index, replacement) {
  return writePile(cards.map((card, at) => (at === index ? replacement : card)));
}

/** @param {number[]} numbers */
function sumOf(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}
