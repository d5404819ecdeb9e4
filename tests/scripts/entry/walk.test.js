import assert from "node:assert/strict";
import { test } from "node:test";
import { Walk } from "./walk/walk.js";

const SEQUENCES = 2000;
const MOVES_EACH = 40;

test("what is shown is what was entered, and what is saved is what was shown", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const saves = { unasked: 0, asked: 0 };
  for (let seed = 1; seed <= SEQUENCES; seed++) {
    const walk = new Walk(seed);
    try {
      for (let move = 0; move < MOVES_EACH; move++) await walk.step();
    } catch (error) {
      const moves = walk.log.map((each) => (each.length ? each : JSON.stringify(each))).join(" ");
      throw new Error(`Seed ${seed} failed after:${moves}\n${error}`, { cause: error });
    }
    for (const { asked } of walk.server.taken) saves[asked ? "asked" : "unasked"] += 1;
  }
  t.diagnostic(JSON.stringify(saves));
  assert.ok(saves.unasked > SEQUENCES && saves.asked > SEQUENCES / 20);
});
