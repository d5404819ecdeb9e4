import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shortNames } from "../../../static/scripts/short_names.js";

const cases = readFileSync(new URL("../../cases/short-names.json", import.meta.url), "utf8");

test("the phone shortens names as the server does", () => {
  for (const table of JSON.parse(cases)) {
    assert.deepEqual(Object.fromEntries(shortNames(Object.keys(table))), table);
  }
});
