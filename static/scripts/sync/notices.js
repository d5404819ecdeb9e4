// The wins that this phone has announced from unsent hands, and what the server said about them.
/** @import { PhoneStorage } from "../page/storage.js" */
/** @import { Name, Seat } from "../types.js" */

export class Notices {
  /**
   * @param {PhoneStorage} storage
   * @param {string} table
   */
  constructor(storage, table) {
    this.storage = storage;
    this.winsKey = `announced ${table}`;
    this.unreadKey = `notice ${table}`;
  }

  /** @returns {{game: Name, winners: object[]}[]} */
  get announcedWins() {
    return this.storage.read(this.winsKey) ?? [];
  }

  /**
   * Notes who the phone now shows as a game's winners, which may be nobody.
   * @param {Name} game
   * @param {Seat[]} seats
   */
  announce(game, seats) {
    const others = this.announcedWins.filter((win) => win.game !== game);
    const winners = seats.map(({ id, name, person }) => ({ id, name, person }));
    const wins = winners.length ? [...others, { game, winners }] : others;
    // A write makes other tabs render, so it is done only for a change.
    if (JSON.stringify(wins) !== JSON.stringify(this.announcedWins)) {
      this.storage.write(this.winsKey, wins);
    }
  }

  forgetWins() {
    this.storage.remove(this.winsKey);
  }

  /** What the server has told this phone, until someone says that they have read it. */
  get unread() {
    return this.storage.get(this.unreadKey) ?? "";
  }

  /** @param {string} notice */
  add(notice) {
    this.storage.set(this.unreadKey, `${this.unread} ${notice}`.trim());
  }

  markRead() {
    this.storage.remove(this.unreadKey);
  }
}
