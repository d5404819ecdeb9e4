// Type: plain fields, with the cards that were understood under each side.
import { find, findAll } from "../dom.js";
import { readPile } from "./cards.js";
import { cardPicture, inMelds } from "./pictures.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reader.js" */

/** @param {HTMLElement} typing */
function fieldsIn(typing) {
  return /** @type {HTMLInputElement[]} */ (findAll("textarea, input", typing));
}

/**
 * @param {HTMLElement} typing
 * @param {(change: (draft: Draft) => void) => void} update
 */
export function listenToTyping(typing, update) {
  for (const field of fieldsIn(typing)) {
    field.addEventListener("input", () => update((draft) => draft.type(field.name, field.value)));
  }
}

/**
 * @param {HTMLElement} typing
 * @param {Draft} draft
 * @param {Reading} reading
 */
export function drawTyping(typing, draft, reading) {
  for (const field of fieldsIn(typing)) {
    // Setting the same text would move the cursor.
    if (field.value !== draft.fields[field.name]) field.value = draft.fields[field.name];
  }
  if (reading.awaited) return;
  find(".misread", typing).textContent = reading.fault;
  for (const pile of findAll("[data-understood]", typing)) {
    const melded = pile.dataset.understood === "melded";
    const cards = readPile((melded ? reading.melded : reading.held) ?? "") ?? [];
    const pictures = cards.map((card) => cardPicture(card.face));
    pile.replaceChildren(...inMelds(pictures, melded ? reading.melds : []));
  }
}
