import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { migrateStorage } from "../../../static/scripts/sync/migration.js";
import { PhoneStorage } from "../../../static/scripts/page/storage.js";
import { Store } from "../../../static/scripts/sync/store.js";

const FILE = new URL("../../formats/1/phone-storage.json", import.meta.url);
const FIRST_TABLE = "2026-12-25T04:29:23.916098";

function migrated(stored, table = "table") {
  const store = new Store(new PhoneStorage(() => stored), table, "release");
  migrateStorage(store);
  assert.deepEqual(
    Object.keys(stored).filter((key) => /^(draft|unsent|editing) /.test(key)),
    [],
  );
  return /** @type {any} */ ({ entries: store.outbox.all(), drafts: store.drafts.all() });
}

function takenOver(name, change = (text) => text) {
  return migrated(JSON.parse(change(readFileSync(FILE, "utf8")))[name], FIRST_TABLE);
}

/** @param {any[]} records */
function fromSecondRelease(records) {
  return Object.fromEntries(
    records.map((record, at) => {
      const whole = { id: `${at}-1`, game: 1, number: record.hand, revision: 0, ...record };
      const kind = record.draft ? "editing" : "unsent";
      return [`${kind} table 1/${record.hand}/${record.seat}`, JSON.stringify(whole)];
    }),
  );
}

test("a waiting entry and a draft keep their places and revisions", () => {
  const { entries, drafts } = takenOver("pads");
  const place = ({ game, hand, player, replaces }) => [
    game,
    hand.id,
    player.id,
    player.name,
    replaces,
  ];
  assert.deepEqual(entries.map(place), [[3, 1, 2, "Bob", 2]]);
  const blank = { melded_total: "", held_total: "", net: "" };
  assert.deepEqual(entries[0].fields, { ...blank, melded: "5 5 5", held: "9" });
  assert.deepEqual(drafts.map(place), [[3, 1, 1, "Ann", 1]]);
  assert.deepEqual(drafts[0].draft.value, { melded: "Q K A Q Q Q", held: "", sum: "" });
});

test("a refused entry is sent again, to be asked about", () => {
  assert.equal(takenOver("pads", (text) => text.replace("waiting", "refused")).entries.length, 1);
});

test("everyone's totals become an entry each", () => {
  assert.deepEqual(
    takenOver("totals").entries.map(({ fields, keepsBlankSide }) => [fields, keepsBlankSide]),
    [
      [{ melded_total: "", held_total: "4", net: "", confirm: "" }, true],
      [{ melded_total: "", held_total: "", net: "−12", confirm: "" }, true],
    ],
  );
});

test("the second release's entries keep their meaning, and two tabs give them the same ids", () => {
  const records = [{ melded_total: "45" }, { held_total: "4", keep_other_side: "yes" }].map(
    (fields, at) => ({ hand: 2, seat: at + 1, revision: 1, entry: { fields } }),
  );
  const [{ entries }, again] = [1, 2].map(() => migrated(fromSecondRelease(records)));
  assert.deepEqual(entries, again.entries);
  assert.deepEqual(
    entries.map(({ fields, keepsBlankSide }) => [fields, keepsBlankSide]),
    [
      [{ melded_total: "45" }, false],
      [{ held_total: "4" }, true],
    ],
  );
});

test("its new hands follow one another, and what had arrived is not sent again", () => {
  const entry = { fields: { net: "5" } };
  const { entries, drafts } = migrated(
    fromSecondRelease([
      { hand: 8, seat: 1, entry, arrived: true },
      ...[10, 9].flatMap((hand) => [1, 2].map((seat) => ({ hand, seat, entry }))),
      { hand: 10, seat: 2, draft: { fields: { net: "6" } } },
      { hand: 11, seat: 1, draft: { fields: { net: "7" } } },
    ]),
  );
  const [ninth, tenth] = [entries[0].hand.id, entries[2].hand.id];
  assert.deepEqual(
    entries.map(({ hand }) => [hand.id, hand.after]),
    [
      [ninth, 8],
      [ninth, 8],
      [tenth, ninth],
      [tenth, ninth],
    ],
  );
  assert.deepEqual(
    drafts.map(({ hand, replaces }) => [hand.id, replaces]),
    [
      [tenth, entries[3].id],
      [`after-${tenth}`, 0],
    ],
  );
});

test("the second release's drafts keep their cards, their sums and their steps to undo", () => {
  const blank = { melded: "", held: "", melded_total: "", held_total: "", net: "" };
  const drafts = [
    { fields: { ...blank, melded: "K K K", held_total: "10+5" }, steps: [blank] },
    { fields: { ...blank, net: "45 plus 30 = 75" }, steps: [] },
    { fields: { ...blank, melded_total: "45 30", playing: "y" }, steps: [] },
  ];
  const records = drafts.map((draft, at) => ({ hand: 2, seat: at + 1, revision: 3, draft }));
  const { drafts: kept } = migrated(fromSecondRelease(records));
  assert.deepEqual(
    kept.map(({ draft, replaces }) => [draft.value, draft.steps.length, draft.playing, replaces]),
    [
      [{ melded: "K K K", held: "", sum: "−10−5+" }, 1, false, 3],
      [{ melded: "", held: "", sum: "45+30" }, 0, false, 3],
      [{ melded: "45 30", held: "", sum: "" }, 0, true, 3],
    ],
  );
});
