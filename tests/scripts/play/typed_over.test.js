import assert from "node:assert/strict";
import { test } from "node:test";
import { isTypedOver } from "../../../static/scripts/play/typed_over.js";

/** @returns {any} */
const draftAfter = (typedOver) => ({ typedOver });

test("a draft goes once the score that was typed over it is the saved one", () => {
  assert.ok(isTypedOver(draftAfter({ net: "-10-10" }), { net: "-20" }));
  assert.ok(isTypedOver(draftAfter({ held_total: "-14" }), { held_total: "14" }));
});

test("a draft stays while the saved score has the other sign", () => {
  assert.ok(!isTypedOver(draftAfter({ net: "-20" }), { net: "20" }));
});
