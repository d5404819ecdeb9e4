// An entry's value with its edits: what is selected, and the steps that Undo takes back.
// Cards, Add up and Type are three keyboards on it.
import { FOUR, readPile, writePile } from "./cards.js";
import { valueFrom } from "./fields.js";
import { closed, finished, press, sidesOf, termsOf, writeTerms } from "./tape.js";
import { BLANK, hasCards, same, SIDES, withPointsOnTape } from "./value.js";

/** @import {Fields} from "../types.js" */
/** @import {Card} from "./cards.js" */
/** @import {Value} from "./value.js" */

/** @typedef {"cards" | "sums" | "typing"} Way */

/**
 * A card, by its index on its side, or an amount, by its index on the tape.
 * @typedef {{side: string, card?: number, amount?: number}} Item
 */

/** @typedef {{value: Value, sumSelected: boolean}} Step */

const MOST_STEPS = 100;

/** Its public fields are plain data, which a phone keeps in its storage. */
export class Draft {
  value = BLANK;
  /** The saved value that it began from. */
  start = BLANK;
  /** @type {Step[]} */
  steps = [];
  /** Whether it was ever edited, even if that was undone. */
  touched = false;
  /** @type {Item | null} What the next card key replaces. */
  selected = null;
  /** Whether the next digit replaces the whole sum. */
  sumSelected = false;
  /** The box last typed in and whether text was added or deleted, or "" after any other edit. */
  typingIn = "";
  /** Whether the hand was being scored turn by turn when the pad opened. */
  turnByTurn = false;
  /** The sum when the pad was last opened, saved or not. */
  earlierSum = "";
  /** @type {Way} */
  way = "cards";
  // The next two are stored so that a draft can still be saved after its hand is gone.
  /** Whether more melds may come for this player. */
  playing = false;
  /** Whether a sum with no cards is saved as a net score. */
  asNet = false;
  /** @type {Record<string, string | null>} */
  #understood = {};

  /** @param {Partial<Draft>} kept */
  constructor(kept) {
    Object.assign(this, kept);
  }

  /**
   * @param {Fields} saved The entry to begin from.
   * @param {boolean} [turnByTurn]
   */
  static from(saved, turnByTurn = false) {
    const value = valueFrom(saved);
    const draft = new Draft({ value, start: value });
    draft.reopen(turnByTurn);
    return draft;
  }

  get changed() {
    return !same(this.value, this.start);
  }

  /** Whether the melds that it began with have all been taken off at some point. */
  get meldsWereCleared() {
    const values = [this.value, ...this.steps.map((step) => step.value)];
    return this.start.melded !== "" && values.some(({ melded }) => !melded.trim());
  }

  get changedSides() {
    const written = (/** @type {Value} */ value, /** @type {string} */ side) =>
      `${value[side].trim()}/${sidesOf(value.sum)[side]}`;
    return SIDES.filter((side) => written(this.value, side) !== written(this.start, side));
  }

  /**
   * Prepares the draft for a pad that is opened again, so that the next digit does not lengthen the
   * number that is there. If the entry is only a sum, the digit replaces it. Otherwise the digit
   * begins a new amount.
   * @param {boolean} turnByTurn Whether the hand is scored turn by turn, where amounts only add.
   */
  reopen(turnByTurn) {
    if (!this.changed) this.value = this.start;
    // Beside a sum, typed points stay in their box, since they may be meant to replace it.
    const value = this.value.sum ? this.value : withPointsOnTape(this.value);
    const onlySum = value.sum !== "" && !hasCards(value);
    const waitsForNumber = this.value.sum !== finished(this.value.sum);
    this.sumSelected = onlySum && !waitsForNumber && !turnByTurn;
    this.value = { ...value, sum: this.sumSelected ? finished(value.sum) : closed(value.sum) };
    this.selected = null;
    this.typingIn = "";
    this.turnByTurn = turnByTurn;
    this.earlierSum = finished(value.sum);
    if (this.sumSelected) this.way = "sums";
  }

  /**
   * Changes the value as one step to undo. It also ends any number that was being keyed.
   * @param {Value} changes
   */
  edit(changes) {
    const value = { ...this.value, ...changes };
    this.#step({ ...value, sum: closed(value.sum) });
  }

