// A new game's seats, in the order that the players were ticked or typed, and who deals first.
import { find, make } from "../dom.js";

/** @typedef {{key: string, name: string, isTyped?: boolean}} Chosen */

export class Seating {
  /** @param {HTMLElement} fieldset This comes from parts/seating.html. */
  constructor(fieldset) {
    this.fieldset = fieldset;
    /** The players' keys, clockwise. */
    this.order = (fieldset.dataset.order ?? "").split(" ");
    /** @type {HTMLInputElement} It holds the dealer's key, and is blank until someone is tapped. */
    this.dealer = find("[name=dealer]", fieldset);
  }

  /** The dealer's seat number. */
  get firstDealer() {
    return this.order.indexOf(this.dealer.value) + 1 || 1;
  }

  /**
   * Follows players whose keys have changed. A blank key removes its player.
   * @param {Record<string, string>} newKeys
   */
  changeKeys(newKeys) {
    this.order = this.order.map((key) => newKeys[key] ?? key);
    this.dealer.value = newKeys[this.dealer.value] ?? this.dealer.value;
  }

  /**
   * Those who were chosen before keep their order, and anyone new sits after them.
   * @param {Chosen[]} chosen
   */
  update(chosen) {
    const stay = this.order.flatMap((key) => chosen.filter((player) => player.key === key));
    // Typed names keep the order of their rows, even if a later row was filled in first.
    const typed = chosen.filter((player) => player.isTyped);
    const seated = [...new Set([...stay, ...chosen])].map(
      (player) => (player.isTyped && typed.shift()) || player,
    );
    this.order = seated.map(({ key }) => key);
    this.fieldset.hidden = seated.length < 2;
    find("ol", this.fieldset).replaceChildren(
      ...seated.map((each, at) => this.#seat(each, at + 1)),
    );
  }

  /**
   * @param {Chosen} player
   * @param {number} number
   */
  #seat({ key: value, name }, number) {
    const checked = number === this.firstDealer;
    const deals = make("input", { type: "radio", name: "deals-first", checked });
    deals.onclick = () => (this.dealer.value = value);
    deals.setAttribute("aria-label", `${name} deals first`);
    const label = make("label", { className: "pill" }, deals, make("bdi", {}, name));
    return make("li", {}, label, make("input", { type: "hidden", name: "order", value }));
  }
}
