import assert from "node:assert/strict";
import { test } from "node:test";

import { readPile, writePile } from "../../static/scripts/entry/cards.js";
import { BLANK, Draft } from "../../static/scripts/entry/draft.js";

const USUAL = { turnByTurn: false, sidesMatter: false, earlier: null };
const draftOf = (fields) => new Draft({ ...BLANK, ...fields });
const filled = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).filter(([, text]) => text));

function added(tape, adding) {
  const draft = draftOf({});
  draft.setTape(tape, { ...USUAL, ...adding });
  return filled(draft);
}

test("written cards are read back whole, and free typing is not guessed at", () => {
  const written = "A low 2 3, 7♥ joker as A high 10♥, Q Q Q Q plain doubled";
  assert.equal(writePile(readPile(written)), written);
  assert.equal(writePile(readPile(" k  k k, ")), "K K K");
  for (const typed of ["a joker", "three kings", "45", "K K Z", "A23"]) {
    assert.equal(readPile(typed), null, typed);
  }
});

test("selecting a card changes nothing, and the next key replaces it where it lies", () => {
  const draft = draftOf({ melded: "A 2 4, K K K" });
  draft.select("melded", 2);
  assert.equal(draft.fields.melded, "A 2 4, K K K");
  draft.tap("melded", "3");
  draft.tap("melded", "K");
  assert.equal(draft.fields.melded, "A 2 3, K K K K");
});

test("a key on the other pad leaves the selected card alone", () => {
  const draft = draftOf({ melded: "5 5 5" });
  draft.select("melded", 0);
  draft.tap("held", "9");
  assert.deepEqual(filled(draft), { melded: "5 5 5", held: "9" });
});

test("removing a card keeps its meld apart, and forgets that it was in a four", () => {
  const draft = draftOf({ melded: "4 5 6 7, 9 9 9 9 doubled" });
  for (const place of [4, 3]) {
    draft.select("melded", place);
    draft.removeSelected();
  }
  assert.equal(draft.fields.melded, "4 5 6, 9 9 9");
});

test("undo restores everything that a tap changed", () => {
  const draft = draftOf({ net: "45+35" });
  draft.tap("held", "K");
  assert.deepEqual(filled(draft), { melded_total: "45+35", held: "K" });
  draft.undo();
  assert.deepEqual(filled(draft), { net: "45+35" });
});

test("a spell of typing is undone at once", () => {
  const draft = draftOf({ melded: "K" });
  for (const text of ["K ", "K Q", "K Q J"]) draft.type("melded", text);
  draft.undo();
  assert.deepEqual([draft.fields.melded, draft.steps], ["K", []]);
});

test("a sum replaces the cards", () => {
  const draft = draftOf({ melded: "5 5 5" });
  assert.equal(draft.tape(USUAL), "");
  draft.setTape("80+", USUAL);
  assert.deepEqual([filled(draft), draft.tape(USUAL)], [{ net: "80" }, "80+"]);
});

test("a tape is a net score unless its two sides matter", () => {
  const sides = { melded_total: "45+30", held_total: "20" };
  assert.deepEqual(added("45+30−20", {}), { net: "45+30−20" });
  assert.deepEqual(added("45+30−20", { sidesMatter: true }), sides);
  assert.deepEqual(added("45", { turnByTurn: true }), { melded_total: "45" });
  assert.deepEqual(added("45−0", {}), { melded_total: "45", held_total: "0" });
  assert.equal(draftOf(sides).tape(USUAL), "45+30−20");
});

test("melds of earlier turns begin the tape, and stay cards while nothing is added to them", () => {
  const adding = { ...USUAL, turnByTurn: true, earlier: { cards: "K K K", points: 30 } };
  assert.equal(draftOf({ melded: "K K K" }).tape(adding), "30+");
  assert.deepEqual(added("30−14", adding), { melded: "K K K", held_total: "14" });
  assert.deepEqual(added("30+15", adding), { melded_total: "30+15" });
});
