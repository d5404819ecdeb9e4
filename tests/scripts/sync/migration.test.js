import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { migrateStorage } from "../../../static/scripts/sync/migration.js";
import { Outbox } from "../../../static/scripts/sync/outbox.js";

const FILE = new URL("../../formats/1/phone-storage.json", import.meta.url);

function takenOver(name, change = (text) => text) {
  const storage = JSON.parse(change(readFileSync(FILE, "utf8")))[name];
  const released = () => Object.keys(storage).filter((key) => key.startsWith("draft "));
  const outbox = new Outbox(storage, "table");
  migrateStorage(storage, released(), outbox);
  assert.deepEqual(released(), []);
  return outbox;
}

test("a waiting entry and a draft keep their places and revisions", () => {
  const outbox = takenOver("pads");
  const [[unsent], [draft]] = [outbox.unsent, outbox.drafts.all()];
  const place = ({ game, hand, seat, name, revision }) => [game, hand, seat, name, revision];
  assert.deepEqual(place(unsent), [3, 1, 2, "Bob", 2]);
  const blank = { melded_total: "", held_total: "", net: "" };
  assert.deepEqual(unsent.entry.fields, { ...blank, melded: "5 5 5", held: "9" });
  assert.deepEqual(place(draft), [3, 1, 1, "Ann", 1]);
  assert.deepEqual(draft.draft.value, { melded: "Q K A Q Q Q", held: "", sum: "" });
});

test("a refused entry is sent again, to be asked about", () => {
  assert.equal(takenOver("pads", (text) => text.replace("waiting", "refused")).unsent.length, 1);
});

test("everyone's totals become an entry each", () => {
  assert.deepEqual(
    takenOver("totals").unsent.map(({ entry }) => entry.fields),
    [
      { melded_total: "", held_total: "4", net: "", confirm: "" },
      { melded_total: "", held_total: "", net: "−12", confirm: "" },
    ],
  );
});

test("entries that the second release took over keep their meaning, however often migrated", () => {
  const stored = [{ melded_total: "45" }, { held_total: "4", keep_other_side: "yes" }];
  const storage = Object.fromEntries(
    stored.map((fields, at) => {
      const record = { game: 1, hand: 2, seat: at + 1, stamp: "", entry: { fields } };
      return [`unsent table 1/2/${at + 1}`, JSON.stringify(record)];
    }),
  );
  const outbox = new Outbox(storage, "table");
  migrateStorage(storage, [], outbox);
  migrateStorage(storage, [], outbox);
  assert.deepEqual(
    outbox.unsent.map(({ entry }) => entry.fields),
    [
      { melded: "", held: "", melded_total: "45", held_total: "", net: "" },
      { melded_total: "", held_total: "4", net: "" },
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
  const storage = Object.fromEntries(
    drafts.map((draft, at) => {
      const record = { game: 1, hand: 2, seat: at + 1, revision: 3, draft };
      return [`editing table 1/2/${at + 1}`, JSON.stringify(record)];
    }),
  );
  const outbox = new Outbox(storage, "table");
  migrateStorage(storage, [], outbox);
  const kept = outbox.drafts.all();
  assert.deepEqual(
    kept.map(({ draft, revision }) => [draft.value, draft.steps.length, draft.playing, revision]),
    [
      [{ melded: "K K K", held: "", sum: "−10−5+" }, 1, false, 3],
      [{ melded: "", held: "", sum: "45+30" }, 0, false, 3],
      [{ melded: "45 30", held: "", sum: "" }, 0, true, 3],
    ],
  );
});
