// What surrounds all three ways of entering: whose turn it is, the live line, and the next step.
import { find, make } from "../dom.js";
import { formatPoints, signed } from "../words.js";
import { isBlank } from "./draft.js";
import { redraw } from "./pictures.js";

/** @import {Player, Seat} from "../types.js" */
/** @import {Reading} from "./reader.js" */
/** @import {Turn, Way} from "./turn.js" */

// In characters. A name is shown whole or not at all, as half of one tells nobody apart.
const FITS_TITLE = 11;
const FITS_BUTTON = 5;
const FITS_UNDER_CHIP = 4;
const MANY_PLAYERS = 6;

/** @param {Seat} seat */
function chip({ hue, name }) {
  const picture = make("span", { className: `chip ${hue}` });
  picture.dataset.initial = [...name][0].toUpperCase();
  picture.setAttribute("aria-hidden", "true");
  return picture;
}

/**
 * @param {HTMLElement} header
 * @param {Turn} turn
 * @param {Way} way
 */
export function drawWhoseTurn(header, turn, way) {
  const { hand, player, play } = turn;
  const { name, hue } = player.seat;
  header.className = `turn ${hue}`;
  const title = find("h1", header);
  title.replaceChildren(make("bdi", {}, name), way === "sums" ? "’s points" : "’s cards");
  title.classList.toggle("long", name.length > FITS_TITLE);
  const place = `player ${hand.players.indexOf(player) + 1} of ${hand.players.length}`;
  find("p", header).textContent = `Hand ${hand.number} · ${hand.complete ? "correcting" : place}`;

  const buttons = hand.players.map((each) => {
    const state = each === player ? "now" : stateOf(each, turn);
    const label = state || (each.seat.name.length > FITS_UNDER_CHIP ? "–" : each.seat.name);
    const onclick = () => play.turnTo(each.seat.id);
    const button = make("button", { type: "button", onclick }, chip(each.seat));
    button.append(make("small", {}, label));
    button.setAttribute("aria-label", `${each.seat.name} ${state}`.trim());
    if (each === player) button.setAttribute("aria-current", "true");
    return button;
  });
  redraw(find(".players", header), buttons);
  find(".players", header).classList.toggle("many", buttons.length > MANY_PLAYERS);
}

/**
 * @param {Player} player
 * @param {Turn} turn
 */
function stateOf({ seat, entry, score }, { play, hand }) {
  if (play.draft(hand, seat.id)) return "…";
  if (!entry) return "";
  return score === null ? "?" : signed(score);
}

/**
 * What a player might otherwise get wrong about the entry that is showing.
 * @param {Turn} turn
 */
export function remarkOn({ overtaken, player, others, play }) {
  const { name } = player.seat;
  if (overtaken) {
    const score = player.score === null ? "" : ` as ${signed(player.score)}`;
    return `Another phone has just saved ${name}’s entry${score}.`;
  }
  const mine = others.find((other) => other.seat.id === play.mySeat);
  if (!mine || mine.waiting || !player.waiting) return "";
  return `Yours is saved, ${mine.seat.name}. This one is for ${name}.`;
}

/**
 * @param {HTMLElement} line
 * @param {Turn} turn
 * @param {Reading} reading
 * @param {Way} way
 */
export function drawLine(line, turn, reading, way) {
  const open = reading.questions.some((question) => !question.chosen);
  let [working, figure] = ["", "?"];
  if (isBlank(turn.draft.fields)) [working, figure] = ["Nothing yet", "–"];
  else if (reading.points === null && open) working = "One to ask";
  else if (reading.points === null) working = reading.fault || reading.awaited ? "" : "Not added";
  else {
    const points = reading.points + turn.bonus(reading);
    [working, figure] = [workingOf(turn, reading, way, points), signed(points)];
  }
  // It is a live region, which would say the same line again.
  if (line.textContent === `${working} ${figure}`) return;
  const className = figure.startsWith("−") ? "minus" : "";
  line.replaceChildren(make("span", {}, working), " ", make("b", { className }, figure));
}

/**
 * @param {Turn} turn
 * @param {Reading} reading
 * @param {Way} way
 * @param {number} points
 */
function workingOf(turn, reading, way, points) {
  const bonus = turn.bonus(reading);
  if (bonus) return `${points - bonus} + ${bonus} out =`;
  if (way !== "sums" && reading.heldPoints !== null) {
    return `${points + reading.heldPoints} − ${reading.heldPoints} =`;
  }
  const before = turn.player.totalWithout;
  return `${formatPoints(before)} becomes ${formatPoints(before + points)}`;
}

/**
 * @param {HTMLElement} button
 * @param {Turn} turn
 */
export function drawNext(button, { next, stillPlaying }) {
  if (!next) return button.replaceChildren(stillPlaying ? "Save melds" : "Save");
  const { name } = next.seat;
  const named = make("span", { className: name.length > FITS_BUTTON ? "unseen" : "" }, `: ${name}`);
  button.replaceChildren(make("span", {}, "Next", named), chip(next.seat));
}
