// Keeps a word, above all a name, from being broken across lines.
//
// The styles break a word only when its line has no room for it, as with a long name at large text.
// They cannot measure text, so this finds each such word and makes its text just small enough.

// Chinese, Japanese and Thai are left out, as a whole sentence of theirs can have no space.
const WORD = /(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{M}]){2,}/gu;
const SMALLEST = 10; // In pixels. A word that does not fit even then is left broken.
const STEP = 0.93;

/** @type {Animation[]} */
let shrunk = [];
let isDue = false;

export function keepWordsWhole() {
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(fitBeforePaint).observe(document.documentElement, changes);
  new ResizeObserver(fitBeforePaint).observe(document.body);
  fitBeforePaint();
}

function fitBeforePaint() {
  if (!isDue) requestAnimationFrame(fit);
  isDue = true;
}

function fit() {
  isDue = false;
  for (const size of shrunk) size.cancel();
  shrunk = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = /** @type {Text} */ (texts.currentNode);
    if (hasBrokenWord(text)) shrink(text);
  }
}

/** @param {Text} text */
function shrink(text) {
  const element = /** @type {HTMLElement} */ (text.parentElement);
  if (element.closest(".copyable")) return;
  let pixels = parseFloat(getComputedStyle(element).fontSize);
  // A held animation sets the size without touching the HTML, which the scoreboard stores and swaps.
  const size = element.animate(null, { fill: "forwards" });
  shrunk.push(size);
  while (hasBrokenWord(text)) {
    pixels *= STEP;
    if (pixels < SMALLEST) return size.cancel();
    /** @type {KeyframeEffect} */ (size.effect).setKeyframes({ fontSize: `${pixels}px` });
  }
}

/** @param {Text} text */
function hasBrokenWord(text) {
  const range = new Range();
  range.selectNodeContents(text);
  if (range.getClientRects().length < 2) return false; // Most text is on one line, or hidden.
  for (const { 0: word, index } of text.data.matchAll(WORD)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
    if (rest.some(({ top }) => top > first.top + first.height / 2)) return true;
  }
  return false;
}
