// Pictures of cards, which match those that parts/cards.html renders on the server.
import { make } from "../dom.js";
import { nameOf, rankOf, suitOf, SUITS } from "./cards.js";
import { writeTerms } from "./tape.js";

/** @import {CardQuestion} from "./reader.js" */
/** @import {Term} from "./tape.js" */

const SPRITE = new URL("../../icons/sprite.svg", import.meta.url);
const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name */
function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  picture
    .appendChild(document.createElementNS(SVG, "use"))
    .setAttribute("href", `${SPRITE}#${name}`);
  return picture;
}

/** @param {string} face */
function colourOf(face) {
  if (face === "joker") return "joker";
  if (!suitOf(face)) return "";
  return "♥♦".includes(suitOf(face)) ? "red" : "black";
}

/**
 * A card's rank and suit.
 * @param {string} face
 */
export function pips(face) {
  if (face === "joker") return [icon("joker")];
  const rank = make("b", {}, rankOf(face));
  return suitOf(face) ? [rank, icon(SUITS[suitOf(face)])] : [rank];
}

/** @param {string} face */
export function cardPicture(face) {
  const card = make("span", { className: `card ${colourOf(face)}` }, ...pips(face));
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", nameOf(face));
  return card;
}

/**
 * @param {string} face
 * @param {string[]} tags
 */
export function cardButton(face, tags) {
  const card = make("button", { type: "button", className: `card ${colourOf(face)}` });
  if (tags.length) {
    card.classList.add("tagged");
    card.append(
      make("span", { className: "card-face" }, ...pips(face)),
      make("span", { className: "card-tag" }, tags.join(" "), icon("switch")),
    );
  } else {
    card.append(...pips(face));
  }
  return card;
}

/**
 * Returns the tags that show how a card was read: an ace's points, a wild card's rank, or ×2.
 * @param {CardQuestion[]} questions Those about that card.
 */
export function tagsOf(questions) {
  return questions.flatMap(({ kind, chosen, choices }) => {
    const choice = choices.find((each) => each.key === chosen);
    if (!choice) return "?";
    if (kind === "ace") return String(choice.points);
    if (kind === "wild") return choice.label.endsWith("ace") ? "A" : rankOf(choice.label);
    if (kind === "four") return chosen === "doubled" ? "×2" : "×1";
    return [];
  });
}

/**
 * Writes an amount with its sign, so that 5 points cannot be taken for the card.
 * @param {Term} amount
 */
export function amountText(amount) {
  return (amount.minus ? "" : "+") + writeTerms([amount]);
}

/**
 * Cards in their melds, with the points of each bracketed under it. Any left over lie loose.
 * @param {HTMLElement[]} cards
 * @param {{size: number, points: number | null}[]} melds
 */
export function inMelds(cards, melds) {
  const loose = [...cards];
  const groups = melds.map(({ size, points }) =>
    make(
      "div",
      {},
      make("div", { className: "meld" }, ...loose.splice(0, size)),
      make("span", { className: "subtotal" }, String(points ?? "?")),
    ),
  );
  if (loose.length) groups.push(make("div", {}, make("div", { className: "meld" }, ...loose)));
  return groups;
}

/**
 * Replaces a row of buttons, and keeps the keyboard's focus at the same position in it.
 * @param {HTMLElement} row
 * @param {Node[]} children
 */
export function replaceButtons(row, children) {
  const buttons = () => [...row.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  row.replaceChildren(...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/**
 * Makes a box's contents smaller if they no longer fit.
 * @param {HTMLElement} box
 */
export function fit(box) {
  box.classList.remove("crowded");
  box.classList.toggle("crowded", box.scrollHeight > box.clientHeight + 1);
}
