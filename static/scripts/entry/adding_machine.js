// Renders the adding machine's tape, and listens to its keys. The keys themselves are in
// templates/parts/entry_screen.html, and tape.js says what each one does.
import { find, findAll, make } from "../dom.js";
import { formatPoints } from "../text.js";
import { askAboutCards } from "./dialogs.js";
import { nameOf } from "./cards.js";
import { cardButton, cardPicture, fit, replaceButtons, tagsOf } from "./pictures.js";
import { BACKSPACE, sidesOf, totalOf } from "./tape.js";
import { hasCards, SIDES } from "./value.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reader.js" */
/** @import {Editor} from "./editor.js" */

/** @type {Record<string, string>} */
const KEYBOARD = { "+": "+", "-": "−", "*": "×", x: "×", Backspace: BACKSPACE };

/**
 * Returns the adding machine's key for a press on a real keyboard, if it has one.
 * @param {KeyboardEvent} event
 */
export function machineKey({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  return /^\d$/.test(key) ? key : KEYBOARD[key];
}

/**
 * @param {HTMLElement} machine
 * @param {(key: string) => void} onKey
 */
export function listenToKeys(machine, onKey) {
  for (const key of findAll(".machine-keys [value]", machine)) {
    key.addEventListener("click", () => onKey(key.getAttribute("value") ?? ""));
  }
}

/**
 * @param {HTMLElement} machine
 * @param {Editor} editor
 */
export function renderTape(machine, editor) {
  const { draft, reading } = editor;
  const cards = find(".tape-cards", machine);
  cards.hidden = !hasCards(draft.value);
  replaceButtons(
    cards,
    SIDES.filter((side) => draft.value[side].trim()).map((side) =>
      pileOf(side, draft, reading, editor),
    ),
  );
  const sum = find(".sum", machine);
  sum.replaceChildren(...figuresOf(draft, reading));
  fit(sum);
  sum.scrollTop = sum.scrollHeight;
  find(".hint", machine).textContent = hintFor(draft, reading);
}

/**
 * @param {string} side
 * @param {Draft} draft
 * @param {Reading} reading
 * @param {Editor} editor
 */
function pileOf(side, draft, reading, editor) {
  const questions = side === "melded" ? reading.questions : [];
  const pictures = draft.cards(side)?.map(({ face }, index) => {
    const asked = questions.filter((question) => question.index === index);
    const tags = tagsOf(asked);
    if (!tags.length) return cardPicture(face);
    const button = cardButton(face, tags);
    button.onclick = async () => {
      const question = asked.find((each) => !each.chosen) ?? asked[0];
      const before = editor.reading;
      const melded = before.awaited ? null : await askAboutCards(question, before.melded ?? "");
      if (melded === null || editor.reading.melded !== before.melded) return;
      editor.edit((edited) => edited.edit({ melded }));
    };
    button.setAttribute("aria-label", [`Change ${nameOf(face)}`, ...tags].join(", "));
    return button;
  });
  const words = make("q", {}, draft.value[side].trim());
  const pile = make(
    "div",
    { className: `meld ${side}` },
    ...(pictures?.length ? pictures : [words]),
  );
  pile.setAttribute("role", "group");
  pile.setAttribute("aria-label", side === "held" ? "Left in hand" : "Melded");
  return pile;
}

/**
 * Returns the tape's contents: the cards' points, then the keyed sum, then the total of both.
 * @param {Draft} draft
 * @param {Reading} reading
 */
function figuresOf({ value, sumSelected }, { meldedPoints, heldPoints }) {
  if (!value.sum && !hasCards(value)) {
    return [make("p", {}, "Add up the piles, or enter the whole score.")];
  }
  const ofCards = [];
  if (value.melded.trim()) ofCards.push(String(meldedPoints ?? "cards"));
  if (value.held.trim()) ofCards.push(`−${heldPoints ?? "cards"}`);
  const sum = ofCards.length && !value.sum.startsWith("−") ? `+${value.sum}` : value.sum;
  const keyed = (sum.match(/[+−]?[\d×]+|[+−]/g) ?? []).map(figure);
  if (sumSelected) keyed.forEach((term) => term.classList.add("selected"));
  else keyed.at(-1)?.classList.add("latest");
  const known = meldedPoints !== null && heldPoints !== null;
  const total = known ? formatPoints(meldedPoints - heldPoints + totalOf(value.sum)) : "?";
  const answer = make("span", {}, "= ", make("b", {}, total));
  return [...ofCards.map(figure), ...keyed, answer].flatMap((each) => [each, " "]);
}

/** @param {string} term */
function figure(term) {
  const className = term.startsWith("−") ? "minus" : "";
  return make("span", { className }, term.replace(/[+−×]/g, " $& ").trim());
}

/**
 * @param {Draft} draft
 * @param {Reading} reading
 */
function hintFor({ value, sumSelected }, { questions }) {
  if (sumSelected) return "Type over this, or tap + or − to change it.";
  if (questions.some((question) => !question.chosen)) return "Tap the card marked ? to finish.";
  if (hasCards(value)) return "Numbers are added to these cards.";
  const { melded, held } = sidesOf(value.sum);
  if (held) return `Melded ${totalOf(melded)}, left in hand ${totalOf(held)}`;
  return "Three kings? 3 × 10";
}
