import assert from "node:assert/strict";
import { test } from "node:test";

import { BLANK } from "../../static/scripts/entry/draft.js";
import { Reader } from "../../static/scripts/entry/reader.js";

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
  fours_double: false,
  out_bonus: 0,
  empty_hand_is_out: true,
  forgives: false,
};
const subject = (fields, saved = {}) => ({
  fields: { ...BLANK, ...fields },
  saved,
  values,
  rules: "",
});
const ignore = () => {};
const unasked = () => new Reader(() => assert.fail("the server was asked"), ignore);

test("away, an ace is asked about, and then added", () => {
  const reader = unasked();
  const { points, questions } = reader.read(subject({ melded: "A 2 3", held: "3" }), true);
  assert.deepEqual([points, questions.length], [null, 1]);
  const [low] = questions[0].choices;
  assert.equal(reader.read(subject({ melded: low.melded, held: "3" }), true).points, 3);
});

test("away, a saved ace stays as it was read when cards are added", () => {
  const added = subject({ melded: "A 2 3" }, { melded: "A", as_read: "A high" });
  const { melded, points } = unasked().read(added, true);
  assert.deepEqual([melded, points], ["A high 2 3", 20]);
});

test("away, whatever the table of values does not settle has no points", () => {
  const unsettled = [{ melded: "two three" }, { held: "joker" }, { net: "45+" }];
  for (const fields of [
    ...unsettled,
    { melded: "2", melded_total: "9" },
    { held: "2", net: "5" },
  ]) {
    assert.equal(unasked().read(subject(fields), true).points, null, JSON.stringify(fields));
  }
});

test("sums need no server", () => {
  const { points, emptyHanded } = unasked().read(
    subject({ melded_total: "3×10", held_total: "0" }),
    false,
  );
  assert.deepEqual([points, emptyHanded], [30, true]);
});

test("cards that got no answer are asked about again once the server is back", async () => {
  const replies = [null, { points: 6, questions: [] }];
  const reader = new Reader(async () => replies.shift(), ignore);
  const cards = subject({ melded: "A 2 3" });
  assert.equal((await reader.settle(cards, false)).points, null);
  reader.read(cards, true);
  assert.equal((await reader.settle(cards, false)).points, 6);
});
