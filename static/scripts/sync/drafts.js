// What is on this phone's pads and not yet saved, so that a reload or another tab finds it.
/** @import { PhoneStorage } from "../page/storage.js" */
/** @import { KeptDraft, Label } from "../types.js" */

export class Drafts {
  /**
   * @param {PhoneStorage} storage
   * @param {string} table
   */
  constructor(storage, table) {
    this.storage = storage;
    this.prefix = `pad ${table} `;
  }

  /** @returns {KeptDraft[]} In the order of their hands and seats. */
  all() {
    const drafts = this.storage.keys(this.prefix).flatMap((key) => this.storage.read(key) ?? []);
    return drafts.sort((a, b) => a.hand.number - b.hand.number || a.player.id - b.player.id);
  }

  /** @param {KeptDraft} kept */
  put(kept) {
    this.storage.write(this.#key(kept), kept);
  }

  /** @param {Label} label */
  remove(label) {
    this.storage.remove(this.#key(label));
  }

  /** @param {Label} label */
  #key({ game, hand, player }) {
    return `${this.prefix}${game}/${hand.id}/${player.id}`;
  }
}
