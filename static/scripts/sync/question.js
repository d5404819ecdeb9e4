// Shows the server's question about an unsent hand, and sends the answer back.
/** @import { Table } from "./table.js" */
import { find, make } from "../dom.js";
import { morph } from "../page/htmx.js";

export class QuestionDialog {
  /** Set while the table is busy entering, and must not be interrupted. */
  waits = () => false;
  #putOff = false;
  #shown = "";
  #dialog = make("dialog", { className: "unsent-question" });

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const dialog = this.#dialog;
    dialog.setAttribute("aria-labelledby", "question-heading");
    dialog.addEventListener("submit", (event) => this.#answer(event));
    dialog.addEventListener("cancel", () => this.#putOffUntilAsked());
    dialog.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest("[data-later], a")) this.#putOffUntilAsked();
    });
  }

  open() {
    this.#putOff = false;
    this.#show();
  }

  render() {
    const { sender, connection } = this.table;
    if (!sender.question) this.#putOff = false;
    if (!sender.question || connection.state === "offline") this.#dialog.close();
    else if (this.#dialog.open || !(this.#putOff || this.waits())) this.#show();
  }

  async #show() {
    const { question } = this.table.sender;
    const dialog = this.#dialog;
    if (!dialog.isConnected) document.body.append(dialog);
    if (!dialog.open) dialog.replaceChildren();
    else if (question === this.#shown) return;
    this.#shown = question;
    if (!dialog.open) dialog.showModal();
    await morph(dialog, question, "innerMorph");
    find("h2", dialog).focus();
  }

  #putOffUntilAsked() {
    this.#putOff = true;
    this.#dialog.close();
  }

  /** @param {SubmitEvent} event */
  #answer(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter);
    const ticked = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    this.table.sender.answer(name ? { [name]: value } : ticked);
    this.table.send();
  }
}
