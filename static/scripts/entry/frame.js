// The parts of the entry screen that all three ways share: the header, the live line and Next.
import { chipsFor } from "../chips.js";
import { find, make } from "../dom.js";
import { formatPoints, signed } from "../text.js";
import { replaceButtons } from "./pictures.js";

/** @import {Player} from "../types.js" */
/** @import {Editor} from "./editor.js" */

// These are in characters. A name is shown whole or not at all, as half a name may fit two people.
const FITS_TITLE = 11;
const FITS_BUTTON = 5;
const FITS_UNDER_CHIP = 4;
const MANY_PLAYERS = 6;

/**
 * @param {HTMLElement} header
 * @param {Editor} editor
 */
export function renderHeader(header, editor) {
  const { hand, player, play, way } = editor;
  const { name, hue } = player.seat;
  header.className = `entry-head ${hue}`;
  const title = find("h1", header);
  title.replaceChildren(make("bdi", {}, name), way === "sums" ? "’s points" : "’s cards");
  title.classList.toggle("long", name.length > FITS_TITLE);
  const at = hand.players.indexOf(player);
  const place = at < 0 ? "not playing" : `player ${at + 1} of ${hand.players.length}`;
  find("p", header).textContent =
    `Hand ${hand.number} · ${hand.complete ? "fixing a score" : place}`;

  const chip = chipsFor(play.game.snapshot.people);
  const buttons = hand.players.map((each) => {
    const state = each === player ? "now" : stateOf(each, editor);
    const label = state || (each.seat.name.length > FITS_UNDER_CHIP ? "–" : each.seat.name);
    const onclick = () => play.switchTo(each.seat.id);
    const button = make("button", { type: "button", onclick }, chip(each.seat));
    button.append(make("small", {}, label));
    button.setAttribute("aria-label", `${each.seat.name} ${state}`.trim());
    if (each === player) button.setAttribute("aria-current", "true");
    return button;
  });
  replaceButtons(find(".players", header), buttons);
  find(".players", header).classList.toggle("many", buttons.length > MANY_PLAYERS);
}

/**
 * @param {Player} player
 * @param {Editor} editor
 */
function stateOf(player, { play, hand }) {
  const { entry, score } = player;
  if (play.unsavedValue(hand, player)) return "…";
  if (!entry) return "";
  return score === null ? "?" : signed(score);
}

/**
 * Returns a remark that stops the player from misreading the pad, or "" if none is needed.
 * @param {Editor} editor
 */
export function remarkOn({ opened, savedMeanwhile, showsNewMelds, player, others, play }) {
  const { name } = player.seat;
  if (opened.missing === "hand") {
    const wasOnServer = typeof opened.hand.id === "number";
    return wasOnServer
      ? "This hand has been deleted."
      : "Finish this hand. You will then be asked where it goes.";
  }
  if (opened.missing === "player") return `${name} is not in this hand now.`;
  if (savedMeanwhile && !player.entry) return `${name}’s score has just been deleted.`;
  if (savedMeanwhile) {
    const score = player.score === null ? "" : ` as ${signed(player.score)}`;
    return `${name}’s score has just been saved${score}.`;
  }
  if (showsNewMelds) return `${name}’s melds have just been saved. They are shown here.`;
  const mine = others.find((other) => other.seat.id === play.mySeat);
  if (!mine || mine.waiting || !player.waiting) return "";
  return `Yours is saved, ${mine.seat.name}. This one is for ${name}.`;
}

/**
 * @param {HTMLElement} line
 * @param {Editor} editor
 */
export function renderLine(line, editor) {
  const { score, isEmpty } = editor;
  const working = score === null ? whyNoScore(editor) : workingOf(editor, score);
  const figure = score === null ? (isEmpty ? "–" : "?") : signed(score);
  // A screen reader would read the line out again if it were replaced.
  if (line.textContent === `${working} ${figure}`) return;
  const className = figure.startsWith("−") ? "minus" : "";
  line.replaceChildren(make("span", {}, working), " ", make("b", { className }, figure));
}

/** @param {Editor} editor */
function whyNoScore({ isEmpty, error, ambiguousLine, reading }) {
  if (isEmpty) return "Nothing yet";
  if (error) return "Not understood";
  if (ambiguousLine) return "Cards or points";
  if (reading.awaited) return "Adding up";
  const open = reading.questions.find((question) => !question.chosen);
  if (open?.kind === "ace") return `Ace: ${open.choices.map((c) => c.points).join(" or ")}`;
  return open ? "One question left" : "Needs a connection";
}

/**
 * @param {Editor} editor
 * @param {number} score
 */
function workingOf({ entry, way, player }, score) {
  const { points, heldPoints } = entry;
  if (points !== null && score !== points) {
    return heldPoints ? `${heldPoints} not counted` : `${points} + ${score - points} out =`;
  }
  if (way !== "sums" && heldPoints !== null) return `${score + heldPoints} − ${heldPoints} =`;
  const before = player.totalWithout;
  return `${formatPoints(before)} becomes ${formatPoints(before + score)}`;
}

/**
 * @param {HTMLElement} button
 * @param {Editor} editor
 */
export function renderNext(button, { next, stillPlaying, needsSaving, play }) {
  if (!next && !needsSaving) return button.replaceChildren("Done");
  if (!next) return button.replaceChildren(stillPlaying ? "Save melds" : "Save");
  const { name } = next.seat;
  const named = make("span", { className: name.length > FITS_BUTTON ? "unseen" : "" }, `: ${name}`);
  const chip = chipsFor(play.game.snapshot.people);
  button.replaceChildren(make("span", {}, "Next", named), chip(next.seat));
}
