// Type: a box for each side, with the cards that were understood and any amounts under it.
import { find, findAll, make } from "../dom.js";
import { Draft } from "./draft.js";
import { amountText, cardPicture, inMelds } from "./pictures.js";

/** @import {Editor} from "./editor.js" */

/** @param {HTMLElement} typing */
function boxesIn(typing) {
  return /** @type {HTMLTextAreaElement[]} */ (findAll("textarea", typing));
}

/**
 * @param {HTMLElement} typing
 * @param {(change: (draft: Draft) => void) => void} edit
 */
export function listenToTyping(typing, edit) {
  for (const box of boxesIn(typing)) {
    box.addEventListener("input", () => {
      const { name, value } = box;
      edit((draft) => draft.type(name, value));
    });
  }
}

/**
 * @param {HTMLElement} typing
 * @param {Editor} editor
 */
export function renderTyping(typing, editor) {
  const { reading, ambiguousLine } = editor;
  const typed = editor.kept.draft.value;
  for (const box of boxesIn(typing)) {
    // Setting the same text would move the cursor.
    if (box.value !== typed[box.name]) box.value = typed[box.name];
  }
  const asks =
    ambiguousLine &&
    `Are these cards or points? You will be asked about “${ambiguousLine.line.trim()}”.`;
  if (!reading.awaited) find(".misread", typing).textContent = asks || editor.error;
  const counted = new Draft({ value: editor.value });
  counted.understand({ melded: reading.melded, held: reading.held });
  for (const pile of findAll("[data-understood]", typing)) {
    const side = pile.dataset.understood ?? "";
    const cards = (counted.cards(side) ?? []).map((card) => cardPicture(card.face));
    const amounts = counted
      .amounts(side)
      .map((amount) => make("span", { className: "card amount" }, amountText(amount)));
    pile.replaceChildren(...inMelds(cards, side === "melded" ? reading.melds : []), ...amounts);
  }
}
