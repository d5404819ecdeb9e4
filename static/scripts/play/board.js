// Adds unsent hands to a copy of the scoreboard that the server sent.
/** @import { Hand, Player } from "../types.js" */
/** @import { Game, Line } from "./game.js" */
import { copyOf, find, findAll, make } from "../dom.js";
import { formatPoints, listed, signed } from "../text.js";
import { teamScore } from "./game.js";

/**
 * @param {ParentNode} board
 * @param {Game} game
 */
export function renderUnsent(board, game) {
  for (const stale of findAll("[data-server-only]", board)) stale.remove();
  const story = find("[data-story]", board);
  story.textContent = storyOf(game);
  story.classList.toggle("wordy", story.textContent.length > 40);
  for (const tile of findAll("[data-team]", board)) renderTile(tile, game);
  renderSheet(find(".sheet", board), game);
  board.querySelector(".deal a")?.replaceChildren(`${game.current.dealer.name} deals`);
  const totals = game.snapshot.seats.map((s) => `${s.name} ${formatPoints(game.totals[s.team])}`);
  find("#spoken", board).textContent = `Not sent yet. ${totals.join(". ")}`;
  if (game.snapshot.hands.at(-1)?.afterWin) return;
  find("#next", board).replaceChildren(...actionsFor(game.current));
  const typeTotals = board.querySelector("#paper a[href$='/totals']");
  typeTotals?.setAttribute("href", formUrl(game.current, "totals"));
}

/**
 * @param {Hand} hand
 * @param {"edit" | "totals"} form
 */
const formUrl = (hand, form) =>
  `${location.pathname}/hands/${hand.number}/${form}?hand_id=${hand.id}`;

/** @param {Game} game */
function storyOf(game) {
  const confirm = "The server will confirm the win.";
  const names = game.atTarget.map((seat) => seat.name);
  if (game.unadded) return "The totals leave out typed cards until they are sent.";
  if (game.playedOut) return `That was the last hand. ${confirm}`;
  if (names.length && game.current.values.out_decides) {
    return `${listed(names)} reached ${game.snapshot.target}. The server will say if anyone has won.`;
  }
  if (names.length) return `${listed(names)} reached ${game.snapshot.target}. ${confirm}`;
  return "These totals are not sent yet.";
}

/**
 * @param {HTMLElement} tile
 * @param {Game} game
 */
function renderTile(tile, game) {
  const team = Number(tile.dataset.team);
  const { current, snapshot } = game;
  // In a hand scored turn by turn, the total includes the melds so far.
  const total = game.totals[team] + (current.turnByTurn ? teamScore(current, team) : 0);
  tile.classList.remove("leads");
  tile.classList.add("unsent");
  showPoints(find("[data-total]", tile), formatPoints(total), total);
  const change = /** @type {HTMLElement | null} */ (tile.querySelector("[data-change]"));
  if (!change) return; // A game that is over shows places, which have no change.

  const begun = current.players.some((player) => player.entry);
  const latest = begun ? current : game.hands[game.hands.length - 2];
  const points = teamScore(latest, team);
  const scored = latest.players.some(({ seat, score }) => seat.team === team && score !== null);
  const repeatsTotal = current.turnByTurn && begun && points === total;
  showPoints(change, scored && !repeatsTotal ? signed(points) : "", points);
  if (scored && begun) change.append(" ", make("i", {}, "so far"));

  const toGo = (snapshot.target ?? total) - total;
  const outlook = find("[data-to-go]", tile);
  outlook.className = "";
  outlook.textContent = toGo > 0 ? `${toGo} to go` : "";
  tile.querySelector("progress")?.setAttribute("value", String(Math.max(total, 0)));
  if (current.dealer.team === team) {
    const mark = copyOf("#dealer-mark");
    mark.append(begun ? "dealt" : "deals");
    find(".marks", tile).append(mark);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @param {number} points
 */
function showPoints(element, text, points) {
  element.textContent = text;
  element.classList.toggle("minus", points < 0);
  return element;
}

/**
 * @param {HTMLElement} sheet
 * @param {Game} game
 */
function renderSheet(sheet, game) {
  const body = find("tbody", sheet);
  const dropping = copyOf("#dropping");
  sheet.hidden = false;
  for (const line of game.lines) {
    const row = rowFor(line, game);
    const saved = body.querySelector(`[data-hand="${line.hand.id}"]`);
    if (saved) saved.replaceWith(row);
    else if (line.isNew) body.prepend(row);
    // The running totals of later hands do not include this correction yet.
    for (let later = row.previousElementSibling; later; later = later.previousElementSibling) {
      later.classList.add("outdated");
    }
    const label = `Drop ${line.isNew ? "" : "the changes to "}hand ${line.hand.number}`;
    const drop = make("button", { type: "button", className: "button danger" }, label);
    drop.dataset.drop = String(line.hand.id);
    find(".buttons", dropping).prepend(drop);
  }
  sheet.after(dropping);
}

/**
 * @param {Line} line
 * @param {Game} game
 */
function rowFor(line, game) {
  const { hand } = line;
  const cells = game.snapshot.seats.map(({ id }) => {
    const player = hand.players.find(({ seat }) => seat.id === id);
    return make("td", {}, player ? cellFor(player, line) : "–");
  });
  const number = make("b", {}, String(hand.number));
  const heading = make("th", { scope: "row" }, number, make("small", {}, "not sent"));
  const row = make("tr", { className: "unsent" }, heading, ...cells);
  row.classList.toggle("uncounted", !line.counted);
  row.dataset.hand = String(hand.id);
  return row;
}

/**
 * @param {Player} player
 * @param {Line} line
 */
function cellFor({ seat, entry, score }, { hand, counted, totals }) {
  const playing = hand.everyoneStillPlaying ? "&playing" : "";
  const link = make("a", { href: `${formUrl(hand, "edit")}&seat_id=${seat.id}${playing}` });
  if (score === null) link.append(make("small", {}, entry ? "typed" : "to come"));
  else link.append(showPoints(make("b"), signed(score), score));
  if (score !== null && !hand.complete) link.append(" ", make("small", {}, "so far"));
  if (counted && totals) link.append(" ", make("small", {}, formatPoints(totals[seat.team])));
  return link;
}

/** @param {Hand} hand */
function actionsFor(hand) {
  const edit = formUrl(hand, "edit");
  if (hand.everyoneStillPlaying) {
    return [
      make("a", { className: "button", href: edit }, "Finish the hand"),
      make("a", { className: "button main", href: `${edit}&playing` }, "Add melds"),
    ];
  }
  const score = make("a", { className: "button main", href: edit }, `Score hand ${hand.number}`);
  if (!hand.players.some((player) => player.entry)) return [score];
  const waiting = hand.players.filter((player) => player.waiting).map(({ seat }) => seat.name);
  return [make("p", {}, `Waiting for ${listed(waiting)}`), score];
}
