// The score sheet of the hands that are only on this phone. The server's own sheet stays below it.
/** @import { Hand, Player } from "../types.js" */
/** @import { Game } from "../game/game.js" */
import { chipsFor } from "../chips.js";
import { make } from "../dom.js";
import { formatPoints, signed } from "../text.js";
import { button, fitSideBySide, formUrl, points } from "./elements.js";

/** @param {Game} game */
export function unsentSheet(game) {
  const { current, unsentHands, snapshot, result } = game;
  const parts = [];
  if (unsentHands.length) parts.push(sheet(game));
  if (result.state !== "over") {
    parts.push(make("p", { className: "deal" }, make("b", {}, `${current.dealer.name} deals`)));
  }
  if (unsentHands.length) parts.push(dropping(unsentHands));
  else parts.push(make("p", { className: "centre" }, button("Back to the last game", "dropGame")));
  if (snapshot.hands.length) parts.push(make("h2", { className: "centre" }, "Sent already"));
  return make("div", { id: "unsent", className: "stack" }, ...parts);
}

/** @param {Game} game */
function sheet(game) {
  const { seats, people } = game.snapshot;
  const crowded = fitSideBySide(seats.map((seat) => [seat])) ? "" : "crowded";
  const chip = chipsFor(people);
  const names = seats.map((seat) => {
    const heading = [crowded && chip(seat), make("bdi", {}, seat.name)];
    return make("th", { scope: "col", className: `person ${seat.hue}` }, ...heading);
  });
  const corner = make("th", { scope: "col" }, make("span", { className: "unseen" }, "Hand"));
  const rows = game.unsentHands.map((hand) => rowFor(hand, game)).reverse();
  const head = make("thead", {}, make("tr", {}, corner, ...names));
  const className = `sheet scrolls bleed ${crowded} across-${Math.min(seats.length, 8)}`;
  const table = make("table", {}, head, make("tbody", {}, ...rows));
  const region = make("div", { className, role: "region", tabIndex: 0 }, table);
  region.setAttribute("aria-label", "Hands not sent yet");
  return region;
}

/**
 * @param {Hand} hand
 * @param {Game} game
 */
function rowFor(hand, game) {
  const cells = game.snapshot.seats.map(({ id }) => {
    const player = hand.players.find(({ seat }) => seat.id === id);
    return make("td", {}, player ? cellFor(player, hand, game) : "–");
  });
  const number = make("b", {}, String(hand.number));
  const heading = make("th", { scope: "row" }, number, make("small", {}, "not sent"));
  const className = game.result.counted.has(hand) ? "unsent" : "unsent uncounted";
  return make("tr", { className }, heading, ...cells);
}

/**
 * @param {Player} player
 * @param {Hand} hand
 * @param {Game} game
 */
function cellFor({ seat, entry, score }, hand, { result }) {
  const playing = hand.everyoneStillPlaying ? "&playing" : "";
  const link = make("a", { href: `${formUrl(hand, "edit")}&seat_id=${seat.id}${playing}` });
  if (score === null) {
    link.append(make("small", {}, entry ? "typed" : "not yet"));
    return link;
  }
  const totals = result.counted.get(hand);
  let note = totals ? formatPoints(totals[seat.team]) : "";
  if (!result.counted.has(hand)) note = hand.complete ? "after the win" : "so far";
  link.append(points("b", signed(score), score), " ", make("small", {}, note));
  return link;
}

/** @param {Hand[]} hands */
function dropping(hands) {
  const buttons = hands.map((hand) => {
    const label = `Delete ${typeof hand.id === "string" ? "" : "the changes to "}hand ${hand.number}`;
    const drop = button(label, "drop", "button danger");
    drop.dataset.drop = String(hand.id);
    return drop;
  });
  return make(
    "details",
    { className: "confirm panel" },
    make("summary", {}, "Delete an unsent hand"),
    make("p", {}, "This cannot be undone."),
    make("p", { className: "buttons" }, ...buttons.reverse()),
  );
}
