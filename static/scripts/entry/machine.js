// The adding machine: its keys, and the tape that shows the sum.
import { find, findAll, make } from "../dom.js";
import { formatPoints, signed } from "../words.js";
import { fit } from "./pictures.js";
import { BACKSPACE, finished, press, sidesOf, totalOf } from "./tape.js";

/** @import {Turn} from "./turn.js" */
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
 * As on a calculator, an operator goes on from what is there, and a digit after a result begins anew.
 * @param {Turn} turn
 * @param {string} key
 * @param {Reading} reading
 */
export function pressKey({ draft, adding, touched }, key, reading) {
  let before = draft.tape(adding);
  if (!before && "+−".includes(key)) before = pointsOfCards(reading);
  const showsSaved = !touched && draft.keyed === null && before === finished(before);
  const after = press(showsSaved && /\d/.test(key) ? "" : before, key);
  if (after !== before || (showsSaved && after)) draft.setTape(after, adding);
}

/**
 * What an operator goes on from, when cards were tapped first.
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
  return `The cards make ${signed(otherwise)}. Go on with + or −. A number replaces them.`;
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
