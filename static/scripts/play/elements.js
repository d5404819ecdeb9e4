// The small pieces that the phone's own totals and score sheet share.
/** @import { Hand, Seat } from "../types.js" */
import { make } from "../dom.js";

const LETTERS_ACROSS = 28; // This follows web/display/tiles.py.

/**
 * The address of a hand's plain form. The scoreboard opens its pad instead of going there.
 * @param {Hand} hand
 * @param {"edit" | "totals"} form
 */
export const formUrl = (hand, form) =>
  `${location.pathname}/hands/${hand.number}/${form}?hand_id=${hand.id}`;

/**
 * Whether names fit at the head of equal columns on the narrowest phone.
 * @param {Seat[][]} teams
 */
export function fitSideBySide(teams) {
  const names = teams.flat().map(({ name }) => name);
  const room = Math.floor(LETTERS_ACROSS / teams.length);
  const fits = (/** @type {string} */ name) =>
    name.length <= 2 * room && name.split(" ").every((word) => word.length <= room);
  return teams.length <= 4 && names.every(fits);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @param {number} value
 */
export function points(tag, text, value) {
  return make(tag, { className: value < 0 ? "minus" : "" }, text);
}

/**
 * @param {string} label
 * @param {string} name The data attribute by which its handler finds it.
 * @param {string} [className]
 */
export function button(label, name, className = "button") {
  const element = make("button", { type: "button", className }, label);
  element.dataset[name] = "";
  return element;
}
