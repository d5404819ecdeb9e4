// Brings the page's [data-live] parts up to date from a fresh copy of the page.
/** @import { Connection } from "../page/connection.js" */
import { showLocalTimes } from "../page/conveniences.js";
import { findAll } from "../dom.js";
import { morph } from "../page/htmx.js";

export class LivePage {
  /** The parts as the server last rendered them. */
  #parts = partsOf(document);
  /** The address that the table has moved to, such as a new game, or "" if it is still here. */
  elsewhere = "";

  /** The scoreboard replaces these. */
  hooks = {
    /** @param {string} address */
    address: (address) => address,
    /** @type {(page: Document) => void} */
    read: () => {},
    /** @type {(parts: ParentNode) => void} */
    decorate: () => {},
    /** @param {string} address */
    leave: (address) => location.replace(address),
  };

  /**
   * @param {Connection} connection
   * @param {string} follow The address that gives this page afresh.
   * @param {string} home The table's.
   */
  constructor(connection, follow, home) {
    this.connection = connection;
    this.follow = follow;
    this.home = home;
  }

  /** @param {string} stamp The table's, for a page that is not going to show it. */
  async refresh(stamp) {
    const response = await this.connection.ask(this.hooks.address(this.follow));
    if (!response) return null;
    if (response.redirected || response.status === 404) {
      this.elsewhere = response.redirected ? response.url : this.home;
      this.hooks.leave(this.elsewhere);
      return stamp;
    }
    if (this.connection.outdated) {
      location.reload(); // Drafts, the outbox and the open pad all survive a reload.
      return null;
    }
    if (!response.ok) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    this.elsewhere = "";
    this.follow = page.body.dataset.follow ?? this.follow;
    this.#parts = partsOf(page);
    this.hooks.read(page);
    this.render();
    return page.body.dataset.version ?? stamp;
  }

  render() {
    const parts = /** @type {DocumentFragment} */ (this.#parts.cloneNode(true));
    showLocalTimes(parts);
    this.hooks.decorate(parts);
    for (const part of [...parts.children]) {
      const target = document.getElementById(part.id);
      if (target) morph(target, part.outerHTML);
    }
  }
}

/** @param {Document} page */
function partsOf(page) {
  const parts = document.createDocumentFragment();
  parts.append(...findAll("[data-live]", page).map((part) => document.importNode(part, true)));
  return parts;
}
