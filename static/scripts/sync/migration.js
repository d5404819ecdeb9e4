// Migrates the unsent entries and drafts that earlier releases left in a phone's storage.
/** @import { Fields } from "../types.js" */
/** @import { Outbox } from "./outbox.js" */
import { Draft } from "../entry/draft.js";
import { BLANK } from "../entry/value.js";

const TOTALS = ["melded_total", "held_total", "net"];
const TYPED = ["melded", "held", ...TOTALS];

/**
 * @param {Record<string, string>} storage
 * @param {string[]} keys The first release's. Each is "draft TABLE GAME/HAND/SEAT" and then
 *   "draft" or "saved".
 * @param {Outbox} outbox
 */
export function migrateStorage(storage, keys, outbox) {
  // The second release kept a draft, and each step to undo, as form fields.
  for (const kept of outbox.drafts.all()) {
    const { fields, steps } = /** @type {{fields?: Fields, steps?: Fields[]}} */ (
      /** @type {unknown} */ (kept.draft)
    );
    if (fields) outbox.drafts.put({ ...kept, draft: draftOf(fields, steps) });
  }
  for (const record of outbox.unsent.filter(({ stamp }) => !stamp)) {
    const fields = withBlanks(record.entry.fields);
    outbox.entries.put({ ...record, entry: { ...record.entry, fields } });
  }
  const records = keys.map((key) => ({ ...JSON.parse(storage[key]), key }));
  // Drafts go last, since adding an entry removes the draft that was begun on top of it.
  const isDraft = (/** @type {{state: string}} */ record) => Number(record.state === "unsaved");
  records.sort((a, b) => isDraft(a) - isDraft(b) || a.at - b.at);
  for (const record of records) {
    const [, game, number] = record.path.match(/games\/(\d+)\/hands\/(\d+)/).map(Number);
    const hand = Number(record.fields.hand_id);
    for (const [seat, form] of formsIn(record.fields)) {
      const label = {
        ...{ game, hand, number, seat, revision: Number(form.revision) },
        ...{ name: nameIn(record.about, seat), stamp: "", rules: "", current: true },
      };
      const fields = entryFields(form);
      if (isDraft(record)) outbox.keepDraft(label, draftOf(fields));
      else outbox.add(label, { fields, points: null, heldPoints: null, emptyHanded: null });
    }
    delete storage[record.key];
  }
}

/**
 * The second release dropped the blank fields of the first's entries, and flagged rows of totals.
 * The server tells the two apart by their blanks: only a row has no card fields.
 * @param {Fields} fields
 */
function withBlanks({ keep_other_side: isRow, ...fields }) {
  if (TOTALS.every((name) => name in fields)) return fields;
  return { ...Object.fromEntries((isRow ? TOTALS : TYPED).map((name) => [name, ""])), ...fields };
}

/**
 * @param {Fields} fields
 * @param {Fields[]} steps
 */
function draftOf(fields, steps = []) {
  const playing = Boolean(fields.playing);
  const draft = Draft.from(fields, playing);
  Object.assign(draft, { playing, asNet: Boolean(fields.net), touched: true, start: BLANK });
  draft.steps = steps.map((step) => {
    const { value, sumSelected } = Draft.from(step, playing);
    return { value, sumSelected };
  });
  return draft;
}

/**
 * One player's form, or the filled rows of everyone's totals, by seat.
 * @param {Fields} fields
 * @returns {[number, Fields][]}
 */
function formsIn(fields) {
  if (fields.seat_id) return [[Number(fields.seat_id), fields]];
  /** @type {Map<number, Fields>} */
  const rows = new Map();
  for (const [key, value] of Object.entries(fields)) {
    const [, seat, name] = key.match(/^seat-(\d+)-(.+)/) ?? [];
    if (seat) rows.set(Number(seat), { ...rows.get(Number(seat)), [name]: value });
  }
  const given = (fields.keep ?? "").split(" ").map(Number);
  return [...rows]
    .filter(([seat, row]) => !given.includes(seat) && TYPED.some((name) => row[name]?.trim()))
    .map(([seat, row]) => [seat, { ...row, confirm: fields.confirm ?? "" }]);
}

/**
 * Blank fields are kept, since a blank side on one player's form clears what was saved.
 * @param {Fields} form
 */
function entryFields(form) {
  const names = [...TYPED, "playing", "confirm"];
  const fields = Object.fromEntries(
    Object.entries(form).filter(([name]) => names.includes(name) || /^ace-/.test(name)),
  );
  if (form.minus && fields.net) fields.net = `-${fields.net.replace(/^\s*[-−+]/, "")}`;
  return fields;
}

/**
 * @param {string} about Such as "Ann’s hand 3", or "hand 3’s totals".
 * @param {number} seat
 */
function nameIn(about, seat) {
  return about.match(/^(.*)’s hand \d+$/s)?.[1] ?? `Player ${seat}`;
}
