// The adding machine: its keys, and the tape that shows the sum.
import { find, findAll, make } from "../dom.js";
import { formatPoints, signed } from "../words.js";
import { fit } from "./pictures.js";
import { BACKSPACE, press, sidesOf, totalOf } from "./tape.js";

/** @import {Adding, Draft} from "./draft.js" */
/** @import {Reading} from "./reader.js" */

/** @type {Record<string, string>} */
const KEYBOARD = { "+": "+", "-": "−", "*": "×", x: "×", Backspace: BACKSPACE };

/**
 * The machine's key for a key of the keyboard, if it has one.
 * @param {KeyboardEvent} event
 */
export function machineKey({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  return /^\d$/.test(key) ? key : KEYBOARD[key];
}

/**
 * @param {Draft} draft
 * @param {string} key
 * @param {Adding} adding
 * @param {Reading} reading
 */
export function pressKey(draft, key, adding, reading) {
  const before = draft.tape(adding) || (key === "+" ? pointsOfCards(reading) : "");
  const after = press(before, key);
  if (after !== before) draft.setTape(after, adding);
}

/**
 * What a + goes on from, when cards were tapped first.
 * @param {Reading} reading
 */
function pointsOfCards({ meldedPoints, heldPoints }) {
  return `${meldedPoints || ""}${heldPoints ? `−${heldPoints}` : ""}`;
}

/**
 * @param {HTMLElement} machine
 * @param {(key: string) => void} onKey
 */
export function listenToKeys(machine, onKey) {
  for (const key of findAll(".machine-keys button", machine)) {
    key.addEventListener("click", () => onKey(key.getAttribute("value") ?? ""));
  }
}

/**
 * @param {HTMLElement} machine
 * @param {string} tape
 * @param {number | null} otherwise The points of cards that the tape would replace.
 */
export function drawTape(machine, tape, otherwise) {
  const sum = find(".sum", machine);
  sum.replaceChildren(...(tape ? tapeFigures(tape) : [make("p", {}, instruction(otherwise))]));
  fit(sum);
  sum.scrollTop = sum.scrollHeight;
  const { melded, held } = sidesOf(tape);
  const sides = held ? `Melded ${totalOf(melded)}, left in hand ${totalOf(held)}` : "";
  find(".sides", machine).textContent = sides;
}

/** @param {number | null} otherwise */
function instruction(otherwise) {
  if (otherwise === null) return "Add up the piles, or enter the whole score.";
  return `The cards make ${signed(otherwise)}. Tap + to add to that, or a number to replace it.`;
}

/** @param {string} tape */
function tapeFigures(tape) {
  const terms = (tape.match(/[+−]?[\d×]+|[+−]/g) ?? []).map((term) =>
    make(
      "span",
      { className: term.startsWith("−") ? "minus" : "" },
      term.replace(/[+−×]/g, " $& ").trim(),
    ),
  );
  terms.at(-1)?.classList.add("latest");
  const total = make("span", {}, "= ", make("b", {}, formatPoints(totalOf(tape))));
  return [...terms, total].flatMap((figure) => [figure, " "]);
}
