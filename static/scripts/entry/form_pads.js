// Pads over the text fields of an ordinary form, as on the calculator and the meld checker.
import { find, findAll, storage } from "../dom.js";
import { BLANK, Draft } from "./draft.js";
import { Pads } from "./pads.js";
import { Reader } from "./reader.js";

/** @import {Reading} from "./reader.js" */

/**
 * Each tap edits the field named after its side, and fires `input` on that field.
 * @param {HTMLElement} root Made by `form_pads` in parts/card_pads.html, inside the form.
 * @param {(address: string) => Promise<Response | null>} get Gives null when the server is away.
 */
export function startFormPads(root, get) {
  const form = /** @type {HTMLFormElement} */ (root.closest("form"));
  const { rules = "", preview, needsSuits } = root.dataset;
  const values = JSON.parse(root.dataset.values ?? "");
  const names = [...Object.keys(BLANK), ...findAll(".pad", root).map((pad) => pad.dataset.side)];
  const inputs = /** @type {HTMLInputElement[]} */ (findAll("textarea, input", form)).filter(
    (input) => names.includes(input.name),
  );
  const typed = () => Object.fromEntries(inputs.map((input) => [input.name, input.value]));
  const draft = new Draft({ ...BLANK, ...typed() });
  const undo = /** @type {HTMLButtonElement} */ (find(".undo", root));
  const suits = /** @type {HTMLInputElement} */ (find(".tick input", root));
  const ask = async (/** @type {string} */ query) => {
    const reply = await get(`${preview}?${query}`);
    return reply?.ok ? reply.json() : null;
  };
  const reader = new Reader(ask, draw);
  const pads = new Pads(find(".pads", root), update);

  function draw() {
    /** @type {Reading | null} */
    let reading = null;
    if (preview) {
      reading = reader.read({ fields: draft.fields, saved: {}, rules, values }, false);
      draft.rewrite({ melded: reading.melded, held: reading.held });
    }
    undo.disabled = !draft.steps.length;
    pads.draw({ draft, values, reading, suits: suits.checked });
  }

  /** @param {(draft: Draft) => void} change */
  function update(change) {
    const before = draft.fields;
    change(draft);
    const changed = inputs.filter(({ name }) => draft.fields[name] !== before[name]);
    for (const input of changed) input.value = draft.fields[input.name];
    changed[0]?.dispatchEvent(new Event("input", { bubbles: true }));
    draw();
  }

  for (const input of inputs) {
    input.addEventListener("input", () => {
      if (input.value === draft.fields[input.name]) return;
      draft.type(input.name, input.value);
      draw();
    });
  }
  undo.onclick = () => update(() => draft.undo());
  suits.checked = needsSuits !== undefined || storage.pad === "deck";
  suits.onchange = draw;
  draw();
}
