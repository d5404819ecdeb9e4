// What a pad should hold after each move, worked out with none of the app's code.

export const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");

/** Null for a melded ace that is not yet called low or high. */
export function worth(card, side) {
  if (card === "A") return side === "held" ? 15 : null;
  return { "A low": 1, "A high": 15 }[card] ?? Math.min(RANKS.indexOf(card) + 1, 10);
}

export function addUp(keys) {
  const terms = keys.replace(/[+−×]$/, "").match(/[+−]?[\d×]+/g) ?? [];
  const products = terms.map((term) =>
    term
      .replace("−", "-")
      .split("×")
      .reduce((product, factor) => product * Number(factor), 1),
  );
  return products.reduce((sum, product) => sum + product, 0);
}

export const cardsIn = (text = "") => [...(text.match(/A low|A high|10|[2-9AJQK]/g) ?? [])];

/** What a saved entry holds. */
export function contentsOf(fields) {
  const added = fields.net ?? fields.melded_amount ?? fields.melded_total ?? "";
  const held = fields.held_amount ?? fields.held_total;
  const taken = held ? `−${held.replaceAll("+", "−")}` : "";
  const keys = fields.playing && added === "0" ? "" : added + taken;
  return { melded: cardsIn(fields.melded), held: cardsIn(fields.held), keys };
}

export function pointsOf({ melded, held, keys }) {
  const values = [
    ...melded.map((card) => worth(card, "melded")),
    ...held.map((card) => -worth(card, "held")),
  ];
  return values.includes(null) ? null : values.reduce((sum, each) => sum + each, addUp(keys));
}

export class ExpectedPad {
  steps = [];
  touched = false;

  constructor(saved, revision, turnByTurn) {
    this.revision = revision;
    // `typed` has the sums that are still in the boxes, and `none` the sides that say so.
    this.now = { ...contentsOf(saved ?? {}), typed: [], none: [], selected: false };
    this.start = this.#fingerprint;
    this.savedKeys = this.now.keys;
    this.reopen(turnByTurn);
  }

  get #fingerprint() {
    const { melded, held, keys, typed, none } = this.now;
    return JSON.stringify([melded, held, keys.replace(/[+−×]$/, ""), typed, none]);
  }

  get changed() {
    return this.#fingerprint !== this.start;
  }

  /** The entry that it began from has been replaced, so all that is on it is unsaved. */
  forgetStart() {
    this.savedKeys = "";
    this.start = JSON.stringify([[], [], "", [], []]);
  }

  get hasCards() {
    const { melded, held, typed, none } = this.now;
    return [melded, held, typed, none].some((things) => things.length > 0);
  }

  get blank() {
    return !this.hasCards && !/\d/.test(this.now.keys);
  }

  get points() {
    const points = pointsOf(this.now);
    return points === null ? null : this.now.typed.reduce((sum, t) => sum + addUp(t.keys), points);
  }

  reopen(turnByTurn) {
    this.typingIn = "";
    this.turnByTurn = turnByTurn;
    if (!this.changed) this.now.keys = this.savedKeys;
    const waitsForNumber = /[+−×]$/.test(this.now.keys);
    if (!this.now.keys) this.useKeys();
    this.now.selected = this.now.keys !== "" && !waitsForNumber && !this.hasCards && !turnByTurn;
    this.earlierKeys = this.now.keys.replace(/[+−×]$/, "");
    if (this.now.selected) this.now.keys = this.now.keys.replace(/\+$/, "");
    else this.#endNumber();
  }

  #endNumber() {
    if (/\d$/.test(this.now.keys)) this.now.keys += "+";
  }

  #step() {
    this.touched = true;
    this.steps.push(structuredClone(this.now));
    this.now.selected = false;
    this.typingIn = "";
  }

  get #keysWithTyped() {
    const { typed, keys } = this.now;
    const sums = ["melded", "held"].flatMap((side) => typed.filter((t) => t.side === side));
    const all = [...sums.map((sum) => sum.keys), keys];
    return all.reduce((first, next) => first + (next.startsWith("−") ? "" : "+") + next);
  }

  /** Cards and Add up work on typed sums as they show them: first on the tape. */
  useKeys() {
    this.now.keys = this.#keysWithTyped;
    this.now.typed = [];
  }

  tap(side, card) {
    this.useKeys();
    this.#step();
    this.now[side].push(card);
    this.now.none = this.now.none.filter((each) => each !== side);
    this.#endNumber();
  }

  remove(side, place) {
    this.useKeys();
    this.#step();
    this.now[side].splice(place, 1);
    this.#endNumber();
  }

  get amounts() {
    return this.#keysWithTyped.replace(/[+−×]$/, "").match(/[+−]?[\d×]+/g) ?? [];
  }

  removeAmount(place) {
    const rest = this.amounts.filter((_, at) => at !== place);
    this.useKeys();
    this.#step();
    this.now.keys = rest.join("").replace(/^\+/, "");
    this.#endNumber();
  }

  press(key) {
    this.useKeys();
    const { keys, selected } = this.now;
    const stem = keys.replace(/[+−×]$/, "");
    let after = selected ? key : keys + (this.#backAtEarlier ? "+" : "") + key;
    if (key === "backspace") after = keys.slice(0, -1);
    if ("+−×".includes(key)) after = stem || key === "−" ? stem + key : "";
    if (after === keys && !(selected && /\d/.test(key))) return;
    this.#step();
    this.now.keys = after;
    this.now.selected = this.#backAtEarlier && !this.hasCards && !this.turnByTurn;
  }

  get #backAtEarlier() {
    const { keys } = this.now;
    const withOperator = [..."+−×"].map((operator) => keys + operator);
    return (
      keys !== "" && keys === this.earlierKeys && withOperator.includes(this.steps.at(-1)?.keys)
    );
  }

  /** A further line in a box, which holds cards, a sum, or neither for "none". */
  type(side, { cards = [], keys = "" }) {
    const spell = `${side} ${this.now.none.includes(side) && (keys || cards.length) ? "over" : "on"}`;
    if (this.typingIn !== spell) this.#step();
    this.typingIn = spell;
    this.now.none = this.now.none.filter((each) => each !== side);
    this.now[side].push(...cards);
    if (keys) {
      this.now.typed.push({ side, keys: side === "held" ? `−${keys.replace("+", "−")}` : keys });
    } else if (!cards.length) this.now.none.push(side);
    this.#endNumber();
  }

  clear() {
    this.useKeys();
    if (!this.hasCards && !this.now.keys) return;
    this.#step();
    this.now = { melded: [], held: [], keys: "", typed: [], none: [], selected: false };
  }

  undo() {
    this.now = this.steps.pop() ?? this.now;
    this.typingIn = "";
  }
}
