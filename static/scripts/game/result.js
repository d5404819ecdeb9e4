// The totals after some unsent hands, and a plain win. Where the phone cannot be sure of what the
// server will say, it claims nothing.
/** @import { Hand, Seat, Snapshot, Totals } from "../types.js" */
import { isSettled, teamScore } from "./hand.js";

/**
 * @typedef {object} Result
 * @property {"playing" | "tied" | "over" | "unsure"} state
 * @property {Seat[]} winners Empty unless the phone has worked out the win.
 * @property {Totals} totals
 * @property {Map<Hand, Totals | null>} counted Each counted hand, with the totals after it if known.
 */

/**
 * Plays the hands on from known totals.
 * @param {Snapshot} snapshot
 * @param {Totals} before
 * @param {Hand[]} hands From the first that has an unsent entry, to the last that is dealt.
 * @returns {Result}
 */
export function replay(snapshot, before, hands) {
  /** @type {Result} */
  const result = { state: "playing", winners: [], totals: { ...before }, counted: new Map() };
  let isSure = true;
  for (const hand of hands) {
    isSure &&= hand.complete && isSettled(hand);
    if (!hand.complete) continue;
    for (const team in result.totals) result.totals[team] += teamScore(hand, Number(team));
    result.counted.set(hand, { ...result.totals });
    const ending = endingOf(hand, result.totals, snapshot);
    if (result.state === "unsure" || (ending !== "playing" && !isSure)) result.state = "unsure";
    else if (typeof ending === "string") result.state = ending;
    else {
      result.totals[ending[0].team] += snapshot.ending.leadBonus;
      return { ...result, state: "over", winners: ending };
    }
  }
  return result;
}

/**
 * Adds the difference that unsent entries make, where the game is too tangled to replay.
 * @param {Snapshot} snapshot
 * @param {{saved: Hand, now: Hand, afterWin: boolean}[]} hands
 * @returns {Result}
 */
export function addDifferences({ totals: saved, over, ending }, hands) {
  const totals = { ...saved };
  /** @type {Result["counted"]} */
  const counted = new Map();
  for (const hand of hands.filter(({ afterWin }) => !afterWin)) {
    if (hand.now.complete) counted.set(hand.now, null);
    for (const team of Object.keys(totals).map(Number)) {
      if (hand.now.complete) totals[team] += teamScore(hand.now, team);
      if (hand.saved.complete) totals[team] -= teamScore(hand.saved, team);
    }
  }
  const mayHaveEnded = [...counted.keys()].some((hand) => reachesEnd(hand, totals, ending));
  return { state: over || mayHaveEnded ? "unsure" : "playing", winners: [], totals, counted };
}

/**
 * @param {Hand} hand
 * @param {Totals} totals
 * @param {Snapshot["ending"]} ending
 */
function reachesEnd(hand, totals, { target, lastHand }) {
  if (target === null) return hand.number >= (lastHand ?? 0);
  return Math.max(...Object.values(totals)) >= target;
}

/**
 * Returns the winners, if this hand plainly ends the game.
 * @param {Hand} hand
 * @param {Totals} totals
 * @param {Snapshot} snapshot
 * @returns {Seat[] | "playing" | "tied" | "unsure"}
 */
function endingOf(hand, totals, { ending, seats }) {
  if (!reachesEnd(hand, totals, ending)) return "playing";
  const { target, finish } = ending;
  const best = Math.max(...Object.values(totals));
  let leaders = seats.filter(({ team }) => totals[team] === best);
  if (target !== null && finish !== "highest") {
    if (hand.out === null) return "unsure";
    const out = seats.find(({ id }) => id === hand.out);
    if (out && totals[out.team] >= target) leaders = seats.filter(({ team }) => team === out.team);
    else if (finish === "must-go-out") return "playing";
  }
  // Whether someone who has left or sat out can win is for the server to say.
  const isHere = (/** @type {Seat} */ seat) =>
    !seat.left && hand.players.some((player) => player.seat === seat);
  if (!leaders.every(isHere)) return "unsure";
  if (leaders.every(({ team }) => team === leaders[0].team)) return leaders;
  return target === null ? "unsure" : "tied";
}
