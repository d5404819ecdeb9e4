// What this phone holds for a table and the server does not: unsent entries, and drafts.
/** @import { Entry, KeptDraft, Label, Receipt, Unsent } from "../types.js" */

/** @typedef {Pick<Label, "game" | "hand" | "seat">} Place */

/**
 * Records in storage, one for each seat in each hand. Each has its own key, so that two tabs
 * cannot overwrite each other's.
 * @template {Label} Kept
 */
class RecordStore {
  /**
   * @param {Record<string, string>} storage
   * @param {string} prefix
   */
  constructor(storage, prefix) {
    this.storage = storage;
    this.prefix = prefix;
  }

  /** @param {Place} place */
  #key({ game, hand, seat }) {
    return `${this.prefix}${game}/${hand}/${seat}`;
  }

  /**
   * @param {Place} place
   * @returns {Kept | null}
   */
  get(place) {
    return JSON.parse(this.storage[this.#key(place)] ?? "null");
  }

  /** @param {Kept} record */
  put(record) {
    this.storage[this.#key(record)] = JSON.stringify(record);
  }

  /** @param {Place} place */
  remove(place) {
    delete this.storage[this.#key(place)];
  }

  /** @returns {Kept[]} In the order of play. */
  all() {
    return Object.keys(this.storage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(this.storage[key]))
      .sort((a, b) => a.game - b.game || a.hand - b.hand || a.seat - b.seat);
  }

  /**
   * @param {number} game
   * @param {number} first
   * @param {number} last
   * @param {number} by
   */
  move(game, first, last, by) {
    const moving = this.all().filter((r) => r.game === game && first <= r.hand && r.hand <= last);
    for (const record of moving) this.remove(record);
    for (const record of moving) {
      this.put({ ...record, hand: record.hand + by, number: record.number + by });
    }
  }
}

export class Outbox {
  /**
   * @param {Record<string, string>} storage
   * @param {string} table Not its link, which may be replaced before everything is sent.
   */
  constructor(storage, table) {
    /** @type {RecordStore<Unsent>} */
    this.entries = new RecordStore(storage, `unsent ${table} `);
    /** @type {RecordStore<KeptDraft>} */
    this.drafts = new RecordStore(storage, `editing ${table} `);
  }

  get unsent() {
    return this.entries.all().filter((record) => !record.arrived);
  }

  /** The entries to send next: hands go one at a time, in order. */
  get firstHand() {
    const { unsent } = this;
    return unsent.filter(({ game, hand }) => game === unsent[0].game && hand === unsent[0].hand);
  }

  /**
   * @param {Label} label
   * @param {KeptDraft["draft"]} draft
   */
  keepDraft(label, draft) {
    const kept = { ...this.#asBegun(label), draft };
    this.drafts.put(kept);
    return kept;
  }

  /**
   * @param {Label} label
   * @param {Entry} entry
   */
  add(label, entry) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.entries.put({ ...this.#asBegun(label), id, entry, arrived: false });
    this.drafts.remove(label);
  }

  /**
   * What another phone saves once this one has begun must be asked about, not overwritten.
   * @param {Label} label
   */
  #asBegun(label) {
    const unsent = this.entries.get(label);
    const begun = this.drafts.get(label) ?? (unsent && !unsent.arrived ? unsent : label);
    return { ...label, revision: begun.revision, stamp: begun.stamp, current: begun.current };
  }

  /**
   * @param {Unsent[]} sent
   * @param {Receipt} receipt
   */
  settle(sent, { revisions, movedBy }) {
    for (const record of sent) {
      const revision = revisions[record.seat];
      const kept = this.entries.get(record);
      const draft = this.drafts.get(record);
      if (revision === undefined) {
        if (kept?.id === record.id) this.entries.remove(record);
        continue;
      }
      // Whatever was entered on top of it meanwhile starts from the revision just saved.
      if (kept) this.entries.put({ ...kept, revision, arrived: kept.id === record.id });
      if (draft?.revision === record.revision) this.drafts.put({ ...draft, revision });
    }
    if (movedBy) this.#moveLater(sent[0].game, sent[0].hand, movedBy);
  }

  forgetArrived() {
    const arrived = this.entries.all().filter((record) => record.arrived);
    for (const record of arrived) this.entries.remove(record);
    return arrived.length > 0;
  }

  /**
   * @param {number} game
   * @param {number} hand
   * @param {boolean} closeUp For a hand that only this phone knows, so that no gap is left.
   */
  dropHand(game, hand, closeUp) {
    for (const store of [this.entries, this.drafts]) {
      for (const record of store.all()) {
        if (record.game === game && record.hand === hand) store.remove(record);
      }
    }
    if (closeUp) this.#moveLater(game, hand, -1);
  }

  /**
   * Moves the new hands that run on from one that has been moved or dropped.
   * @param {number} game
   * @param {number} after
   * @param {number} by
   */
  #moveLater(game, after, by) {
    const records = [...this.entries.all(), ...this.drafts.all()];
    let last = after;
    while (isNewHand(records.filter((each) => each.game === game && each.hand === last + 1)))
      last++;
    this.entries.move(game, after + 1, last, by);
    this.drafts.move(game, after + 1, last, by);
  }
}

/** @param {Label[]} records */
function isNewHand(records) {
  return records.length > 0 && records.every((record) => record.revision === 0);
}
