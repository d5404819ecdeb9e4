// Renders the trays and keys of parts/card_pads.html from a draft and its reading.
import { find, findAll, make } from "../dom.js";
import { signed } from "../text.js";
import { valueOf } from "../game/card_values.js";
import { askAboutCards } from "./dialogs.js";
import { nameOf, rankOf, RANKS } from "./cards.js";
import { amountText, cardButton, fit, inMelds, pips, replaceButtons, tagsOf } from "./pictures.js";
import { sidesOf, totalOf } from "./tape.js";

/** @import {Values} from "../game/card_values.js" */
/** @import {Draft, Item} from "./draft.js" */
/** @import {CardQuestion, Reading} from "./reader.js" */

/**
 * @typedef {object} Shown
 * @property {Draft} draft
 * @property {Values} values
 * @property {Reading | null} reading Null on pads that score nothing.
 * @property {boolean} suits Whether the keys give each card a suit.
 * @property {string[]} [elsewhere] The faces in the other players' entries.
 */

const KEYS_A_PAD = 14;

export class Pads {
  suit = "♠";
  #keysRendered = "";

  /**
   * @param {HTMLElement} root
   * @param {(change: (draft: Draft) => void) => void} update Applies a change, and renders again.
   */
  constructor(root, update) {
    this.root = root;
    this.update = update;
    for (const button of findAll(".suits button", root)) {
      button.addEventListener("click", () => {
        this.suit = button.getAttribute("value") ?? "";
        update(() => {});
      });
    }
  }

