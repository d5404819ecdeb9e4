// The changes that this phone has made and the server has not yet taken. They are only ever
// appended, and none is altered. Each has a key of its own, so two tabs cannot overwrite each other.
/** @import { PhoneStorage } from "../page/storage.js" */
/** @import { Change } from "../types.js" */

/** It begins with a letter, so that it can never be taken for one of the server's numbers. */
export function newId() {
  const words = [...crypto.getRandomValues(new Uint32Array(2))];
  return `c${words.map((word) => word.toString(36).padStart(7, "0")).join("")}`;
}

export class Outbox {
  /**
   * @param {PhoneStorage} storage
   * @param {string} table Not its link, which may be replaced before everything is sent.
   */
  constructor(storage, table) {
    this.storage = storage;
    this.prefix = `change ${table} `;
  }

  /** @returns {Change[]} Oldest first. */
  all() {
    const stored = this.storage.keys(this.prefix).flatMap((key) => this.storage.read(key) ?? []);
    return stored.sort((a, b) => a.position - b.position).map(({ change }) => change);
  }

  /** @param {Change} change */
  append(change) {
    const positions = this.storage.keys(this.prefix).map((key) => this.storage.read(key)?.position);
    const position = Math.max(0, ...positions.filter(Boolean)) + 1;
    this.storage.write(this.prefix + change.id, { position, change });
  }

  /** @param {Change[]} changes The server has taken these. */
  remove(changes) {
    for (const { id } of changes) this.storage.remove(this.prefix + id);
  }
}

/**
 * Returns the starts and entries that no later change has dropped.
 * @param {Change[]} changes
 */
export function withoutDropped(changes) {
  const dropped = changes.flatMap((change) => (change.kind === "drop" ? change.changes : []));
  return changes.flatMap((change) =>
    change.kind === "drop" || dropped.includes(change.id) ? [] : [change],
  );
}
