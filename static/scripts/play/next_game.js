// Rematch and New game, which need no server.
/** @import { Person } from "../types.js" */
/** @import { Play } from "./play.js" */
import { copyOf, find, make, on } from "../dom.js";
import { typedPlayers, whyNotStart } from "../game/new_game.js";
import { Seating } from "../start/seating.js";

/** @param {Play} play */
export function offerNextGame(play) {
  on("submit", "form[action$='/rematch']", (_, event) => {
    event.preventDefault();
    rematch(play);
  });
  on("click", "[data-rematch]", () => rematch(play));
  on("click", "[data-new-game]", (_, event) => {
    // With the server there, the link leads to a page where the rules can be changed too.
    if (!play.offline && !play.game.hasUnsent) return;
    event.preventDefault();
    if (play.game.mayBeOver) askWhoPlays(play);
  });
  on("click", "[data-drop-game]", () => play.dropGame());
}

/** @param {Play} play */
function rematch(play) {
  const { snapshot, hands, mayBeOver } = play.game;
  if (!mayBeOver) return; // The first tap has started it already.
  const { rematch: ids, partners } = snapshot.newGame;
  const seats = (ids ?? []).flatMap((id) => snapshot.seats.filter((seat) => seat.id === id));
  if (whyNotStart(seats, partners, snapshot)) return askWhoPlays(play);
  play.startGame(seats, partners, seats.indexOf(hands[hands.length - 1].dealer) + 1 || 1);
}

/** @param {Play} play */
function askWhoPlays(play) {
  const { game: last } = play;
  const { seats, people, newGame } = last.snapshot;
  const seated = seats.filter((seat) => !seat.left);
  const everyone = [
    ...seated,
    ...people.filter(({ name }) => !seated.some((s) => s.name === name)),
  ];
  const dialog = /** @type {HTMLDialogElement} */ (copyOf("#new-game"));
  const ticks = everyone.map((_, at) =>
    make("input", { type: "checkbox", checked: at < seated.length }),
  );
  find(".people", dialog).append(...everyone.map((person, at) => rowFor(person, ticks[at])));
  /** @type {HTMLInputElement} */
  const partners = find("[name=partners]", dialog);
  partners.checked = newGame.partners;
  partners.disabled = newGame.needsPartners;
  /** @type {HTMLTextAreaElement} */
  const typed = find("[name=names]", dialog);

  const seating = new Seating(find(".seating", dialog));

  function chosen() {
    const ticked = everyone.filter((_, at) => ticks[at].checked);
    const named = typedPlayers(typed.value, people);
    return [
      ...ticked.map((person) => ({ ...person, key: `ticked-${everyone.indexOf(person)}` })),
      ...named.map((person) => ({ ...person, key: `typed-${person.name}`, isTyped: true })),
    ];
  }

  for (const field of [...ticks, typed]) field.oninput = () => seating.update(chosen());
  find("form", dialog).onsubmit = (event) => {
    const players = seating.order.flatMap((key) => chosen().filter((each) => each.key === key));
    const error = whyNotStart(players, partners.checked, last.snapshot);
    find(".error", dialog).textContent = error;
    if (error) event.preventDefault();
    else play.startGame(players, partners.checked, seating.firstDealer, last);
  };
  seating.update(chosen());
  find("[data-cancel]", dialog).onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {Person} person
 * @param {HTMLInputElement} tick
 */
function rowFor({ name }, tick) {
  return make("label", { className: "tick" }, tick, make("bdi", {}, name));
}
