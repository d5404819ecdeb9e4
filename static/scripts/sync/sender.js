// Empties the outbox, hand by hand. The server decides where each goes, or has a question.
/** @import { Connection } from "../page/connection.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Unsent } from "../types.js" */

export class Sender {
  /** The server's question about the first unsent hand, as HTML. Later hands wait behind it. */
  question = "";
  /** Why the server can take nothing for now, such as a full disk. */
  failure = "";
  /** @type {Record<string, string>} */
  #answers = {};
  #asked = ""; // the ids of the entries that the question and its answers are about
  /** Answers that also hold for the rest of a game's hands, so that it is asked only once. */
  #standing = { game: 0, answers: {} };

  /**
   * @param {Connection} connection
   * @param {Outbox} outbox
   * @param {string} address
   * @param {string} token For CSRF. A wrong one is replaced.
   */
  constructor(connection, outbox, address, token) {
    this.connection = connection;
    this.outbox = outbox;
    this.address = address;
    this.token = token;
  }

  /** @param {Record<string, string>} answers */
  answer(answers) {
    Object.assign(this.#answers, answers);
    this.question = "";
  }

  /** Returns whether any hand was taken. */
  async sendAll() {
    let taken = false;
    while (await this.#send(this.outbox.firstHand)) taken = true;
    return taken;
  }

  /** @param {Unsent[]} hand */
  async #send(hand) {
    const ids = hand.map((record) => record.id).join();
    if (ids !== this.#asked) {
      this.#asked = ids;
      this.#answers = hand[0]?.game === this.#standing.game ? this.#standing.answers : {};
      this.#standing = { game: 0, answers: {} };
      this.question = this.failure = "";
    }
    const response = hand.length ? await this.#post(hand) : null;
    if (!response) return false;
    const reply = await response.json();
    this.question = reply.question ?? "";
    this.failure = reply.error ?? "";
    if (!response.ok) return false;
    this.outbox.settle(hand, reply);
    this.#standing = { game: hand[0].game, answers: reply.standing };
    return true;
  }

  /** @param {Unsent[]} hand */
  async #post(hand) {
    const form = new URLSearchParams({ ...this.#answers, entries: JSON.stringify(hand) });
    form.set("csrf_token", this.token);
    const response = await this.connection.ask(this.address, form);
    if (response?.status !== 400) return response;
    // The cookie was lost, or the page is a kept copy.
    this.token = (await response.json()).csrf_token;
    form.set("csrf_token", this.token);
    return this.connection.ask(this.address, form);
  }
}
