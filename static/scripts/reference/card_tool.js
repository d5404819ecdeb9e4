// Pads over the text fields of the calculator and the meld checker. Each tap edits the field that
// is named after its side and fires `input` there, which has htmx fetch the answer. While
// the server gives none, the calculator shows the phone's own.
import { browserIsSupported, find, findAll } from "../dom.js";
import { storage } from "../page/storage.js";
import { Draft } from "../entry/draft.js";
import { Pads } from "../entry/pads.js";
import { Reader } from "../entry/reader.js";
import { BLANK } from "../entry/value.js";
import { Connection } from "../page/connection.js";
import { phoneAnswer } from "./phone_answer.js";
import { scoreOnPhone } from "./phone_score.js";

/** @param {HTMLElement} root */
function startPads(root) {
  let { rules, values } = rulesIn(root);
  let away = false;
  const answer = find("#answer");
  /** @type {HTMLInputElement[]} */
  const inputs = findAll("main textarea, main input[type=text]");
  /** @type {HTMLButtonElement} */
  const undo = find("#undo");
  /** @type {HTMLInputElement | null} The checker always needs suits, so it has no switch. */
  const suits = document.querySelector("#suits");
  const scores = inputs.some((input) => input.name === "melded");

  // A kept copy of the page is blank, whatever its address says.
  const inAddress = new URLSearchParams(location.search);
  const missing = inputs.filter(({ name, value }) => !value && inAddress.get(name));
  for (const input of missing) input.value = inAddress.get(input.name) ?? "";

  const typed = () => Object.fromEntries(inputs.map((input) => [input.name, input.value]));
  const draft = new Draft({ value: { ...BLANK, ...typed() } });
  const connection = new Connection(find("[name=release]").getAttribute("content") ?? "", () => {});
  const reader = new Reader(preview, render);
  const pads = new Pads(root, update);

  /** @param {string} query */
  async function preview(query) {
    const reply = await connection.ask(`/score/preview?${query}`);
    return reply?.ok ? reply.json() : null;
  }

  function render() {
    const { melded, held } = draft.value;
    const toRead = { melded, held, saved: {}, rules, values };
    const reading = scores ? reader.read(toRead, away) : null;
    if (reading) draft.understand({ melded: reading.melded, held: reading.held });
    else draft.understand(understoodByChecker(draft.value));
    undo.disabled = !draft.steps.length;
    pads.render({ draft, values, reading, suits: suits?.checked ?? true });
    if (!away || !reading) return;
    const choose = (/** @type {string} */ melded) => update(() => draft.edit({ melded }));
    answer.replaceChildren(phoneAnswer(scoreOnPhone(typed(), reading, values), choose));
  }

  /** @param {(draft: Draft) => void} change */
  function update(change) {
    const before = draft.value;
    change(draft);
    const changed = inputs.filter(({ name }) => draft.value[name] !== before[name]);
    for (const input of changed) input.value = draft.value[input.name];
    changed[0]?.dispatchEvent(new Event("input", { bubbles: true }));
    render();
  }

  for (const input of inputs) {
    input.addEventListener("input", () => {
      if (input.value === draft.value[input.name]) return;
      draft.type(input.name, input.value);
      render();
    });
  }
  answer.addEventListener("unanswered", () => {
    away = true;
    render();
  });
  document.addEventListener("htmx:after:swap", () => {
    away = false;
    // Another phone may have changed the rules since this page was opened.
    const [latest] = findAll("[data-values]", answer);
    if (latest) ({ rules, values } = rulesIn(latest));
    render();
  });
  undo.onclick = () => update(() => draft.undo());
  if (suits) {
    suits.checked = storage.get("pad") === "deck";
    suits.onchange = render;
  }
  missing[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  render();
}

/** @param {HTMLElement} element */
function rulesIn({ dataset }) {
  return { rules: dataset.rules ?? "", values: JSON.parse(dataset.values ?? "") };
}

/**
 * Returns the cards that the checker understood, for each field that has not changed since.
 * @param {Record<string, string>} fields
 */
function understoodByChecker(fields) {
  const [verdict] = findAll(".verdict");
  const typed = JSON.parse(verdict?.dataset.typed ?? "{}");
  const written = Object.entries(JSON.parse(verdict?.dataset.written ?? "{}"));
  return Object.fromEntries(written.filter(([name]) => typed[name] === fields[name]));
}

if (browserIsSupported()) startPads(find(".form-pads"));
