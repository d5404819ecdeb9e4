// The adding machine's tape: a sum such as 45+3×10−20, built one key at a time.

/** @typedef {{minus: boolean, factors: number[]}} Term One product in the sum, such as 3×10. */

export const BACKSPACE = "backspace";
// The server has these two limits too, in rummy/text.py and rummy/entry/sums.py.
const MAX_TOTAL = 9999;
const MAX_SUM = 200;
const OPERATORS = "+−×";
const NUMBER = `\\d{1,${String(MAX_TOTAL).length}}`;
const SUM = new RegExp(`^[+−]?${NUMBER}([${OPERATORS}]${NUMBER})*$`);

/**
 * Returns the tape after a digit, an operator or BACKSPACE. A key that cannot follow is ignored.
 * @param {string} tape
 * @param {string} key
 */
export function press(tape, key) {
  if (key === BACKSPACE) return tape.slice(0, -1);
  if (tape.length >= MAX_SUM) return tape;
  if (OPERATORS.includes(key)) {
    const before = finished(tape);
    return before || key === "−" ? before + key : before;
  }
  const [number] = tape.match(/\d*$/) ?? [""];
  if (number === "0") return tape.slice(0, -1) + key;
  return Number(number + key) > MAX_TOTAL ? tape : tape + key;
}

/**
 * The sum without an operator that is still waiting for its number.
 * @param {string} tape
 */
export function finished(tape) {
  return tape.replace(/[+−×]$/, "");
}

/**
 * The sum with its last number ended, so that the next digit begins another.
 * @param {string} tape
 */
export function closed(tape) {
  return /\d$/.test(tape) ? `${tape}+` : tape;
}

/**
 * One sum after another.
 * @param {string} first
 * @param {string} second
 */
export function joined(first, second) {
  return finished(first) + (second.startsWith("−") ? "" : "+") + second;
}

/**
 * Reads a typed or saved sum as a tape, or returns null. An answer after = must be right.
 * @param {string} text
 */
export function readSum(text) {
  const [tape, answer, ...more] = text
    .toLowerCase()
    .replaceAll("plus", "+")
    .replace(/minus|[-‐‑‒–—]/g, "−")
    .replace(/times|[x*]/g, "×")
    .replace(/\s*([+−×=])\s*/g, "$1")
    .trim()
    .split("=");
  if (!SUM.test(tape) || more.length || tape.length > MAX_SUM) return null;
  const right = !answer || answer.replace("−", "-") === String(totalOf(tape));
  return right ? writeTerms(termsOf(tape)) : null;
}

/**
 * @param {string} tape
 * @returns {Term[]}
 */
export function termsOf(tape) {
  return [...finished(tape).matchAll(/([+−]?)([\d×]+)/g)].map(([, sign, product]) => ({
    minus: sign === "−",
    factors: product.split("×").map(Number),
  }));
}

/** @param {Term[]} terms */
export function writeTerms(terms) {
  const written = terms.map((term) => (term.minus ? "−" : "+") + term.factors.join("×"));
  return written.join("").replace(/^\+/, "");
}

/** @param {Term[]} terms */
export function negated(terms) {
  return terms.map((term) => ({ ...term, minus: !term.minus }));
}

/** @param {string} tape */
export function totalOf(tape) {
  let total = 0;
  for (const { minus, factors } of termsOf(tape)) {
    const product = factors.reduce((one, other) => one * other);
    total += minus ? -product : product;
  }
  return total;
}

/**
 * What the tape adds and what it takes away, each as a sum of its own.
 * @param {string} tape
 * @returns {Record<string, string>}
 */
export function sidesOf(tape) {
  const terms = termsOf(tape);
  return {
    melded: writeTerms(terms.filter((term) => !term.minus)),
    held: writeTerms(negated(terms.filter((term) => term.minus))),
  };
}

/**
 * Why this sum cannot be saved, or "" if it can.
 * @param {string} tape
 */
export function errorIn(tape) {
  if (finished(tape).length > MAX_SUM) return `A sum can have ${MAX_SUM} characters.`;
  if (Object.values(sidesOf(tape)).every((side) => totalOf(side) <= MAX_TOTAL)) return "";
  return `That is too big: the most is ${MAX_TOTAL.toLocaleString("en")}.`;
}
