// Sends the scripts' requests, and keeps track of whether the server can be reached.

const SLOW = 3000;
const TIMEOUT = 8000;
const JSON_HEADERS = { Accept: "application/json", "Content-Type": "application/json" };

/** @typedef {{body: string, token: string}} Post Its body is JSON, and its token is for CSRF. */

export class Connection {
  /** @type {"online" | "slow" | "offline"} */
  state = "online";
  /** Whether the server runs another release than this page. */
  outdated = false;
  #requests = 0;
  #latest = 0; // A failure of any request up to this one is ignored.
  #overdue = new Set();

  /**
   * @param {string} release
   * @param {() => void} changed
   */
  constructor(release, changed) {
    this.release = release;
    this.changed = changed;
  }

  get offline() {
    return this.state !== "online";
  }

  /**
   * Resolves to Scorekeeper's whole reply. It is null for a proxy's error page, a Wi-Fi sign-in
   * page or a server that hangs.
   * @param {string} address
   * @param {Post} [post]
   */
  async ask(address, post) {
    const request = ++this.#requests;
    const slow = setTimeout(() => {
      this.#overdue.add(request);
      if (!this.offline) this.#become("slow");
    }, SLOW);
    const response = await this.#fetch(address, post).catch(() => null);
    clearTimeout(slow);
    this.#overdue.delete(request);
    const release = response?.headers.get("Scorekeeper");
    // After a POST, a 5xx is passed on, since it names a cause such as a full disk.
    if (!response || !release || (response.status >= 500 && !post)) {
      if (request > this.#latest) this.#become("offline");
      return null;
    }
    this.outdated = release !== this.release;
    this.ignorePendingFailures();
    this.#become(this.#overdue.size ? "slow" : "online");
    return response;
  }

  /** Call this before leaving or hiding a page, which cancels its requests without an outage. */
  ignorePendingFailures() {
    this.#latest = this.#requests;
  }

  /**
   * @param {string} address
   * @param {Post} [post]
   */
  async #fetch(address, post) {
    const response = await fetch(address, {
      method: post ? "POST" : "GET",
      body: post?.body,
      headers: {
        Scorekeeper: this.release,
        ...(post && { ...JSON_HEADERS, "X-CSRFToken": post.token }),
      },
      signal: AbortSignal.timeout(TIMEOUT),
    });
    await response.clone().arrayBuffer(); // A reply can break off halfway, so all of it is awaited.
    return response;
  }

  /** @param {"online" | "slow" | "offline"} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.changed();
  }
}