  /** @param {Value} value */
  #step(value) {
    const before = { value: this.value, sumSelected: this.sumSelected };
    this.touched = true;
    this.steps = [...this.steps, before].slice(-MOST_STEPS);
    this.#become({ value, sumSelected: false });
  }

  /** @param {Step} step */
  #become({ value, sumSelected }) {
    this.value = value;
    this.sumSelected = sumSelected;
    this.selected = null;
    this.typingIn = "";
    this.#understood = {};
  }

  undo() {
    const step = this.steps.pop();
    if (step) this.#become(step);
  }

  clear() {
    if (Object.values(this.value).some(Boolean)) this.edit(BLANK);
  }

  /** @param {string} key One of the adding machine's. */
  press(key) {
    const digit = /\d/.test(key);
    const typesOver = digit && this.sumSelected;
    const before = digit && this.#isBackAtEarlierSum ? closed(this.value.sum) : this.value.sum;
    const sum = press(typesOver ? "" : before, key);
    if (!typesOver && sum === this.value.sum) return;
    this.#step({ ...this.value, sum });
    this.sumSelected = this.#isBackAtEarlierSum && !hasCards(this.value) && !this.turnByTurn;
  }

  /** Whether Backspace has just returned to the sum that the pad opened with. */
  get #isBackAtEarlierSum() {
    const { sum } = this.value;
    const before = this.steps.at(-1)?.value.sum ?? "";
    return sum !== "" && sum === this.earlierSum && before !== sum && finished(before) === sum;
  }

  /**
   * Sets a box's text. Unbroken typing in one box is one step to undo, and so is unbroken deleting.
   * @param {string} side
   * @param {string} text
   */
  type(side, text) {
    const typingRun = `${side} ${text.startsWith(this.value[side]) ? "adding" : "deleting"}`;
    if (typingRun === this.typingIn) this.value = { ...this.value, [side]: text };
    else this.edit({ [side]: this.typingIn ? text : apartFrom(this.value[side], text) });
    this.typingIn = typingRun;
  }

  /**
   * Lets the pads show and edit cards that were typed in words.
   * @param {Record<string, string | null>} sides The cards that the server read in each.
   */
  understand(sides) {
    this.#understood = sides;
  }

  /**
   * Returns a side's cards, or null for typing that the server has not read yet.
   * @param {string} side
   */
  cards(side) {
    const understood = this.#understood[side] ?? null;
    return readPile(this.value[side]) ?? (understood === null ? null : readPile(understood));
  }

  /**
   * Returns the amounts on a side, each with its index on the tape.
   * @param {string} side
   */
  amounts(side) {
    const all = termsOf(this.value.sum).map((term, index) => ({ ...term, index }));
    return all.filter(({ minus }) => side === (minus ? "held" : "melded"));
  }

  /** @param {Item} item */
  isSelected({ side, card, amount }) {
    const { selected } = this;
    return selected?.side === side && selected.card === card && selected.amount === amount;
  }

  /** @param {Item} item */
  select(item) {
    this.selected = this.isSelected(item) ? null : item;
  }

  /**
   * Adds a card at the end of its side, or in place of whatever is selected there.
   * @param {string} side
   * @param {string} face
   */
  tap(side, face) {
    const { card, amount } = this.selected?.side === side ? this.selected : {};
    const sum = this.#sumWithout(amount);
    const cards = this.cards(side);
    if (!cards) return this.edit({ sum, [side]: afterWords(this.value[side], face) });
    if (card === undefined) {
      cards.push({ face, marks: "", apart: false });
    } else {
      forgetFours(cards, card);
      cards[card] = { ...cards[card], face, marks: "" };
    }
    this.edit({ sum, [side]: writePile(cards) });
  }

  removeSelected() {
    if (!this.selected) return;
    const { side, card, amount } = this.selected;
    if (card === undefined) return this.edit({ sum: this.#sumWithout(amount) });
    const cards = this.cards(side);
    if (!cards) return;
    forgetFours(cards, card);
    const [removed] = cards.splice(card, 1);
    if (removed.apart && card > 0) cards[card - 1].apart = true;
    this.edit({ [side]: writePile(cards) });
  }

  /** @param {number | undefined} amount */
  #sumWithout(amount) {
    const { sum } = this.value;
    return amount === undefined ? sum : writeTerms(termsOf(sum).filter((_, at) => at !== amount));
  }
}

/**
 * Puts a space before a figure typed after earlier text, so that 5 and then 30 do not make 530.
 * @param {string} before
 * @param {string} text
 */
function apartFrom(before, text) {
  const added = text.startsWith(before) ? text.slice(before.length) : "";
  return /\S$/.test(before) && /^\d/.test(added) ? `${before} ${added}` : text;
}

/**
 * Adds a tapped card on a line of its own, so that it cannot change what typed words mean.
 * @param {string} typed
 * @param {string} face
 */
function afterWords(typed, face) {
  const lines = typed.trimEnd().split("\n");
  const tapped = readPile(lines[lines.length - 1])?.length;
  return `${lines.join("\n")}${tapped ? " " : "\n"}${face}`;
}

/**
 * Removes the marks about a set of four, since one of its cards is changing.
 * @param {Card[]} cards
 * @param {number} index
 */
function forgetFours(cards, index) {
  for (const card of cards.slice(index, index + FOUR)) {
    card.marks = card.marks.replace(/ (plain|doubled|single)/g, "");
  }
}
