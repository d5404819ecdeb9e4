// Questions that one tap answers.
import { make } from "../dom.js";
import { FOUR, readPile } from "./cards.js";
import { cardPicture } from "./pictures.js";

/** @import {CardQuestion} from "./reader.js" */

const FEW = 4;

/**
 * Shows a question. Resolves to the index of the answer, or null if the player went back.
 * @param {string} question
 * @param {{label: string, note?: string}[]} answers
 * @param {Node | string} [detail]
 * @returns {Promise<number | null>}
 */
export function ask(question, answers, detail) {
  const dialog = make("dialog", { className: "asking" });
  const buttons = answers.map(({ label, note }, at) => {
    const small = note ? [" ", make("small", {}, note)] : [];
    return make("button", { className: "button main", value: String(at) }, label, ...small);
  });
  const many = answers.length > FEW;
  dialog.setAttribute("aria-label", question);
  dialog.append(
    make("h2", { tabIndex: -1, autofocus: true }, question),
    typeof detail === "string" ? make("p", {}, detail) : (detail ?? ""),
    make(
      "form",
      { method: "dialog" },
      make("div", { className: many ? "replies many" : "replies" }, ...buttons),
      make("button", { className: "button quiet" }, "Not yet"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : null);
    });
  });
}

/**
 * The melded cards with the answer marked in them, or null if the player went back.
 * @param {CardQuestion} question
 * @param {string} melded
 */
export async function askAboutCards(question, melded) {
  const cards = (readPile(melded) ?? []).map((card) => cardPicture(card.face));
  const aboutSet = ["four", "special"].includes(question.kind);
  const first = aboutSet ? question.index + 1 - FOUR : question.index;
  for (const card of cards.slice(first, question.index + 1)) card.classList.add("asked");
  const answers = question.choices.map(({ label, points }) => ({ label, note: `+${points}` }));
  const at = await ask(question.text, answers, make("div", { className: "meld" }, ...cards));
  return at === null ? null : question.choices[at].melded;
}
