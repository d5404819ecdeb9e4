// Writes the three kinds of change into the outbox.
/** @import { Game } from "../game/game.js" */
/** @import { Store } from "../sync/store.js" */
/** @import { Change, Entry, EntryChange, KeptDraft, Label } from "../types.js" */
import { newId } from "../sync/outbox.js";
import { describeSeat } from "./labels.js";

/**
 * Appends an entry, and returns the change. A hand's first entry deals it, and gives it an id.
 * @param {Store} store
 * @param {Label} label
 * @param {Entry} entry
 * @param {KeptDraft[]} drafts Those for the same hand, which stay with it.
 */
export function appendEntry(store, { isDealt, ...label }, { fields, ...shown }, drafts) {
  const hand = isDealt ? label.hand : { ...label.hand, id: newId() };
  /** @type {EntryChange} */
  const change = { kind: "entry", ...label, hand, fields, shown, id: newId(), at: Date.now() };
  store.outbox.append(change);
  if (!isDealt) relabel(store, drafts, { hand, isDealt: true });
  return change;
}

/**
 * @param {Store} store
 * @param {Game} last
 * @param {{people: {name: string, person: number, id?: number}[], partners: boolean, dealer: number}} seating
 */
export function appendStart(store, last, { people, partners, dealer }) {
  const { stamp, newGame } = last.snapshot;
  store.outbox.append({
    kind: "start",
    id: newId(),
    at: Date.now(),
    stamp,
    after: last.names[0],
    afterHands: last.hands[last.hands.length - 1].number - 1,
    players: people.map((each, at) => ({
      ...describeSeat({ ...each, id: at + 1, team: 0 }),
      lastSeat: each.id ?? 0,
    })),
    rules: newGame.rules,
    stake: newGame.stake,
    partners,
    dealer,
  });
}

/**
 * @param {Store} store
 * @param {Change[]} changes
 */
export function appendDrop(store, changes) {
  const ids = changes.map(({ id }) => id);
  store.outbox.append({ kind: "drop", id: newId(), at: Date.now(), changes: ids });
}

/**
 * @param {Store} store
 * @param {KeptDraft[]} drafts
 * @param {Partial<Label>} label
 */
export function relabel(store, drafts, label) {
  for (const kept of drafts) {
    store.drafts.remove(kept);
    store.drafts.put({ ...kept, ...label });
  }
}
