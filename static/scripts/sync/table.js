// Keeps a phone in step with its table: one cheap poll, and after a change one fetch of the page.
/** @import { Connection } from "../page/connection.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Sender } from "./sender.js" */

const MINUTE = 60_000;

export class Table {
  /** Whether the link has been replaced, or the table deleted. */
  gone = false;
  /**
   * Set by a page that follows the table. Gives the stamp that it then shows, or null if offline.
   * @type {((stamp: string) => Promise<string | null>) | null}
   */
  refresh = null;
  #lastActivity = Date.now();
  #stampAskedAt = "";
  #urgent = false;
  #rounds = Promise.resolve();

  /**
   * @param {{connection: Connection, outbox: Outbox, sender: Sender}} parts
   * @param {string} home The table's address.
   * @param {string} stamp Of the page as it was drawn.
   * @param {() => void} changed
   */
  constructor({ connection, outbox, sender }, home, stamp, changed) {
    this.connection = connection;
    this.outbox = outbox;
    this.sender = sender;
    this.home = home;
    this.stamp = stamp;
    this.changed = changed;
  }

  /** Milliseconds until the next poll. A table that has gone quiet is asked less often. */
  get pause() {
    const quiet = Date.now() - this.#lastActivity;
    if (quiet < 2 * MINUTE) return 1000;
    return quiet < 30 * MINUTE ? 1600 : 10_000;
  }

  wake() {
    this.#lastActivity = Date.now();
  }

  /** After the outbox has changed, or a question has been answered. */
  send() {
    this.#urgent = true;
    this.changed();
    return this.catchUp();
  }

  /** For a page that wants more of the table than it was given. */
  fetchAgain() {
    this.stamp = "";
    return this.catchUp();
  }

  /** Rounds never overlap, so the page is always fetched after whatever was sent. */
  catchUp() {
    const round = () => this.#round();
    this.#rounds = this.#rounds.then(round, round);
    return this.#rounds;
  }

  async #round() {
    const urgent = this.#urgent;
    const stamp = urgent && !this.connection.offline ? this.stamp : await this.#poll();
    if (stamp === null) return;
    this.#urgent = false;
    const taken = await this.#send(stamp, urgent);
    if (this.refresh && (taken || stamp !== this.stamp || this.connection.outdated)) {
      this.wake();
      const shown = await this.refresh(stamp);
      if (shown === null) return;
      this.stamp = shown;
      this.outbox.forgetArrived();
      this.changed();
    } else if (!urgent && this.outbox.forgetArrived()) this.changed();
  }

  async #poll() {
    const response = await this.connection.ask(`${this.home}/version`);
    if (response && this.gone === response.ok) {
      this.gone = !response.ok;
      this.changed();
    }
    return response?.ok ? response.text() : null;
  }

  /**
   * @param {string} stamp
   * @param {boolean} urgent
   */
  async #send(stamp, urgent) {
    const { sender } = this;
    // A question stands until it is answered, or the table changes.
    if (sender.question && !urgent && stamp === this.#stampAskedAt) return false;
    const { question, failure } = sender;
    const taken = await sender.sendAll();
    this.#stampAskedAt = this.connection.offline ? "" : stamp;
    if (taken || sender.question !== question || sender.failure !== failure) this.changed();
    return taken;
  }
}
