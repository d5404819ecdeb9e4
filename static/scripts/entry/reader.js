// Asking the server what some cards are, and adding them up here when it does not answer.
import { addUp, UNREAD } from "../game/card_values.js";
import { readPile } from "./cards.js";

/** @import {Fields} from "../types.js" */
/** @import {Values} from "../game/card_values.js" */

/**
 * A question about the cards that affects their points, such as whether an ace is low.
 * @typedef {object} CardQuestion
 * @property {string} kind "ace", "wild", "four" or "special".
 * @property {number} index Of its card among the melded ones, or of the last card of its set.
 * @property {string} text
 * @property {string | null} chosen The key of a choice. Null while it is open.
 * @property {{key: string, label: string, points: number, melded: string}[]} choices
 *   Each with the melded cards as they are written with that answer.
 */

/**
 * What an entry's cards come to. Points are null where they are not known.
 * @typedef {object} Reading
 * @property {string} error Why the cards cannot be saved, or "".
 * @property {string | null} melded The cards that were understood.
 * @property {string | null} held
 * @property {string} asRead The melded cards with every answer marked.
 * @property {{size: number, points: number | null}[]} melds
 * @property {CardQuestion[]} questions
 * @property {number | null} meldedPoints
 * @property {number | null} heldPoints
 * @property {boolean} [awaited] A stopgap, until the server's reading arrives.
 */

/**
 * @typedef {object} CardsToRead
 * @property {string} melded
 * @property {string} held
 * @property {Fields} saved The entry that these cards would replace.
 * @property {string} rules
 * @property {Values} values
 */

const TIMEOUT = 3000; // After this many milliseconds, the phone adds up the cards itself.

export class Reader {
  /**
   * The server's replies by query, so that a late one cannot replace a newer one. It is null where
   * the server gave none.
   * @type {Map<string, Partial<Reading> | null>}
   */
  #replies = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #requests = new Map();
  /** @type {Reading | null} */
  #last = null;

  /**
   * @param {(query: string) => Promise<Partial<Reading> | null>} ask
   * @param {() => void} onReply
   */
  constructor(ask, onReply) {
    this.ask = ask;
    this.onReply = onReply;
  }

  /**
   * Returns the best reading there is now. If the server sends a better one, `onReply` is called.
   * @param {CardsToRead} toRead
   * @param {boolean} offline
   * @returns {Reading}
   */
  read(toRead, offline) {
    if (offline) this.#forgetUnanswered();
    const own = addUp(toRead);
    const query = queryOf(toRead);
    const reply = this.#replies.get(query);
    const noCards = own.melded === "" && own.held === "";
    if (reply?.error) return { ...UNREAD, error: reply.error };
    if (reply) this.#last = { ...own, ...reply };
    else if (offline || noCards || reply === null) this.#last = own;
    else {
      this.#request(query);
      return meanwhile(own, this.#last);
    }
    return this.#last;
  }

  /**
   * Resolves to the reading to save. It waits for the server only if the phone is unsure.
   * @param {CardsToRead} toRead
   * @param {boolean} offline
   */
  async settle(toRead, offline) {
    const own = addUp(toRead);
    const plain = own.melded !== null && !own.questions.length;
    if (this.read(toRead, offline).awaited && !plain) await this.#requests.get(queryOf(toRead));
    return this.read(toRead, offline);
  }

  /** Forgets the queries that got no reply, so that they are sent again once the server is back. */
  #forgetUnanswered() {
    for (const [query, reply] of this.#replies) {
      if (reply) continue;
      this.#replies.delete(query);
      this.#requests.delete(query);
    }
  }

  /** @param {string} query */
  #request(query) {
    if (this.#requests.has(query)) return;
    const record = (/** @type {Partial<Reading> | null} */ reply) => {
      if (this.#replies.get(query)) return;
      this.#replies.set(query, reply);
      this.onReply();
    };
    const tired = new Promise((resolve) => setTimeout(resolve, TIMEOUT, null));
    this.#requests.set(query, Promise.race([this.ask(query).then(record), tired.then(record)]));
  }
}

/** @param {CardsToRead} toRead */
function queryOf({ melded, held, saved, rules }) {
  const given = { melded, held, saved: saved.as_read, saved_playing: saved.playing };
  return `${rules}&${new URLSearchParams(Object.entries(given).filter(([, text]) => text))}`;
}

/**
 * Returns a reading to show until the server replies. Unchanged cards keep their melds and tags, so
 * that nothing flickers.
 * @param {Reading} own
 * @param {Reading | null} last
 * @returns {Reading}
 */
function meanwhile(own, last) {
  const before = readPile(last?.melded ?? "") ?? [];
  const now = readPile(own.melded ?? "") ?? [];
  let same = 0;
  while (same < now.length && now[same].face === before[same]?.face) same += 1;
  let end = 0;
  return {
    ...own,
    awaited: true,
    melds: (last?.melds ?? []).filter((meld) => (end += meld.size) <= same),
    questions: (last?.questions ?? []).filter((question) => question.index < same),
  };
}
