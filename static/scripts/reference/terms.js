// Turns a question or a ruling into terms that can be compared: stems, with table talk translated.

/**
 * The contents of scorekeeper/rulebook/slang.toml.
 * @typedef {{filler: string, common: string, terms: Record<string, string>}} Slang
 */

/** @type {Record<string, string>} */
const CARD_NAMES = { a: "ace", j: "jack", q: "queen", k: "king" };
// These are cards typed with no spaces, as in "KA2" or "Q". An "a" by itself is only a word.
const CARDS = /^(?!a$|\d+$)(10|[2-9ajqk])+$/;

export class Terms {
  /** @param {Slang} slang */
  constructor({ filler, common, terms }) {
    this.filler = new Set(stemsOf(filler));
    /** These terms say little about what a question is about. */
    this.common = new Set(stemsOf(common));
    /** @type {Map<string, string[]>} */
    this.phrases = new Map();
    for (const [term, phrases] of Object.entries(terms)) {
      for (const phrase of phrases.split(",")) {
        this.phrases.set(stemsOf(phrase).join(" "), stemsOf(term));
      }
    }
    this.longest = Math.max(...[...this.phrases.keys()].map((each) => each.split(" ").length));
  }

  /** @param {string} text */
  of(text) {
    const stems = stemsOf(text);
    const found = [];
    for (let at = 0; at < stems.length;) {
      const phrase = stems.slice(at, at + this.longest);
      while (phrase.length > 1 && !this.phrases.has(phrase.join(" "))) phrase.pop();
      found.push(...(this.phrases.get(phrase.join(" ")) ?? phrase));
      at += phrase.length;
    }
    return found.filter((term) => !this.filler.has(term));
  }
}

/** @param {string} text */
function stemsOf(text) {
  const plain = text.normalize("NFKD").replace(/['’\p{M}]/gu, "");
  const words = plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.flatMap(spelledOut).map(stem);
}

/** @param {string} word */
function spelledOut(word) {
  if (!CARDS.test(word)) return [word];
  return (word.match(/10|./g) ?? []).map((rank) => CARD_NAMES[rank] ?? rank);
}

/**
 * Drops common endings, so that "scores", "scored" and "scoring" all match "score".
 * @param {string} word
 */
function stem(word) {
  return word
    .replace(/^(\d+|.{2,}[^s])s$/, "$1")
    .replace(/^(.{3,})(ing|ed)$/, "$1")
    .replace(/^(.{3,})e$/, "$1")
    .replace(/^(.+[^aeiou])y$/, "$1i")
    .replace(/^(.{2,})([a-z])\2$/, "$1$2");
}
