// Between Next and the save: everything that the score still hangs on is asked, one tap each.
import { formatPoints, listed, signed } from "../words.js";
import { joined, sidesOf, totalOf } from "./tape.js";
import { figuresAsCards, hasCards, withLineAsPoints, withLineReplaced } from "./value.js";

/** @import {Turn} from "./turn.js" */
/** @import {TypedPoints} from "./value.js" */

/** @typedef {typeof import("./asking.js")} Dialogs */
/** @typedef {"two sides" | "whole score"} Meaning */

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
  if (!(await settleCards(turn, dialogs))) return;
  const meaning = await askWhatSumMeans(turn, dialogs);
  if (!meaning) return;
  const twoOut = makesTwoOut(turn);
  if (twoOut && !(await confirmTwoOut(turn, dialogs))) return;
  turn.save({ asNet: meaning === "whole score", confirmed: twoOut });
  turn.moveOn();
}

/**
 * What was awaited, or null if the pad closed or changed meanwhile. Cards that are tapped while a
 * slow server is awaited may be meant for the next player, and must not be saved for this one.
 * @template Result
 * @param {Turn} turn
 * @param {Promise<Result>} promise
 */
async function unlessChanged(turn, promise) {
  const state = () => JSON.stringify([turn.value, turn.stillPlaying, turn.hand.rules]);
  const before = state();
  const result = await promise;
  if (!turn.isOpen) return null;
  if (state() === before) return result;
  turn.complain(`${turn.player.seat.name}’s entry changed before it was saved. Check it first.`);
  return null;
}

/**
 * Whether the cards can now be saved.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 */
async function settleCards(turn, dialogs) {
  for (;;) {
    const reading = await unlessChanged(turn, turn.settleReading());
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
    const value = await unlessChanged(turn, answering);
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

/**
 * The players who would have nothing left in hand, once this entry is saved.
 * @param {Turn} turn
 */
function emptyHanded({ hand, player, entry }) {
  return hand.players.filter((each) => (each === player ? entry : each.entry)?.emptyHanded);
}

/**
 * Where it matters who went out, a sum with no cards may leave that open.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>} Null if the player went back.
 */
async function askWhatSumMeans(turn, dialogs) {
  const { entry, player, value, values, outMatters } = turn;
  if (hasCards(value) || turn.stillPlaying) return "two sides";
  if (!sidesOf(value.sum).held) {
    return outMatters && !emptyHanded(turn).length ? askWhetherOut(turn, dialogs) : "two sides";
  }
  const newlyHolds = entry.heldPoints && !player.waiting && player.entry?.emptyHanded !== false;
  const mayLowerScore = newlyHolds && (outMatters || values.out_decides);
  return mayLowerScore ? askWhetherHeld(turn, dialogs) : "two sides";
}

/**
 * Whether this entry would newly end the hand with more than one player out.
 * @param {Turn} turn
 */
function makesTwoOut(turn) {
  const { entry, player, others, stillPlaying, values } = turn;
  const ends = !stillPlaying && !others.some((other) => other.waiting);
  const known = !player.waiting && player.entry?.emptyHanded === entry.emptyHanded;
  return ends && !known && values.empty_hand_is_out && emptyHanded(turn).length > 1;
}

/**
 * Going out is written on the tape as −0: nothing left in hand.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>}
 */
async function askWhetherOut(turn, { ask }) {
  const { player, values, value } = turn;
  const points = formatPoints(totalOf(value.sum));
  const asking = ask(`Did ${player.seat.name} go out?`, [
    { label: "Yes", note: values.out_bonus ? `${points} + ${values.out_bonus} bonus` : "" },
    { label: "No", note: `${points} is the whole score` },
  ]);
  const answer = await unlessChanged(turn, asking);
  if (answer !== 0) return answer === null ? null : "whole score";
  turn.edit((draft) => draft.edit({ ...value, sum: joined(value.sum, "−0") }));
  return "two sides";
}

/**
 * In a correction, a minus may only be meant to lower the score.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>}
 */
async function askWhetherHeld(turn, { ask }) {
  const { player, value, entry } = turn;
  const { name } = player.seat;
  const total = totalOf(value.sum);
  const staysOut = player.entry?.emptyHanded && total >= 0;
  const otherwise = staysOut
    ? `${name} went out with ${total}`
    : `${signed(total)} is the whole score`;
  const asking = ask(`Did ${name} have ${entry.heldPoints} left in hand?`, [
    { label: "Yes", note: `${name} did not go out` },
    { label: "No", note: otherwise },
  ]);
  const answer = await unlessChanged(turn, asking);
  if (answer !== 1) return answer === null ? null : "two sides";
  if (!staysOut) return "whole score";
  turn.edit((draft) => draft.edit({ ...value, sum: `${total}−0` }));
  return "two sides";
}

/**
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 */
async function confirmTwoOut(turn, { ask }) {
  const out = emptyHanded(turn);
  const names = out.map((each) => each.seat.name);
  const asking = ask(
    "Were someone’s cards forgotten?",
    [...names.map((name) => ({ label: `Add ${name}’s` })), { label: "No, save it as it is" }],
    `${listed(names)} have nothing left in hand, but only one player can go out.`,
  );
  const answer = await unlessChanged(turn, asking);
  if (answer !== null && answer < out.length) turn.play.turnTo(out[answer].seat.id);
  return answer === out.length;
}
