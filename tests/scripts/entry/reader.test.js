import assert from "node:assert/strict";
import { test } from "node:test";

import { Reader } from "../../../static/scripts/entry/reader.js";

const ends = [
  { mark: "low", label: "Low", points: 1 },
  { mark: "high", label: "High", points: 15 },
];
const values = {
  cards: { A: { held: 15, choices: ends }, 2: { held: 2, melded: 2 }, 3: { held: 3, melded: 3 } },
  special: [],
  wild: [],
  jokers: 0,
  decks: 1,
  suit_copies: 1,
  fours_double: false,
  out_bonus: 0,
  empty_hand_is_out: true,
  forgives: false,
};
const toRead = (fields, saved = {}) => ({
  ...{ melded: "", held: "", ...fields },
  saved,
  values,
  rules: "",
});
const ignore = () => {};
const unasked = () => new Reader(() => assert.fail("the server was asked"), ignore);

test("offline, an ace is asked about, and then added", () => {
  const reader = unasked();
  const { meldedPoints, questions } = reader.read(toRead({ melded: "A 2 3", held: "3" }), true);
  assert.deepEqual([meldedPoints, questions.length], [null, 1]);
  const [low] = questions[0].choices;
  assert.equal(reader.read(toRead({ melded: low.melded, held: "3" }), true).meldedPoints, 6);
});

test("offline, a saved ace stays as it was read on a later turn", () => {
  const added = toRead({ melded: "A 2 3" }, { melded: "A", as_read: "A high", playing: "y" });
  const { melded, meldedPoints } = unasked().read(added, true);
  assert.deepEqual([melded, meldedPoints], ["A high 2 3", 20]);
});

test("offline, a saved ace is asked about again when a correction adds cards", () => {
  const added = toRead({ melded: "A A A" }, { melded: "A low", as_read: "A low" });
  const { questions } = unasked().read(added, true);
  assert.deepEqual(
    questions.map(({ chosen }) => chosen),
    [null, null, null],
  );
});

test("offline, whatever the table of values does not settle has no points", () => {
  for (const cards of [{ melded: "two three" }, { held: "joker" }]) {
    assert.equal(unasked().read(toRead(cards), true).meldedPoints, null, JSON.stringify(cards));
  }
});

test("an entry with no cards needs no server", () => {
  const { meldedPoints, heldPoints } = unasked().read(toRead({ held: "none" }), false);
  assert.deepEqual([meldedPoints, heldPoints], [0, 0]);
});

test("plain cards are saved without waiting for a slow server", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const reader = new Reader(() => new Promise(ignore), ignore);
  assert.equal((await reader.settle(toRead({ melded: "2 3" }), false)).meldedPoints, 5);
});

test("cards that got no answer are asked about again once the server is back", async () => {
  const replies = [null, { meldedPoints: 6, questions: [] }];
  const reader = new Reader(async () => replies.shift(), ignore);
  const cards = toRead({ melded: "A 2 3" });
  assert.equal((await reader.settle(cards, false)).meldedPoints, null);
  reader.read(cards, true);
  assert.equal((await reader.settle(cards, false)).meldedPoints, 6);
});
