// The questions about who went out, which are asked before an entry is saved.
import { formatPoints, listed, signed } from "../text.js";
import { joined, sidesOf, totalOf } from "./tape.js";
import { BLANK, hasCards } from "./value.js";

/** @import {Dialogs} from "./finishing.js" */
/** @import {Editor} from "./editor.js" */

/** @typedef {"as shown" | "whole score"} Meaning */

/**
 * The players who would have nothing left in hand, once this entry is saved.
 * @param {Editor} editor
 */
function emptyHanded({ hand, player, entry }) {
  return hand.players.filter((each) => (each === player ? entry : each.entry)?.emptyHanded);
}

/**
 * Asks whether the player went out, if that matters and their amounts do not show it.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>} Null if the player went back.
 */
export async function askWhatSumMeans(editor, dialogs) {
  const { entry, player, value, values, outMatters } = editor;
  if (editor.stillPlaying || entry.points === null || value.held.trim()) return "as shown";
  if (!sidesOf(value.sum).held) {
    const unsaid = outMatters && !entry.fields.net && !emptyHanded(editor).length;
    return unsaid ? askWhetherOut(editor, dialogs) : "as shown";
  }
  const newlyHolds = entry.heldPoints && !player.waiting && player.entry?.emptyHanded !== false;
  const changesEnding = newlyHolds && (outMatters || values.out_decides);
  return changesEnding ? askWhetherHeld(editor, dialogs) : "as shown";
}

/**
 * Asks whether the player went out. Yes adds −0 to the tape, which means nothing left in hand.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>}
 */
async function askWhetherOut(editor, { ask }) {
  const { player, values, value, entry } = editor;
  const points = formatPoints(entry.points ?? 0);
  const asking = ask(`Did ${player.seat.name} go out?`, [
    { label: "Yes", note: values.out_bonus ? `${points} + ${values.out_bonus} bonus` : "" },
    { label: "No", note: `${points} is the whole score` },
  ]);
  const answer = await editor.unlessChanged(asking);
  if (answer === null) return null;
  if (answer === 0) {
    editor.edit((draft) => draft.edit({ ...value, sum: joined(value.sum, "−0") }));
    return "as shown";
  }
  if (!hasCards(value)) return "whole score";
  if (!editor.continuesNet) return "as shown";
  // A saved net score may already include the bonus, so it stays a net score with the cards added.
  editor.edit((draft) => draft.edit({ ...BLANK, sum: points }));
  return "whole score";
}

/**
 * Asks whether a minus in a correction means cards left in hand, or only a lower score.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>}
 */
async function askWhetherHeld(editor, { ask }) {
  const { player, value, entry } = editor;
  const { name } = player.seat;
  const amount = totalOf(value.sum);
  const asNet = !hasCards(value) && (amount < 0 || Boolean(player.entry?.fields.net));
  const lowered = asNet ? `${signed(amount)} is the whole score` : `${name} melded ${entry.points}`;
  const answers = [{ label: "Yes", note: `${name} did not go out` }];
  if (asNet || amount >= 0) answers.push({ label: "No", note: lowered });
  const advice = answers.length === 1 ? "If not, go back and fix the melded cards." : undefined;
  const asking = ask(`Did ${name} have ${entry.heldPoints} left in hand?`, answers, advice);
  const answer = await editor.unlessChanged(asking);
  if (answer !== 1) return answer === null ? null : "as shown";
  if (asNet) return "whole score";
  const sum = player.entry?.emptyHanded ? `${amount}−0` : String(amount);
  editor.edit((draft) => draft.edit({ ...value, sum }));
  return "as shown";
}

/**
 * Whether this entry would newly end the hand with more than one player out.
 * @param {Editor} editor
 */
export function makesTwoOut(editor) {
  const { entry, player, others, stillPlaying, values } = editor;
  const ends = !stillPlaying && !others.some((other) => other.waiting);
  const known = !player.waiting && player.entry?.emptyHanded === entry.emptyHanded;
  return ends && !known && values.empty_hand_is_out && emptyHanded(editor).length > 1;
}

/**
 * Asks about two players being out. Resolves to true to save anyway, or may open one of their pads.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 */
export async function confirmTwoOut(editor, { ask }) {
  const out = emptyHanded(editor);
  const names = out.map((each) => each.seat.name);
  const asking = ask(
    "Were someone’s cards forgotten?",
    [...names.map((name) => ({ label: `Add ${name}’s cards` })), { label: "No, save it as it is" }],
    `${listed(names)} have nothing left in hand, but only one player can go out.`,
  );
  const answer = await editor.unlessChanged(asking);
  if (answer !== null && answer < out.length) editor.play.switchTo(out[answer].seat.id);
  return answer === out.length;
}
