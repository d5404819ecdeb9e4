// What happens between Next and the save: any question that the score depends on is asked.
import { signed } from "../text.js";
import { askWhatSumMeans, confirmTwoOut, makesTwoOut } from "./going_out.js";
import { finished, termsOf, totalOf, writeTerms } from "./tape.js";
import { figuresAsCards, typedPoints, withLineAsPoints, withLineReplaced } from "./value.js";

/** @import {Editor} from "./editor.js" */
/** @import {TypedPoints} from "./value.js" */

/** @typedef {typeof import("./dialogs.js")} Dialogs */

/**
 * Saves the entry and moves on, unless something must be corrected first.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 */
export async function finish(editor, dialogs) {
  if (!editor.needsSaving) return editor.moveOn();
  if (editor.isEmpty) {
    const { name } = editor.player.seat;
    return editor.showError(`Nothing is entered for ${name}. For no score, enter 0 under Add up.`);
  }
  if (!(await askWhetherAdded(editor, dialogs))) return;
  if (!(await settleCards(editor, dialogs))) return;
  const meaning = await askWhatSumMeans(editor, dialogs);
  if (!meaning) return;
  const twoOut = makesTwoOut(editor);
  if (twoOut && !(await confirmTwoOut(editor, dialogs))) return;
  editor.save({ asNet: meaning === "whole score", confirmed: twoOut });
  editor.moveOn();
}

/**
 * Asks whether typed points replace an earlier amount or add to it, since Type cannot edit amounts.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @returns {Promise<boolean>} False if the player went back.
 */
async function askWhetherAdded(editor, { ask }) {
  const { value, earlierSum } = editor.kept.draft;
  if (editor.turnByTurn || finished(value.sum) !== earlierSum) return true;
  const typed = typedPoints(value).flatMap(({ sum }) => termsOf(sum));
  const earlier = termsOf(earlierSum);
  const rivals = earlier.filter((term) => typed.some(({ minus }) => minus === term.minus));
  if (!rivals.length) return true;
  const [now, before] = [typed, rivals].map((terms) => totalOf(writeTerms(terms)));
  const asking = ask(
    `Does ${signed(now)} replace ${editor.player.seat.name}’s ${signed(before)}?`,
    [
      { label: "Replace it", note: signed(now) },
      { label: "Add to it", note: signed(before + now) },
    ],
  );
  const answer = await editor.unlessChanged(asking);
  const sum = writeTerms(earlier.filter((term) => !rivals.includes(term)));
  if (answer === 0) editor.edit((draft) => draft.edit({ ...value, sum }));
  return answer !== null;
}

/**
 * Asks each open question about the cards. Resolves to whether they can now be saved.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 */
async function settleCards(editor, dialogs) {
  for (;;) {
    const reading = await editor.unlessChanged(editor.settleReading());
    if (!reading) return false;
    const { error, ambiguousLine } = editor;
    if (error) {
      editor.showError(error);
      return false;
    }
    const open = reading.questions.find((question) => !question.chosen);
    let answering;
    if (ambiguousLine) answering = askWhetherPoints(editor, ambiguousLine, dialogs);
    else if (open) answering = answerOf(editor, dialogs.askAboutCards(open, reading.melded ?? ""));
    else return true;
    const value = await editor.unlessChanged(answering);
    if (!value) return false;
    editor.edit((draft) => draft.edit(value));
  }
}

/**
 * @param {Editor} editor
 * @param {Promise<string | null>} marked The melded cards, with the answer in them.
 */
async function answerOf(editor, marked) {
  const melded = await marked;
  return melded === null ? null : { ...editor.value, melded };
}

/**
 * The value with the typed line as the player meant it, or null if they went back.
 * @param {Editor} editor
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
