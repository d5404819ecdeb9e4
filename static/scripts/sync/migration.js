// Migrates the unsent entries and drafts that the first two releases left in a phone's storage.
/** @import { Fields, Label } from "../types.js" */
/** @import { Store } from "./store.js" */
import { Draft } from "../entry/draft.js";
import { BLANK } from "../entry/value.js";

const TYPED = ["melded", "held", "melded_total", "held_total", "net"];

/**
 * An entry or a draft as the second release stored it. Hands that the server had not seen were
 * given the ids that the phone expected it to use.
 * @typedef {object} OldRecord
 * @property {string} key
 * @property {number} game
 * @property {number} hand
 * @property {number} number
 * @property {number} seat
 * @property {string} name
 * @property {number} revision
 * @property {string} stamp
 * @property {string} rules
 * @property {string} [id]
 * @property {boolean} [arrived]
 * @property {import("../types.js").Entry} [entry]
 * @property {{fields: Fields, steps?: Fields[]}} [draft]
 */

/** @param {Store} store */
export function migrateStorage({ storage, table, outbox, drafts, oldKeys }) {
  /** @param {string} prefix */
  const read = (prefix) =>
    storage.keys(`${prefix} ${table} `).map((key) => ({ ...storage.read(key), key }));
  /** @type {OldRecord[]} */
  const records = [
    ...read("draft").flatMap(fromFirstRelease),
    ...read("unsent"),
    ...read("editing"),
  ];
  records.sort((a, b) => a.game - b.game || a.hand - b.hand || a.seat - b.seat);
  const unsent = records.filter((record) => record.entry && !record.arrived);

  for (const record of unsent) {
    const { fields: oldFields = {}, ...shown } = record.entry ?? {};
    const { keep_other_side: isRowOfTotals, ...fields } = oldFields;
    outbox.append({
      ...labelOf(record, unsent),
      kind: "entry",
      id: idOf(record),
      at: 0,
      fields,
      keepsBlankSide: Boolean(isRowOfTotals),
      shown: { points: null, heldPoints: null, emptyHanded: null, ...shown },
    });
  }
  for (const record of records) {
    if (!record.draft) continue;
    const label = labelOf(record, unsent);
    const under = inHand(record, record.hand, unsent).find(({ seat }) => seat === record.seat);
    drafts.put({
      ...label,
      replaces: under ? idOf(under) : label.replaces,
      draft: draftOf(record.draft),
    });
  }
  if (storage.refused) return; // The old records are the only ones that would outlast this page.
  for (const key of oldKeys) storage.remove(key);
}

/**
 * The ids follow from the records, so two tabs that migrate at once send each entry once.
 * @param {OldRecord} record
 */
function idOf(record) {
  return `old-${record.id}`;
}

/**
 * @param {OldRecord} record
 * @param {number} hand
 * @param {OldRecord[]} unsent
 */
function inHand({ game }, hand, unsent) {
  return unsent.filter((each) => each.game === game && each.hand === hand);
}

/**
 * A hand with only first entries becomes one that this phone dealt, and follows the one before it.
 * @param {OldRecord} record
 * @param {OldRecord[]} unsent
 * @returns {Label}
 */
function labelOf(record, unsent) {
  /** @param {number} hand */
  function nameOf(hand) {
    const entries = inHand(record, hand, unsent);
    const isNew = entries.length > 0 && entries.every(({ revision }) => revision === 0);
    return isNew ? `${idOf(entries[0])}-hand` : hand;
  }
  const { game, number, seat, name, revision, stamp, rules } = record;
  const after = nameOf(record.hand - 1);
  const followsUnsent = typeof after === "string" && !revision;
  const own = nameOf(record.hand);
  const isDealt = !(followsUnsent && own === record.hand && record.draft);
  return {
    game,
    stamp,
    replaces: revision,
    sawEnd: false,
    isDealt,
    hand: { id: isDealt ? own : `after-${after}`, after, number, players: [], rules },
    player: { id: seat, name, person: 0, team: 0 },
  };
}

/** @param {{fields: Fields, steps?: Fields[]}} old */
function draftOf({ fields, steps = [] }) {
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
 * The first release stored a whole form: one player's, or everyone's totals.
 * @param {{key: string, path: string, fields: Fields, about: string, state: string, at: number}} old
 * @returns {OldRecord[]}
 */
function fromFirstRelease({ key, path, fields: form, about, state, at }) {
  const [, game, number] = (path.match(/games\/(\d+)\/hands\/(\d+)/) ?? []).map(Number);
  const hand = Number(form.hand_id);
  return formsIn(form).map(([seat, typed]) => {
    const fields = entryFields(typed);
    const name = about.match(/^(.*)’s hand \d+$/s)?.[1] ?? `Player ${seat}`;
    const record = { key, game, hand, number, seat, name, stamp: "", rules: "" };
    const entry = { fields, points: null, heldPoints: null, emptyHanded: null };
    return {
      ...record,
      revision: Number(typed.revision),
      ...(state === "unsaved" ? { draft: { fields } } : { id: `${at}-${hand}-${seat}`, entry }),
    };
  });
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
    .map(([seat, row]) => [seat, { ...row, confirm: fields.confirm ?? "", keep_other_side: "y" }]);
}

/** @param {Fields} form */
function entryFields(form) {
  const names = [...TYPED, "playing", "confirm", "keep_other_side"];
  const fields = Object.fromEntries(
    Object.entries(form).filter(([name]) => names.includes(name) || /^ace-/.test(name)),
  );
  if (form.minus && fields.net) fields.net = `-${fields.net.replace(/^\s*[-−+]/, "")}`;
  return fields;
}
