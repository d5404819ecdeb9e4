// The poker chips that stand for people.
import { make } from "./dom.js";
import { shortNames } from "./short_names.js";

/**
 * Returns a function that draws a player's poker chip, as parts/icons.html does.
 * @param {{name: string}[]} people Everyone at the table.
 */
export function chipsFor(people) {
  const short = shortNames(people.map(({ name }) => name));
  return (/** @type {{name: string, hue: string}} */ { name, hue }) => {
    const chip = make("span", { className: `chip ${hue}` });
    chip.setAttribute("aria-hidden", "true");
    labelChip(chip, short.get(name));
    return chip;
  };
}

/** @param {HTMLElement} chip */
export function labelChip(chip, short = "") {
  chip.dataset.short = short;
  chip.classList.toggle("long", [...short].length > 1);
}
