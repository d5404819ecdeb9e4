import assert from "node:assert/strict";
import { test } from "node:test";

import { readPile, writePile } from "../../../static/scripts/entry/cards.js";
import { Draft } from "../../../static/scripts/entry/draft.js";
import { fieldsOf, valueFrom } from "../../../static/scripts/entry/fields.js";
import { BLANK, typedPoints, withPointsOnTape } from "../../../static/scripts/entry/value.js";

const draftOf = (fields) => Draft.from(fields);
const filled = ({ value }) => Object.fromEntries(Object.entries(value).filter(([, text]) => text));
const press = (draft, keys) => [...keys].forEach((key) => draft.press(key));

function saved(value, context = {}) {
  const usual = { playing: false, asNet: false };
  return fieldsOf({ ...BLANK, ...value }, { ...usual, ...context });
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
  draft.select({ side: "melded", card: 2 });
  assert.equal(draft.value.melded, "A 2 4, K K K");
  draft.tap("melded", "3");
  draft.tap("melded", "K");
  assert.equal(draft.value.melded, "A 2 3, K K K K");
});

test("a key on the other pad leaves the selected card alone", () => {
  const draft = draftOf({ melded: "5 5 5" });
  draft.select({ side: "melded", card: 0 });
  draft.tap("held", "9");
  assert.deepEqual(filled(draft), { melded: "5 5 5", held: "9" });
});

test("removing a card keeps its meld apart, and forgets that it was in a four", () => {
  const draft = draftOf({ melded: "4 5 6 7, 9 9 9 9 doubled" });
  for (const place of [4, 3]) {
    draft.select({ side: "melded", card: place });
    draft.removeSelected();
  }
  assert.equal(draft.value.melded, "4 5 6, 9 9 9");
});

test("undo restores everything that a tap changed", () => {
  const draft = draftOf({ net: "45+35" });
  draft.tap("held", "K");
  assert.deepEqual(filled(draft), { held: "K", sum: "45+35+" });
  draft.undo();
  assert.deepEqual(filled(draft), { sum: "45+35" });
});

test("a spell of typing is undone at once", () => {
  const draft = draftOf({ melded: "K" });
  for (const text of ["K ", "K Q", "K Q J"]) draft.type("melded", text);
  draft.undo();
  assert.deepEqual([draft.value.melded, draft.steps], ["K", []]);
});

test("deleting what was typed can be undone by itself", () => {
  const draft = draftOf({});
  for (const text of ["K", "K K", "K", ""]) draft.type("melded", text);
  draft.undo();
  assert.equal(draft.value.melded, "K K");
});

test("a sum adds to the cards", () => {
  const draft = draftOf({ melded: "5 5 5" });
  press(draft, "80+");
  assert.deepEqual(filled(draft), { melded: "5 5 5", sum: "80+" });
});

test("a digit replaces a saved score, also after Undo and after the pad was left", () => {
  const draft = draftOf({ net: "60" });
  press(draft, "7");
  draft.undo();
  press(draft, "7");
  draft.reopen(false);
  press(draft, "65");
  assert.equal(draft.value.sum, "65");
});

test("an amount can be removed, or replaced by a card", () => {
  const draft = draftOf({ net: "45−20+3×10" });
  draft.select({ side: "held", amount: 1 });
  draft.tap("held", "K");
  draft.select({ side: "melded", amount: 0 });
  draft.removeSelected();
  assert.deepEqual(filled(draft), { held: "K", sum: "3×10+" });
});

test("a tapped card replaces “none”, and stays apart from words that are not understood", () => {
  const draft = draftOf({ melded: "K and", held: "none" });
  for (const side of ["melded", "melded", "held"]) draft.tap(side, "5");
  assert.deepEqual(filled(draft), { melded: "K and\n5 5", held: "5" });
});

test("typed figures are points only where they cannot be cards", () => {
  const counted = (value) => withPointsOnTape({ ...BLANK, ...value });
  assert.deepEqual(counted({ melded: "K K K\n45+30=75", held: "15 plus 5", sum: "7" }), {
    ...{ melded: "K K K", held: "" },
    sum: "45+30−15−5+7",
  });
  for (const melded of ["45", "45+35", "1", "12", "123", "3x10", "10+7", "234"]) {
    assert.equal(typedPoints(counted({ melded })).length, 1, melded);
  }
  assert.deepEqual(typedPoints(counted({ melded: "10\n5-6-7", held: "30−5" })), []);
});

test("a plus is melded and a minus is held, unless the sum is the whole score", () => {
  const sides = { melded_amount: "45+30", held_amount: "20" };
  assert.deepEqual(saved({ sum: "45−20+30" }), sides);
  assert.deepEqual(saved({ sum: "45−0" }), { melded_amount: "45", held_amount: "0" });
  assert.deepEqual(saved({ sum: "45+30+" }, { asNet: true }), { net: "45+30" });
  assert.deepEqual(saved({ sum: "45" }), { melded_amount: "45" });
  assert.deepEqual(saved({ melded: "K", sum: "45" }), { melded: "K", melded_amount: "45" });
  assert.equal(valueFrom(sides).sum, "45+30−20");
});

test("a side's own sum that subtracts stays on its side", () => {
  assert.equal(valueFrom({ melded_total: "45−5", held_total: "30−5" }).sum, "40−25");
});

test("a wrong key and Backspace never let a digit lengthen a saved sum", () => {
  for (const wrong of [["7", "backspace"], ["−"], ["+"], ["×"]]) {
    const melds = Draft.from({ melded_total: "30", playing: "y" }, true);
    for (const key of [...wrong, "backspace", "1", "5"]) melds.press(key);
    assert.equal(melds.value.sum, "30+15");
  }
  const score = draftOf({ net: "60" });
  for (const key of ["−", "backspace", "6", "5"]) score.press(key);
  assert.equal(score.value.sum, "65");
});

test("nor do they lengthen a sum that was left unsaved", () => {
  const draft = Draft.from({ melded_total: "30", playing: "y" }, true);
  press(draft, "25");
  draft.reopen(true);
  for (const key of ["backspace", "1", "0"]) draft.press(key);
  assert.equal(draft.value.sum, "30+25+10");
});

test("a stray operator does not stop a saved score from being replaced later", () => {
  const draft = draftOf({ net: "60" });
  press(draft, "+");
  draft.reopen(false);
  press(draft, "65");
  assert.equal(draft.value.sum, "65");
});

test("a figure joins nothing that was tapped, or typed before the pad was left", () => {
  const [tapped, typed] = [draftOf({}), draftOf({})];
  tapped.tap("melded", "5");
  tapped.type("melded", "53");
  typed.type("melded", "40");
  typed.reopen(false);
  press(typed, "30");
  assert.deepEqual([filled(tapped), filled(typed)], [{ melded: "5 3" }, { sum: "30" }]);
});
