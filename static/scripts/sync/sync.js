// Keeps a phone in step with its table. Each round sends the outbox, or else asks what has changed.
/** @import { Connection } from "../page/connection.js" */
/** @import { Change } from "../types.js" */
/** @import { Store } from "./store.js" */

const MINUTE = 60_000;
const USUAL_CHANGES = 100; // A request ends with the hand that takes it past this many changes.
const MAX_CHANGES = 500; // This is the limit in web/pages/outbox.py.

/**
 * What a page does to stay up to date.
 * @typedef {object} Follower
 * @property {() => string} address Where to poll.
 * @property {(response: Response) => Promise<boolean>} take Resolves to whether to ask again now.
 * @property {() => void} [reload] It is called when the server runs another release.
 */

export class Sync {
  /** Whether the link has been replaced, or the table deleted. */
  gone = false;
  /** Why the server can take nothing for now, such as a full disk. */
  failure = "";
  /** @type {Follower | null} */
  follower = null;
  #lastActivity = Date.now();
  #rounds = Promise.resolve();

  /**
   * @param {{connection: Connection, store: Store, render: () => void}} parts
   * @param {string} home The table's address.
   * @param {string} token For CSRF. A wrong one is replaced.
   */
  constructor({ connection, store, render }, home, token) {
    this.connection = connection;
    this.store = store;
    this.render = render;
    this.home = home;
    this.token = token;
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

  /** Rounds never overlap, so replies are taken in the order that they were asked for. */
  catchUp() {
    const round = () => this.#round();
    this.#rounds = this.#rounds.then(round, round);
    return this.#rounds;
  }

  async #round() {
    let more = true;
    while (more) {
      const changes = firstChanges(this.store.outbox.all());
      more = await (changes.length ? this.#send(changes) : this.#poll());
    }
  }

  /**
   * Resolves to whether there is more to do in this round.
   * @param {Change[]} changes
   */
  async #send(changes) {
    const { store } = this;
    const showing = store.gameAfter(changes);
    // A win can be checked only once all of its hands have arrived.
    const isLast = changes.length === store.outbox.all().length;
    const announced = isLast ? store.notices.announcedWins : [];
    const body = () => JSON.stringify({ changes, showing, announced, now: Date.now() });
    const address = `${this.home}/outbox${store.follows ? "?follow" : ""}`;
    const post = () => this.connection.ask(address, { body: body(), token: this.token });
    let response = await post();
    if (response?.status === 400) {
      this.token = (await response.json()).csrf_token; // The cookie was lost, or the page is old.
      response = await post();
    }
    if (!response || !this.#isUsable(response)) return false;
    const reply = await response.json();
    this.failure = reply.error ?? "";
    if (reply.notice) store.notices.add(reply.notice);
    if (response.ok && isLast) store.notices.forgetWins();
    if (response.ok) store.take(reply, changes);
    this.render();
    return response.ok && store.outbox.all().length > 0;
  }

  async #poll() {
    const { follower } = this;
    const response = follower && (await this.connection.ask(follower.address()));
    if (!follower || !response || !this.#isUsable(response)) return false;
    // Anything entered meanwhile was laid over the old scores, and its own reply brings the new.
    if (this.store.outbox.all().length) return true;
    if (response.status !== 204) this.wake();
    return follower.take(response);
  }

  /** @param {Response} response */
  #isUsable(response) {
    if (this.connection.outdated) {
      this.follower?.reload?.();
      return false;
    }
    const gone = response.headers.has("Scorekeeper-Gone");
    if (gone) this.store.forgetScores();
    if (gone !== this.gone) {
      this.gone = gone;
      this.render();
    }
    return !gone;
  }
}

/**
 * Returns as much as one request should carry. A hand's entries go together, and so do changes
 * with whatever drops them.
 * @param {Change[]} changes
 */
function firstChanges(changes) {
  const handOf = (/** @type {Change} */ change) => change.kind === "entry" && change.hand.id;
  let end = Math.max(USUAL_CHANGES, changes.map(({ kind }) => kind).lastIndexOf("drop") + 1);
  while (end < changes.length && handOf(changes[end]) === handOf(changes[end - 1])) end++;
  return changes.slice(0, Math.min(end, MAX_CHANGES));
}
