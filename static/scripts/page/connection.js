// Whether the server is within reach. Every request of ours goes through here.

const SLOW = 3000;
const TIMEOUT = 8000;

export class Connection {
  /** @type {"online" | "slow" | "offline"} */
  state = "online";
  /** Whether the server runs another release than this page. */
  outdated = false;
  #requests = 0;
  #latest = 0; // the failure of a request up to this one is old message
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
   * Scorekeeper's whole reply, or null. A proxy's error page, a Wi-Fi sign-in page and a server
   * that hangs all give null.
   * @param {string} address
   * @param {URLSearchParams} [form] Makes it a POST.
   */
  async ask(address, form) {
    const request = ++this.#requests;
    const slow = setTimeout(() => {
      this.#overdue.add(request);
      if (!this.offline) this.#become("slow");
    }, SLOW);
    const response = await this.#fetch(address, form).catch(() => null);
    clearTimeout(slow);
    this.#overdue.delete(request);
    const release = response?.headers.get("Scorekeeper");
    // A form's sender wants the cause of a failure, such as a full disk.
    if (!response || !release || (response.status >= 500 && !form)) {
      if (request > this.#latest) this.#become("offline");
      return null;
    }
    this.outdated = release !== this.release;
    this.ignorePendingFailures();
    this.#become(this.#overdue.size ? "slow" : "online");
    return response;
  }

  /** Leaving or hiding a page cancels its requests, which is no outage. */
  ignorePendingFailures() {
    this.#latest = this.#requests;
  }

  /**
   * @param {string} address
   * @param {URLSearchParams} [form]
   */
  async #fetch(address, form) {
    const response = await fetch(address, {
      method: form ? "POST" : "GET",
      body: form,
      headers: { Scorekeeper: this.release, Accept: form ? "application/json" : "*/*" },
      signal: AbortSignal.timeout(TIMEOUT),
    });
    await response.clone().arrayBuffer(); // a reply can break off halfway
    return response;
  }

  /** @param {"online" | "slow" | "offline"} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.changed();
  }
}
