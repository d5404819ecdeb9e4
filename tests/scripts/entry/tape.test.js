import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  BACKSPACE,
  errorIn,
  press,
  readSum,
  sidesOf,
  totalOf,
} from "../../../static/scripts/entry/tape.js";

const keyed = (keys) => [...keys].reduce((tape, key) => press(tape, key), "");

test("times binds first, and a waiting operator adds nothing", () => {
  assert.equal(totalOf(keyed("45+30+15−20")), 70);
  assert.equal(totalOf(keyed("3×10+7×5−2×10")), 45);
  assert.equal(totalOf(keyed("−10−5−15")), -30);
  assert.equal(totalOf(keyed("45×")), 45);
});

test("a second operator replaces the first, and only minus can begin a sum", () => {
  assert.equal(keyed("45+−20"), "45−20");
  assert.equal(keyed("+×5"), "5");
  assert.equal(keyed("−+5"), "5");
});

test("a number has no leading zero and stops at the limit", () => {
  assert.equal(keyed("007+00"), "7+0");
  assert.equal(keyed("123456"), "1234");
  assert.match(errorIn(keyed("9999+1")), /9,999/);
  assert.equal(errorIn(keyed("9999−1")), "");
});

test("backspace takes off one key", () => {
  assert.equal(press("45+", BACKSPACE), "45");
  assert.equal(press("", BACKSPACE), "");
});

test("what is added is melded, and what is taken away is held", () => {
  assert.deepEqual(sidesOf("45−2×10+30−5"), { melded: "45+30", held: "2×10+5" });
});

test("typed sums become tapes, as the server reads them", () => {
  assert.equal(readSum(" 3x10 + 7*5 - 2 "), "3×10+7×5−2");
  const cases = JSON.parse(readFileSync(new URL("../../cases/sums.json", import.meta.url), "utf8"));
  for (const { net, points = null } of cases.filter((each) => each.net)) {
    const sum = readSum(net);
    assert.equal(sum === null || errorIn(sum) ? null : totalOf(sum), points, net);
  }
});
