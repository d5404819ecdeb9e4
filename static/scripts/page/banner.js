// The banner at the top of every page, which says when the phone is offline or has unsaved scores.
import { findAll, make } from "../dom.js";

/**
 * @typedef {{label: string, act: () => void}} Action
 * @typedef {{text: string, actions?: Action[]}} Message
 */

const MESSAGE_DURATION = 5000;

export class Banner {
  /** @type {(() => Message | null)[]} The first that has anything to say is shown. */
  sources = [];
  /** @type {Message | null} */
  #temporary = null;
  /** @type {Message | null} */
  #shown = null;

  /** @param {string} text */
  say(text) {
    const message = { text };
    this.#temporary = message;
    this.render();
    setTimeout(() => {
      if (this.#temporary === message) this.#temporary = null;
      this.render();
    }, MESSAGE_DURATION);
  }

  clearMessage() {
    this.#temporary = null;
  }

  render() {
    const message = this.#temporary ?? this.sources.map((source) => source()).find(Boolean) ?? null;
    this.#shown = message;
    for (const banner of findAll("#banner, [data-banner]")) {
      const content = message ? [this.#line(message)] : [];
      // A screen reader would read the same words again.
      if (banner.textContent !== (content[0]?.textContent ?? ""))
        banner.replaceChildren(...content);
    }
  }

  /** @param {Message} message */
  #line({ text, actions = [] }) {
    const buttons = actions.map(({ label }, at) => {
      const onclick = () => this.#shown?.actions?.[at].act();
      return make("button", { type: "button", onclick }, label);
    });
    return make("div", {}, make("span", {}, text), ...buttons);
  }
}
