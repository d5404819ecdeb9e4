// Between Next and the save: everything that the score still hangs on is asked, one tap each.
import { signed } from "../text.js";
import { askWhatSumMeans, confirmTwoOut, makesTwoOut } from "./going_out.js";
import { finished, termsOf, totalOf, writeTerms } from "./tape.js";
import { figuresAsCards, typedPoints, withLineAsPoints, withLineReplaced } from "./value.js";

/** @import {Turn} from "./editor.js" */
/** @import {TypedPoints} from "./value.js" */

/** @typedef {typeof import("./dialogs.js")} Dialogs */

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
 * Type cannot edit an earlier amount, so points typed on its side may be meant to take its place.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<boolean>} False if the player went back.
 */
async function askWhetherAdded(turn, { ask }) {
  const { value, earlierSum } = turn.kept.draft;
  if (turn.byTurns || finished(value.sum) !== earlierSum) return true;
  const typed = typedPoints(value).flatMap(({ sum }) => termsOf(sum));
  const earlier = termsOf(earlierSum);
  const rivals = earlier.filter((term) => typed.some(({ minus }) => minus === term.minus));
  if (!rivals.length) return true;
  const [now, before] = [typed, rivals].map((terms) => totalOf(writeTerms(terms)));
  const asking = ask(`Does ${signed(now)} replace ${turn.player.seat.name}’s ${signed(before)}?`, [
    { label: "Replace it", note: signed(now) },
    { label: "Add to it", note: signed(before + now) },
  ]);
  const answer = await turn.unlessChanged(asking);
  const sum = writeTerms(earlier.filter((term) => !rivals.includes(term)));
  if (answer === 0) turn.edit((draft) => draft.edit({ ...value, sum }));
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
