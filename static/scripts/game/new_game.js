// Starting the next game on the phone, under the rules of the last.
/** @import { Person, Snapshot, StartChange } from "../types.js" */
import { listed } from "../text.js";

// These follow MAX_NAME and `name_key` in rummy/text.py, and HUES in web/display/formatting.py.
const LONGEST_NAME = 40;
const HUES = 12;

/** @param {string} name */
const keyOf = (name) =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Cf}\p{Cc}]/gu, "");

/**
 * Describes a game that the server has not heard of, as the server would. Its number is 0.
 * @param {StartChange} start
 * @param {Snapshot} last
 * @returns {Snapshot}
 */
export function snapshotOfStart({ id, players, dealer, partners }, last) {
  const teams = partners ? players.length / 2 : players.length;
  const people = withNewPeople(last.people, players);
  const seats = players.map(({ name, person }, at) => {
    const { hue } = people.filter((each) => keyOf(each.name) === keyOf(name))[0];
    return { id: at + 1, number: at + 1, person, name, hue, team: (at % teams) + 1, left: false };
  });
  const totals = Object.fromEntries(seats.map(({ team }) => [team, 0]));
  const ids = seats.map((seat) => seat.id);
  const deal = { players: ids, rules: last.newGame.dealtRules[seats.length] };
  return {
    ...last,
    number: 0,
    ids: [id],
    seats,
    people,
    totals,
    over: false,
    waiting: [],
    hands: [],
    next: { id: 1, number: 1, dealer, afterWin: false, before: totals, deals: [deal] },
    newGame: { ...last.newGame, partners, rematch: ids },
  };
}

/**
 * @param {Person[]} people
 * @param {{name: string}[]} players
 */
function withNewPeople(people, players) {
  const known = people.map(({ name }) => keyOf(name));
  const added = players.filter(({ name }) => !known.includes(keyOf(name)));
  // The server gives them their lasting colours.
  const hues = added.map((_, at) => `hue-${(people.length + at) % HUES}`);
  return [...people, ...added.map(({ name }, at) => ({ person: 0, name, hue: hues[at] }))];
}

/**
 * Returns a player for each line. A typed name may be a known person's.
 * @param {string} typed
 * @param {Person[]} people
 */
export function typedPlayers(typed, people) {
  const names = typed.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  return names
    .filter(keyOf)
    .map((name) => people.find((each) => keyOf(each.name) === keyOf(name)) ?? { person: 0, name });
}

/**
 * Says why these people cannot start a game, or returns "".
 * @param {{name: string}[]} players
 * @param {boolean} partners
 * @param {Snapshot} last
 */
export function whyNotStart(players, partners, { newGame }) {
  const keys = players.map(({ name }) => keyOf(name));
  const twice = players.find(({ name }, at) => keys.indexOf(keyOf(name)) < at);
  if (twice) return `There is already a player called ${twice.name}. Add an initial.`;
  if (players.some(({ name }) => [...name].length > LONGEST_NAME)) {
    return `A name can have ${LONGEST_NAME} characters.`;
  }
  const sizes = Object.keys(newGame.dealtRules);
  if (!(players.length in newGame.dealtRules)) {
    const allowed = sizes.length > 1 ? `${sizes[0]} to ${sizes.at(-1)}` : listed(sizes);
    return `These rules take ${allowed} players.`;
  }
  const inPairs = players.length >= 4 && players.length % 2 === 0;
  return partners && !inPairs ? "Partners need 4, 6 or 8 players." : "";
}