  /** @param {Shown} shown */
  render(shown) {
    const pads = findAll(".pad", this.root);
    const keys = JSON.stringify([shown.values, shown.suits && this.suit]);
    if (keys !== this.#keysRendered) pads.forEach((pad) => this.#renderKeys(pad, shown));
    this.#keysRendered = keys;
    this.#renderSuits(shown);
    for (const pad of pads) {
      this.#renderHead(pad, shown);
      this.#renderTray(pad, shown);
    }
  }

  /** @param {Shown} shown */
  #renderSuits({ draft, values, suits, elsewhere = [] }) {
    find(".suits", this.root).hidden = !suits;
    for (const button of findAll(".suits button", this.root)) {
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === this.suit));
    }
    const sides = findAll(".pad", this.root).map(sideOf);
    const here = sides.flatMap((side) => draft.cards(side) ?? []).map((card) => card.face);
    const seen = [...here, ...elsewhere];
    for (const key of findAll(".keys button", this.root)) {
      const face = key.getAttribute("value");
      const copies = values.decks * (face === "joker" ? values.jokers : 1);
      key.classList.toggle("used", suits && seen.filter((each) => each === face).length >= copies);
    }
  }

  /**
   * @param {HTMLElement} pad
   * @param {Shown} shown
   */
  #renderKeys(pad, { values, suits }) {
    const faces = RANKS.map((rank) => (suits ? rank + this.suit : rank));
    if (values.jokers) faces.push("joker");
    if (!suits) faces.push(...values.special);
    const keys = faces.map((face) => this.#key(face, sideOf(pad), values));
    replaceButtons(find(".ranks", pad), keys.slice(0, KEYS_A_PAD));
    replaceButtons(find(".special", pad), keys.slice(KEYS_A_PAD));
  }

  /**
   * @param {string} face
   * @param {string} side
   * @param {Values} values
   */
  #key(face, side, values) {
    const joker = face === "joker";
    const special = values.special.includes(face);
    const value = valueOf(face, values);
    let note = "";
    if (side === "held") note = signed(-value.held);
    else if (joker) note = "Joker";
    else if (values.wild.includes(rankOf(face))) note = "wild";
    else if (special) note = String(value.melded);
    const picture = joker && side === "held" ? ["Joker"] : pips(face);
    const key = make(
      "button",
      { type: "button", value: face, onclick: () => this.update((draft) => draft.tap(side, face)) },
      make("span", { className: "card-face" }, ...picture),
      make("small", {}, note),
    );
    key.classList.toggle("joker", joker);
    key.classList.toggle("gold", special);
    key.setAttribute("aria-label", nameOf(face));
    return key;
  }

  /**
   * Renders the side's count and points, or else the buttons for a selected card or open question.
   * @param {HTMLElement} pad
   * @param {Shown} shown
   */
  #renderHead(pad, { draft, reading }) {
    const side = sideOf(pad);
    const count = draft.cards(side)?.length ?? 0;
    const counted = count === 1 ? "1 card" : `${count} cards`;
    // The hint drops out of sight where there is no room for all of it.
    const words = count ? [counted, "· tap one to change it"] : [];
    find(".count", pad).replaceChildren(...words.map((text) => make("span", {}, text)));
    const points = reading && pointsOn(side, draft, reading);
    find(".points", pad).textContent = points ? signed(points) : "";

    const selected = draft.selected?.side === side ? draft.selected : null;
    const questions = side === "melded" && !reading?.awaited ? (reading?.questions ?? []) : [];
    const offered =
      selected === null
        ? questions.filter((question) => !question.chosen).slice(0, 1)
        : questions.filter((question) => question.index === selected.card);
    const buttons = offered.flatMap((question) => this.#answers(question, reading?.melded ?? ""));
    if (selected !== null) buttons.push(this.#removeButton(pad));
    replaceButtons(find(".choices", pad), buttons);
    find(".pad-head", pad).classList.toggle("choosing", buttons.length > 0);
  }

  /**
   * @param {CardQuestion} question
   * @param {string} melded
   */
  #answers(question, melded) {
    const answer = (/** @type {string | null} */ cards) =>
      this.update((draft) => cards === null || draft.edit({ melded: cards }));
    if (question.kind === "special" || question.choices.length > 2) {
      const label = question.kind === "wild" ? "Stands for…" : "Special card?";
      const onclick = () => askAboutCards(question, melded).then(answer);
      return [make("button", { type: "button", onclick }, label)];
    }
    const prefix = { ace: "Ace ", wild: "As " }[question.kind];
    return question.choices
      .filter((choice) => choice.key !== question.chosen)
      .map(({ label, points, melded }) => {
        const said = prefix
          ? prefix + label.replace(/^(Low|High)/, (end) => end.toLowerCase())
          : label;
        return make(
          "button",
          { type: "button", onclick: () => answer(melded) },
          `${said}: ${points}`,
        );
      });
  }

  /** @param {HTMLElement} pad */
  #removeButton(pad) {
    const onclick = () => {
      this.update((draft) => draft.removeSelected());
      find(".ranks button", pad).focus({ preventScroll: true });
    };
    return make("button", { type: "button", className: "remove", onclick }, "Remove");
  }

  /**
   * @param {HTMLElement} pad
   * @param {Shown} shown
   */
  #renderTray(pad, { draft, reading }) {
    const side = sideOf(pad);
    const tray = find(".tray", pad);
    const asked = side === "melded" ? (reading?.questions ?? []) : [];
    const cards = draft.cards(side)?.map(({ face }, card) => {
      const tags = tagsOf(asked.filter((question) => question.index === card));
      const name = [nameOf(face), ...tags].join(", ");
      return this.#selecting(cardButton(face, tags), name, { side, card }, draft);
    });
    const amounts = draft.amounts(side).map((amount) => {
      const text = amountText(amount);
      const button = make("button", { type: "button", className: "card amount" }, text);
      return this.#selecting(button, text, { side, amount: amount.index }, draft);
    });
    const melds = side === "melded" ? (reading?.melds ?? []) : [];
    const words = make("q", {}, draft.value[side].trim());
    const contents = [...(cards ? inMelds(cards, melds) : [words]), ...amounts];
    const heightBefore = tray.scrollHeight;
    replaceButtons(
      tray,
      contents.length ? contents : [make("p", {}, tray.dataset.instruction ?? "")],
    );
    tray.classList.toggle("empty", !contents.length);
    fit(tray);
    if (tray.scrollHeight > heightBefore) tray.scrollTop = tray.scrollHeight;
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {string} name
   * @param {Item} item
   * @param {Draft} draft
   */
  #selecting(button, name, item, draft) {
    button.onclick = () => this.update((edited) => edited.select(item));
    button.setAttribute("aria-label", `Change ${name}`);
    button.setAttribute("aria-pressed", String(draft.isSelected(item)));
    return button;
  }
}

/** @param {HTMLElement} pad */
function sideOf(pad) {
  return pad.dataset.side ?? "";
}

/**
 * A side's cards and amounts together. Null while the cards' points are not known.
 * @param {string} side
 * @param {Draft} draft
 * @param {Reading} reading
 */
function pointsOn(side, draft, { meldedPoints, heldPoints }) {
  const { melded, held } = sidesOf(draft.value.sum);
  if (side === "held") return heldPoints === null ? null : -heldPoints - totalOf(held);
  return meldedPoints === null ? null : meldedPoints + totalOf(melded);
}
