// Between Next and the save: everything that the score still hangs on is asked, one tap each.
import { signed } from "../words.js";
import { askWhatSumMeans, confirmTwoOut, makesTwoOut } from "./going_out.js";
import { finished, totalOf } from "./tape.js";
import {
  figuresAsCards,
  hasCards,
  typedPoints,
  withLineAsPoints,
  withLineReplaced,
} from "./value.js";

/** @import {Turn} from "./turn.js" */
/** @import {TypedPoints} from "./value.js" */

/** @typedef {typeof import("./asking.js")} Dialogs */

/**
 * Saves the entry and moves on, unless something must be corrected first.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 */
export async function finish(turn, dialogs) {
  if (!turn.needsSaving) return turn.moveOn();
  if (turn.isEmpty) {
    const { name } = turn.player.seat;
    return turn.complain(`Nothing is entered for ${name}. For no score, enter 0 under Add up.`);
  }
  if (!(await askWhetherAdded(turn, dialogs))) return;
  if (!(await settleCards(turn, dialogs))) return;
  const meaning = await askWhatSumMeans(turn, dialogs);
  if (!meaning) return;
  const twoOut = makesTwoOut(turn);
  if (twoOut && !(await confirmTwoOut(turn, dialogs))) return;
  turn.save({ asNet: meaning === "whole score", confirmed: twoOut });
  turn.moveOn();
}

/**
 * Type cannot edit a saved sum, so a number typed beside one may be meant to take its place.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<boolean>} False if the player went back.
 */
async function askWhetherAdded(turn, { ask }) {
  const { value, start } = turn.kept.draft;
  const keepsSaved = start.sum !== "" && !hasCards(start) && finished(value.sum) === start.sum;
  if (!keepsSaved || turn.byTurns || !typedPoints(value).length) return true;
  const question = `Does this replace ${turn.player.seat.name}’s ${signed(totalOf(start.sum))}?`;
  const asking = ask(question, [{ label: "Replace it" }, { label: "Add to it" }]);
  const answer = await turn.unlessChanged(asking);
  if (answer === 0) turn.edit((draft) => draft.edit({ ...value, sum: "" }));
  return answer !== null;
}

/**
 * Whether the cards can now be saved.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 */
async function settleCards(turn, dialogs) {
  for (;;) {
    const reading = await turn.unlessChanged(turn.settleReading());
    if (!reading) return false;
    const { fault, ambiguousLine } = turn;
    if (fault) {
      turn.complain(fault);
      return false;
    }
    const open = reading.questions.find((question) => !question.chosen);
    let answering;
    if (ambiguousLine) answering = askWhetherPoints(turn, ambiguousLine, dialogs);
    else if (open) answering = answerOf(turn, dialogs.askAboutCards(open, reading.melded ?? ""));
    else return true;
    const value = await turn.unlessChanged(answering);
    if (!value) return false;
    turn.edit((draft) => draft.edit(value));
  }
}

/**
 * @param {Turn} turn
 * @param {Promise<string | null>} marked The melded cards, with the answer in them.
 */
async function answerOf(turn, marked) {
  const melded = await marked;
  return melded === null ? null : { ...turn.value, melded };
}

/**
 * The value with the typed line as the player meant it, or null if they went back.
 * @param {Turn} turn
 * @param {TypedPoints} typed
 * @param {Dialogs} dialogs
 */
async function askWhetherPoints({ value }, typed, { ask }) {
  const cards = figuresAsCards(typed.line);
  const answers = [{ label: "Points", note: signed(totalOf(typed.sum)) }];
  if (cards) answers.push({ label: "Cards", note: cards });
  const answer = await ask(`Is “${typed.line.trim()}” points${cards ? " or cards" : ""}?`, answers);
  if (answer === null) return null;
  return answer && cards ? withLineReplaced(value, typed, cards) : withLineAsPoints(value, typed);
}
