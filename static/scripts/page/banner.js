// Says so whenever the server is away, or this phone holds something that is not saved.
import { findAll, make } from "../dom.js";

/**
 * @typedef {{label: string, act: () => void}} Action
 * @typedef {{text: string, actions?: Action[]}} News
 */

const PASSING = 5000;

export class Banner {
  /** @type {(() => News | null)[]} The first that has anything to say is shown. */
  sources = [];
  /** @type {News | null} */
  #passing = null;
  /** @type {News | null} */
  #shown = null;

  /** @param {string} text */
  say(text) {
    const news = { text };
    this.#passing = news;
    this.draw();
    setTimeout(() => {
      if (this.#passing === news) this.#passing = null;
      this.draw();
    }, PASSING);
  }

  hush() {
    this.#passing = null;
  }

  draw() {
    const news = this.#passing ?? this.sources.map((source) => source()).find(Boolean) ?? null;
    this.#shown = news;
    for (const banner of findAll("#banner, [data-banner]")) {
      const content = news ? [this.#line(news)] : [];
      // A screen reader would read the same words again.
      if (banner.textContent !== (content[0]?.textContent ?? ""))
        banner.replaceChildren(...content);
    }
  }

  /** @param {News} news */
  #line({ text, actions = [] }) {
    const buttons = actions.map(({ label }, at) => {
      const onclick = () => this.#shown?.actions?.[at].act();
      return make("button", { type: "button", onclick }, label);
    });
    return make("div", {}, make("span", {}, text), ...buttons);
  }
}
