// The banner at the top of every page, which says when the phone is offline or has unsaved scores.
import { findAll, make } from "../dom.js";

/**
 * @typedef {{label: string, act: () => void}} Action
 * @typedef {{text: string, actions?: Action[]}} Message
 */

const MESSAGE_DURATION = 5000;

export class Banner {
  /** @type {Message | null} */
  #lasting = null;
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

  /** @param {Message | null} [lasting] What to show whenever nothing has just been said. */
  render(lasting = this.#lasting) {
    this.#lasting = lasting;
    const message = this.#temporary ?? lasting;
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
