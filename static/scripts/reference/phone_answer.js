// Draws the phone's own score as parts/calculator_answer.html draws the server's.
import { make } from "../dom.js";
import { signed } from "../text.js";

/** @import {CardQuestion} from "../entry/reader.js" */
/** @import {PhoneScore} from "./phone_score.js" */

const NOTHING_YET = "Enter some cards to see their score. Nothing is saved.";
const ON_PHONE =
  "There is no connection, so this phone added it up with the card values it had last.";

/**
 * @param {PhoneScore} result
 * @param {(melded: string) => void} answer Is given the melded cards with a question answered.
 */
export function phoneAnswer({ problem, question, score }, answer) {
  let content = make("p", { className: "muted centre" }, NOTHING_YET);
  if (problem) content = make("p", { className: "panel notice" }, problem);
  else if (question) content = questionPanel(question, answer);
  else if (score) content = scorePanel(score);
  return make("div", { className: "on-phone" }, content);
}

/**
 * @param {CardQuestion} question
 * @param {(melded: string) => void} answer
 */
function questionPanel({ text, choices }, answer) {
  const buttons = choices.map(({ label, points, melded }) => {
    const onclick = () => answer(melded);
    return make("button", { type: "button", className: "button", onclick }, `${label}: ${points}`);
  });
  const row = make("p", { className: "buttons" }, ...buttons);
  return make("div", { className: "panel notice" }, make("h2", {}, text), row);
}

/** @param {NonNullable<PhoneScore["score"]>} score */
function scorePanel({ melded, held, bonus, points }) {
  const working = `${melded} − ${held}${bonus ? ` + ${bonus}` : ""} = `;
  const outcome = make(
    "p",
    { className: "outcome between" },
    make("span", { className: "working" }, working),
    make("b", { className: points < 0 ? "figure minus" : "figure" }, signed(points)),
  );
  const note = bonus ? `That includes ${bonus} for going out. ${ON_PHONE}` : ON_PHONE;
  return make("div", { className: "panel" }, outcome, make("p", { className: "muted" }, note));
}
