// Whether the server is within reach. Every request of ours goes through here.

const SLOW = 3000;
const HOPELESS = 8000;

export class Connection {
  /** @type {"near" | "slow" | "away"} */
  state = "near";
  /** Whether the server runs another release than this page. */
  outdated = false;
  #requests = 0;
  #latest = 0; // the failure of a request up to this one is old news
  #overdue = new Set();

  /**
   * @param {string} release
   * @param {() => void} changed
   */
  constructor(release, changed) {
    this.release = release;
    this.changed = changed;
  }

  get away() {
    return this.state !== "near";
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
      if (!this.away) this.#become("slow");
    }, SLOW);
    const response = await this.#fetch(address, form).catch(() => null);
    clearTimeout(slow);
    this.#overdue.delete(request);
    const release = response?.headers.get("Scorekeeper");
    // A form's sender wants the cause of a failure, such as a full disk.
    if (!response || !release || (response.status >= 500 && !form)) {
      if (request > this.#latest) this.#become("away");
      return null;
    }
    this.outdated = release !== this.release;
    this.excuse();
    this.#become(this.#overdue.size ? "slow" : "near");
    return response;
  }

  /** Leaving or hiding a page cancels its requests, which is no outage. */
  excuse() {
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
      signal: AbortSignal.timeout(HOPELESS),
    });
    await response.clone().arrayBuffer(); // a reply can break off halfway
    return response;
  }

  /** @param {"near" | "slow" | "away"} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.changed();
  }
}
