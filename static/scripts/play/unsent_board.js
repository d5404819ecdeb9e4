// The totals and the main buttons, while this phone has more of the game than the server does.
/** @import { Hand, Seat } from "../types.js" */
/** @import { Game } from "../game/game.js" */
import { copyOf, make } from "../dom.js";
import { teamScore } from "../game/hand.js";
import { formatPoints, listed, signed } from "../text.js";
import { button, fitSideBySide, formUrl, points } from "./elements.js";

/**
 * Returns the elements that stand in for the server's, by their ids.
 * @param {Game} game
 */
export function unsentParts(game) {
  const { seats, number, ending } = game.snapshot;
  const goal = ending.target ? `first to ${ending.target}` : `best after hand ${ending.lastHand}`;
  const name = make("b", {}, number ? `Game ${number}` : "New game");
  const title = make("p", { className: "game-title" }, name, ` · ${goal}`);
  const totals = seats.map((seat) => `${seat.name} ${formatPoints(game.result.totals[seat.team])}`);
  const spoken = { id: "spoken", className: "unseen", role: "status" };
  const bar = make("div", { className: "bar" }, title);
  return {
    spoken: make("p", spoken, `${storyOf(game)} ${totals.join(". ")}`),
    board: make("div", { id: "board" }, bar, headline(game), tiles(game)),
    next: make("div", { id: "next", className: "actions" }, ...actions(game)),
  };
}

/** @param {Game} game */
function storyOf({ result: { state, winners }, unsentHands }) {
  const names = listed(winners.map(({ name }) => name));
  if (winners.length) return `${names} ${winners.length > 1 ? "win" : "wins"}`;
  const isUnread = (/** @type {Hand} */ { players }) =>
    players.some(({ entry, score }) => entry && score === null);
  if (unsentHands.some(isUnread))
    return "Typed cards will be added to the totals once they are sent.";
  if (state === "unsure") return "The result will show once this phone is back online.";
  if (state === "tied") return "It is a tie for the lead, so play another hand.";
  return unsentHands.length ? "These totals are not sent yet." : "This game is not sent yet.";
}

/** @param {Game} game */
function headline(game) {
  const text = storyOf(game);
  const heading = make("h1", {}, text);
  heading.dataset.story = "";
  if (!game.result.winners.length) {
    heading.className = text.length > 40 ? "story wordy" : "story";
    return heading;
  }
  const note = make("p", { className: "how" }, "This result is not sent yet.");
  const className = text.length > 12 ? "winner wordy" : "winner";
  return make("div", { className }, make("div", {}, heading, note));
}

/** @param {Game} game */
function tiles(game) {
  const { seats } = game.snapshot;
  const ids = [...new Set(seats.map(({ team }) => team))];
  const teams = ids.map((id) => seats.filter(({ team }) => team === id));
  const isLong = Object.values(game.result.totals).some((total) => String(total).length > 3);
  const shape = fitSideBySide(teams) ? "upright" : "strips";
  const className = `standing ${shape} of-${teams.length} ${isLong ? "long-totals" : ""}`;
  const list = make("ol", { className }, ...teams.map((team) => tile(team, game)));
  list.setAttribute("aria-label", "Totals");
  return list;
}

/**
 * @param {Seat[]} team
 * @param {Game} game
 */
function tile(team, { current, hands, result, snapshot }) {
  const [{ team: id, hue }] = team;
  const isPlaying = result.state !== "over";
  // In a hand scored turn by turn, the total includes the melds so far.
  const total = result.totals[id] + (current.turnByTurn && isPlaying ? teamScore(current, id) : 0);
  const figure = points("strong", formatPoints(total), total);
  figure.dataset.total = "";

  const begun = isPlaying && current.players.some((player) => player.entry);
  const latest = begun ? current : hands.filter((hand) => result.counted.has(hand)).at(-1);
  const gained = latest ? teamScore(latest, id) : 0;
  const scored = latest?.players.some(({ seat, score }) => seat.team === id && score !== null);
  const repeatsTotal = current.turnByTurn && begun && gained === total;
  const change = points("span", scored && !repeatsTotal ? signed(gained) : "", gained);
  change.classList.add("change");
  change.dataset.change = "";
  if (scored && begun && !repeatsTotal) change.append(" ", make("i", {}, "so far"));

  const { target } = snapshot.ending;
  const name = make("h2", {}, make("bdi", {}, team.map((seat) => seat.name).join(" & ")));
  const face = make("div", { className: "face" }, name, figure, change);
  if (target) {
    const progress = make("progress", { max: target, value: Math.max(total, 0) });
    progress.setAttribute("aria-hidden", "true");
    face.append(progress);
  }
  face.append(
    make("small", {}, target && isPlaying && total < target ? `${target - total} to go` : ""),
  );

  const marks = make("p", { className: "marks" });
  if (isPlaying && current.dealer.team === id) {
    const who = team.length > 1 ? `${current.dealer.name} ` : "";
    marks.append(copyOf("#dealer-mark"));
    marks.lastElementChild?.append(who + (begun ? "dealt" : "deals"));
  }
  const plays = current.players.some(({ seat }) => seat.team === id);
  if (isPlaying && !plays) marks.append(make("span", {}, whyAbsent(team[0], current)));
  return make("li", { className: `${hue} unsent` }, face, marks);
}

/**
 * @param {Seat} seat
 * @param {Hand} hand
 */
function whyAbsent({ left, joinsAfter }, hand) {
  if (left) return "has left";
  return joinsAfter && hand.names.includes(joinsAfter) ? "joins later" : "sits out";
}

/** @param {Game} game */
function actions({ current: hand, result }) {
  const edit = formUrl(hand, "edit");
  const link = (/** @type {string} */ label, href = edit, className = "button main") =>
    make("a", { className, href }, label);
  const rematch = button("Rematch", "rematch", "button main");
  rematch.dataset.save = "";
  if (result.state === "over") return [button("New game", "newGame"), rematch];
  if (result.state === "unsure") {
    const playOn = link(`Play on: hand ${hand.number}`, edit, "button");
    return [playOn, button("New game", "newGame"), rematch];
  }
  if (hand.everyoneStillPlaying) {
    return [link("Finish the hand", edit, "button"), link("Add melds", `${edit}&playing`)];
  }
  const score = link(`Score hand ${hand.number}`);
  if (!hand.players.some((player) => player.entry)) return [score];
  const waiting = hand.players.filter((player) => player.waiting).map(({ seat }) => seat.name);
  return [make("p", {}, `Waiting for ${listed(waiting)}`), score];
}
