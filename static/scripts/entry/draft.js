// An entry as it is being made. Cards, Add up and Type all edit the same five fields.
import { readPile, writePile } from "./cards.js";
import { asTape, finished, negated, sidesOf, termsOf, writeTerms } from "./tape.js";

/** @import {Fields} from "../types.js" */
/** @import {Card} from "./cards.js" */

/**
 * How a tape becomes fields.
 * @typedef {object} Adding
 * @property {boolean} turnByTurn More may be added later, so the two sides are kept apart.
 * @property {boolean} [outDecides] The win may hang on who went out, which held cards rule out.
 * @property {boolean} sidesMatter A net score could not be scored as the two sides would be.
 * @property {{cards: string, points: number} | null} earlier Melds saved as cards in earlier turns.
 */

export const BLANK = { melded: "", held: "", melded_total: "", held_total: "", net: "" };
const MOST_STEPS = 100;
const FOUR = 4;

/** @param {Fields} fields */
export function isBlank(fields) {
  return Object.values(fields).every((text) => !text.trim());
}

/**
 * Only the five fields, each present.
 * @param {Fields} fields
 * @returns {Fields}
 */
export function entryFields(fields) {
  return Object.fromEntries(Object.keys(BLANK).map((name) => [name, fields[name] ?? ""]));
}

export class Draft {
  /**
   * The card that the next key replaces.
   * @type {{side: string, place: number} | null}
   */
  selected = null;
  /**
   * The tape as it was keyed, which may end in an operator. Null after any other edit.
   * @type {string | null}
   */
  keyed = null;
  #lastTyped = "";

  /**
   * @param {Fields} fields
   * @param {Fields[]} steps The fields before each edit, for Undo.
   */
  constructor(fields, steps = []) {
    this.fields = fields;
    this.steps = steps;
  }

  /** @param {Fields} changes */
  edit(changes) {
    this.steps = [...this.steps, this.fields].slice(-MOST_STEPS);
    this.#become({ ...this.fields, ...changes });
  }

  undo() {
    this.#become(this.steps.pop() ?? this.fields);
  }

  /** @param {Fields} fields */
  #become(fields) {
    this.fields = fields;
    this.selected = null;
    this.keyed = null;
    this.#lastTyped = "";
  }

  /**
   * A spell of typing in one field is one step to undo.
   * @param {string} name
   * @param {string} text
   */
  type(name, text) {
    if (name === this.#lastTyped) this.fields = { ...this.fields, [name]: text };
    else this.edit({ [name]: text });
    this.#lastTyped = name;
  }

  /**
   * Puts the cards that the server understood in place of typing that the pads cannot show.
   * @param {Record<string, string | null>} sides
   */
  rewrite(sides) {
    for (const [side, cards] of Object.entries(sides)) {
      if (cards && !this.cards(side)) this.fields = { ...this.fields, [side]: cards };
    }
  }

  /** @param {string} side */
  cards(side) {
    return readPile(this.fields[side]);
  }

  /**
   * @param {string} side
   * @param {number} place
   */
  isSelected(side, place) {
    return this.selected?.side === side && this.selected.place === place;
  }

  /**
   * @param {string} side
   * @param {number} place
   */
  select(side, place) {
    this.selected = this.isSelected(side, place) ? null : { side, place };
  }

  /**
   * A key's card takes the place of the selected one, or else goes last.
   * @param {string} side
   * @param {string} face
   */
  tap(side, face) {
    const cards = this.cards(side);
    if (!cards) return this.#write(side, `${this.fields[side].trim()} ${face}`);
    if (this.selected?.side === side) {
      const { place } = this.selected;
      forgetFours(cards, place);
      cards[place] = { ...cards[place], face, marks: "" };
    } else {
      cards.push({ face, marks: "", apart: false });
    }
    this.#write(side, writePile(cards));
  }

  removeSelected() {
    if (!this.selected) return;
    const { side, place } = this.selected;
    const cards = this.cards(side) ?? [];
    forgetFours(cards, place);
    const [removed] = cards.splice(place, 1);
    if (removed.apart && place > 0) cards[place - 1].apart = true;
    this.#write(side, writePile(cards));
  }

  /**
   * Cards take the place of any number that stood for their own side, and leave the other's.
   * @param {string} side
   * @param {string} cards
   */
  #write(side, cards) {
    const totals = { melded_total: this.sumFor("melded"), held_total: this.sumFor("held") };
    this.edit({ ...totals, [side]: cards, [`${side}_total`]: "", net: "" });
  }

  /**
   * The number that stands for a side. A net score adds what was melded, and takes what was held.
   * @param {string} side
   */
  sumFor(side) {
    /** @type {Record<string, string>} */
    const ofNet = sidesOf(asTape(this.fields.net) ?? "");
    return this.fields[`${side}_total`] || ofNet[side] || "";
  }

  /**
   * What the adding machine shows. It is empty where the fields are no sum.
   * @param {Adding} adding
   */
  tape(adding) {
    if (this.keyed !== null) return this.keyed;
    const { melded, held, melded_total, held_total, net } = this.fields;
    if (net) return asTape(net) ?? "";
    const earlier = melded === adding.earlier?.cards ? adding.earlier : null;
    if (held || (melded && !earlier)) return "";
    const added = termsOf(asTape(earlier ? String(earlier.points) : melded_total) ?? "");
    const taken = termsOf(asTape(held_total) ?? "");
    const tape = writeTerms([...added, ...(taken[0]?.minus ? taken : negated(taken))]);
    // The next digit begins a new pile, and does not lengthen the last turn's.
    return adding.turnByTurn && tape && !held_total ? `${tape}+` : tape;
  }

  /**
   * @param {string} tape
   * @param {Adding} adding
   */
  setTape(tape, adding) {
    this.edit({ ...BLANK, ...fieldsOfTape(finished(tape), adding) });
    this.keyed = tape;
  }
}

/**
 * @param {string} tape
 * @param {Adding} adding
 * @returns {Fields}
 */
function fieldsOfTape(tape, { turnByTurn, sidesMatter, outDecides, earlier }) {
  const { melded, held } = sidesOf(tape);
  if (melded === String(earlier?.points)) return { melded: earlier?.cards ?? "", held_total: held };
  const saysOut = held === "0";
  if (turnByTurn || saysOut || ((sidesMatter || outDecides) && held)) {
    return { melded_total: melded, held_total: held };
  }
  return { net: tape };
}

/**
 * What was said of four cards together no longer holds once one of them changes.
 * @param {Card[]} cards
 * @param {number} place
 */
function forgetFours(cards, place) {
  for (const card of cards.slice(place, place + FOUR)) {
    card.marks = card.marks.replace(/ (plain|doubled|single)/g, "");
  }
}
