// The phone's storage. What the browser refuses to store is at least kept while the page is open.

export class PhoneStorage {
  /** Whether the browser has refused anything, which a reload would then lose. */
  refused = false;
  /** @type {Record<string, string>} */
  #stored = {};
  /** @type {Map<string, string>} */
  #inMemory = new Map();

  /** @param {() => Record<string, string>} open It throws if storage is turned off. */
  constructor(open) {
    try {
      this.#stored = open();
    } catch {
      this.refused = true;
    }
  }

  /**
   * @param {string} key
   * @returns {string | undefined}
   */
  get(key) {
    return this.#inMemory.get(key) ?? this.#stored[key];
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  set(key, text) {
    try {
      this.#stored[key] = text;
      this.#inMemory.delete(key);
    } catch {
      this.refused = true;
      this.#inMemory.set(key, text);
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#inMemory.delete(key);
    delete this.#stored[key];
  }

  /** @param {string} prefix */
  keys(prefix) {
    const all = new Set([...Object.keys(this.#stored), ...this.#inMemory.keys()]);
    return [...all].filter((key) => key.startsWith(prefix));
  }

  /**
   * @param {string} key
   * @returns {any} Null if there is nothing.
   */
  read(key) {
    return JSON.parse(this.get(key) ?? "null");
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    this.set(key, JSON.stringify(value));
  }
}

export const storage = new PhoneStorage(() => {
  if (!localStorage) throw new Error("Storage is turned off.");
  return localStorage;
});
