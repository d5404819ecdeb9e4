// Finds rulings by their words, with no server. It reads whatever rulings.html shows of each one,
// with the words that people ask for it in, and orders them by BM25. It never claims that one of
// them is the answer.
import { findAll } from "../dom.js";
import { Terms } from "./terms.js";

const HEADING_WEIGHT = 3;
const COMMON_WEIGHT = 0.6;
const SATURATION = 4; // Repeating a term helps less and less.
const LENGTH_EFFECT = 0.5; // A long ruling has many words by chance.
const CLOSE_TO_BEST = 0.5;

export class WordFilter {
  /** @param {HTMLElement} book The #book of rulings.html. */
  constructor(book) {
    this.terms = new Terms(JSON.parse(book.dataset.slang ?? ""));
    this.rulings = findAll("[data-ruling]", book).map((element) => this.#read(element));
    this.known = new Set(this.rulings.flatMap(({ counts }) => [...counts.keys()]));
    this.usualSize = this.rulings.reduce((sum, { size }) => sum + size, 0) / this.rulings.length;
  }

  /**
   * Returns the rulings that fit best. A house rule comes first if it has one of the question's
   * telling words, or most of its words.
   * @param {string} question
   */
  find(question) {
    const asked = [...new Set(this.terms.of(question))].map((term) => this.#lookUp(term));
    const scored = this.rulings.map(({ element, size, ours }, at) => {
      const shared = asked.filter(({ counts }) => counts[at]);
      const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * size) / this.usualSize);
      const score = shared.reduce(
        (sum, { counts, weight }) => sum + (weight * counts[at]) / (counts[at] + damping),
        0,
      );
      const inOurs = shared.filter(({ meant }) => meant.some((term) => ours.has(term)));
      const first = inOurs.some(({ common }) => !common) || inOurs.length > asked.length / 2;
      return { element, score, first };
    });
    const best = Math.max(...scored.map(({ score }) => score));
    return scored
      .filter(({ score, first }) => first || (score > 0 && score >= CLOSE_TO_BEST * best))
      .sort((one, other) => Number(other.first) - Number(one.first) || other.score - one.score)
      .map(({ element }) => element);
  }

  /**
   * Counts a term in each ruling. One that is in none may be half typed, so it matches beginnings.
   * @param {string} term
   */
  #lookUp(term) {
    const meant = this.known.has(term) ? [term] : [...this.known].filter((t) => t.startsWith(term));
    const counts = this.rulings.map((ruling) =>
      meant.reduce((sum, each) => sum + (ruling.counts.get(each) ?? 0), 0),
    );
    // A ruling that only mentions the term counts as a fraction of one that is about it.
    const having = counts.reduce((sum, count) => sum + count / (count + SATURATION), 0);
    const rarity = Math.log(1 + (counts.length - having + 0.5) / (having + 0.5));
    const common = this.terms.common.has(term);
    return { meant, counts, common, weight: common ? COMMON_WEIGHT * rarity : rarity };
  }

  /** @param {HTMLElement} element */
  #read(element) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    let size = 0;
    const count = (/** @type {string} */ text, /** @type {number} */ weight) => {
      for (const term of this.terms.of(text)) {
        counts.set(term, (counts.get(term) ?? 0) + weight);
        size += 1;
      }
    };
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement, textContent } = texts.currentNode;
      if (parentElement?.closest(".button, .pile, .tag")) continue;
      count(textContent ?? "", parentElement?.closest("h2, .subject") ? HEADING_WEIGHT : 1);
    }
    const ours = new Set(element.querySelector(".ours") ? counts.keys() : []);
    for (const [term, times] of Object.entries(JSON.parse(element.dataset.asked ?? "{}"))) {
      count(term, times);
    }
    return { element, counts, size, ours };
  }
}

/**
 * Returns copies of some rulings, to show as results.
 * @param {HTMLElement[]} rulings
 */
export function copiesOf(rulings) {
  return rulings.flatMap(({ children }) => [...children].map((child) => child.cloneNode(true)));
}

/** @param {HTMLElement[]} found */
export function sayHowMany({ length }) {
  if (!length) return "No ruling has those words. Try other words.";
  if (length === 1) return "One ruling may help.";
  return `${length} rulings may help. The closest come first.`;
}
