// Between Next and the save: everything that the score still hangs on is asked, one tap each.
import { make } from "../dom.js";
import { formatPoints, listed } from "../words.js";
import { ask, askAboutCards } from "./asking.js";
import { isBlank } from "./draft.js";
import { finished, totalOf } from "./tape.js";

/** @import {Reading} from "./reader.js" */
/** @import {Turn, Way} from "./turn.js" */

/**
 * @typedef {object} Finishing
 * @property {Turn} turn
 * @property {Way} way
 * @property {() => Promise<Reading>} read Keeps and draws the draft, and gives its reading.
 * @property {(sentence: string) => void} complain
 */

/**
 * Whether the entry was saved.
 * @param {Finishing} finishing
 */
export async function finish({ turn, way, read, complain }) {
  let reading = await read();
  const fault = isBlank(turn.draft.fields) ? blank(turn) : reading.fault;
  if (fault) {
    complain(fault);
    return false;
  }
  for (let open = firstOpen(reading); open; open = firstOpen(reading)) {
    const melded = await askAboutCards(open, reading.melded ?? "");
    if (melded === null) return false;
    turn.draft.edit({ melded });
    reading = await read();
  }
  if (turn.sumReplacedByCards && reading.meldedPoints !== null) {
    if (!(await askWhetherAdded(turn, reading.meldedPoints))) return false;
    reading = await read();
  }
  if (way === "sums" && turn.mayBeOut(reading)) {
    if (!(await askWhetherOut(turn, reading))) return false;
    reading = await read();
  }
  const twoOut = turn.makesTwoOut(reading);
  if (twoOut && !(await confirmTwoOut(turn, reading))) return false;
  turn.save(reading, twoOut);
  return true;
}

/** @param {Turn} turn */
function blank({ player }) {
  return `Nothing is entered for ${player.seat.name}. For no score, enter 0 under Add up.`;
}

/** @param {Reading} reading */
function firstOpen({ questions }) {
  return questions.find((question) => !question.chosen);
}

/**
 * An entry has cards or a sum, so cards that add to a sum join it as their points.
 * @param {Turn} turn
 * @param {number} points
 */
async function askWhetherAdded({ player, draft, sumReplacedByCards: sum }, points) {
  const earlier = totalOf(sum);
  const answer = await ask(`Do these cards add to ${player.seat.name}’s ${earlier} so far?`, [
    { label: "Add them", note: `${earlier} + ${points} = ${earlier + points}` },
    { label: "They replace it", note: `${points} in all` },
  ]);
  if (answer === 0) draft.edit({ melded: "", melded_total: `${sum}+${points}` });
  return answer !== null;
}

/**
 * Going out is written on the tape as −0: nothing left in hand.
 * @param {Turn} turn
 * @param {Reading} reading
 */
async function askWhetherOut({ player, values, draft, adding }, reading) {
  const points = formatPoints(reading.points ?? 0);
  const answer = await ask(`Did ${player.seat.name} go out?`, [
    { label: "Yes", note: values.out_bonus ? `${points} + ${values.out_bonus} bonus` : "" },
    { label: "No", note: `${points} is the whole score` },
  ]);
  if (answer === 0) draft.setTape(`${finished(draft.tape(adding))}−0`, adding);
  return answer !== null;
}

/**
 * @param {Turn} turn
 * @param {Reading} reading
 */
async function confirmTwoOut(turn, reading) {
  const { hand, player, othersOut } = turn;
  const out = hand.players.filter((each) =>
    each === player ? turn.isOut(reading) : othersOut.includes(each),
  );
  const names = out.map((each) => each.seat.name);
  const answer = await ask(
    "Were someone’s cards forgotten?",
    [...names.map((name) => ({ label: `Add ${name}’s` })), { label: "No, save it as it is" }],
    make("p", {}, `${listed(names)} have nothing left in hand, but only one player can go out.`),
  );
  if (answer !== null && answer < out.length) turn.play.turnTo(out[answer].seat.id);
  return answer === out.length;
}
