// The questions about who went out, which are asked before an entry is saved.
import { formatPoints, listed, signed } from "../text.js";
import { joined, sidesOf, totalOf } from "./tape.js";
import { BLANK, hasCards } from "./value.js";

/** @import {Dialogs} from "./finishing.js" */
/** @import {Turn} from "./editor.js" */

/** @typedef {"as shown" | "whole score"} Meaning */

/**
 * The players who would have nothing left in hand, once this entry is saved.
 * @param {Turn} turn
 */
function emptyHanded({ hand, player, entry }) {
  return hand.players.filter((each) => (each === player ? entry : each.entry)?.emptyHanded);
}

/**
 * Where it matters who went out, amounts may leave that open. Cards in hand never do.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>} Null if the player went back.
 */
export async function askWhatSumMeans(turn, dialogs) {
  const { entry, player, value, values, outMatters } = turn;
  if (turn.stillPlaying || entry.points === null || value.held.trim()) return "as shown";
  if (!sidesOf(value.sum).held) {
    const unsaid = outMatters && !entry.fields.net && !emptyHanded(turn).length;
    return unsaid ? askWhetherOut(turn, dialogs) : "as shown";
  }
  const newlyHolds = entry.heldPoints && !player.waiting && player.entry?.emptyHanded !== false;
  const changesEnding = newlyHolds && (outMatters || values.out_decides);
  return changesEnding ? askWhetherHeld(turn, dialogs) : "as shown";
}

/**
 * Going out is written on the tape as −0: nothing left in hand.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 * @returns {Promise<Meaning | null>}
 */
async function askWhetherOut(turn, { ask }) {
  const { player, values, value, entry } = turn;
  const points = formatPoints(entry.points ?? 0);
  const asking = ask(`Did ${player.seat.name} go out?`, [
    { label: "Yes", note: values.out_bonus ? `${points} + ${values.out_bonus} bonus` : "" },
    { label: "No", note: `${points} is the whole score` },
  ]);
  const answer = await turn.unlessChanged(asking);
  if (answer === null) return null;
  if (answer === 0) {
    turn.edit((draft) => draft.edit({ ...value, sum: joined(value.sum, "−0") }));
    return "as shown";
  }
  if (!hasCards(value)) return "whole score";
  if (!turn.continuesNet) return "as shown";
  // A saved net score may have the bonus in it, so it stays one, with the cards' points added.
  turn.edit((draft) => draft.edit({ ...BLANK, sum: points }));
  return "whole score";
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
  const amount = totalOf(value.sum);
  const asNet = !hasCards(value) && (amount < 0 || Boolean(player.entry?.fields.net));
  const lowered = asNet ? `${signed(amount)} is the whole score` : `${name} melded ${entry.points}`;
  const answers = [{ label: "Yes", note: `${name} did not go out` }];
  if (asNet || amount >= 0) answers.push({ label: "No", note: lowered });
  const advice = answers.length === 1 ? "If not, go back and correct the melded cards." : undefined;
  const asking = ask(`Did ${name} have ${entry.heldPoints} left in hand?`, answers, advice);
  const answer = await turn.unlessChanged(asking);
  if (answer !== 1) return answer === null ? null : "as shown";
  if (asNet) return "whole score";
  const sum = player.entry?.emptyHanded ? `${amount}−0` : String(amount);
  turn.edit((draft) => draft.edit({ ...value, sum }));
  return "as shown";
}

/**
 * Whether this entry would newly end the hand with more than one player out.
 * @param {Turn} turn
 */
export function makesTwoOut(turn) {
  const { entry, player, others, stillPlaying, values } = turn;
  const ends = !stillPlaying && !others.some((other) => other.waiting);
  const known = !player.waiting && player.entry?.emptyHanded === entry.emptyHanded;
  return ends && !known && values.empty_hand_is_out && emptyHanded(turn).length > 1;
}

/**
 * Whether to save it all the same. Otherwise this may open the pad of a player to correct.
 * @param {Turn} turn
 * @param {Dialogs} dialogs
 */
export async function confirmTwoOut(turn, { ask }) {
  const out = emptyHanded(turn);
  const names = out.map((each) => each.seat.name);
  const asking = ask(
    "Were someone’s cards forgotten?",
    [...names.map((name) => ({ label: `Add ${name}’s` })), { label: "No, save it as it is" }],
    `${listed(names)} have nothing left in hand, but only one player can go out.`,
  );
  const answer = await turn.unlessChanged(asking);
  if (answer !== null && answer < out.length) turn.play.turnTo(out[answer].seat.id);
  return answer === out.length;
}
