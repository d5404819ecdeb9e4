// The start page has a row for every seat. This shows only those in use, and the order they sit in.
import { labelChip } from "../chips.js";
import { browserIsSupported, find, findAll, on } from "../dom.js";
import { shortNames } from "../short_names.js";
import { Seating } from "./seating.js";

/** @type {HTMLInputElement[]} */
const fields = findAll(".names .typed input");
/** @type {HTMLInputElement[]} */
const ticks = findAll(".names .known input");
const addPlayer = find("#add-player");
const seating = new Seating(find("#start .seating"));

// A table that has played before ticks its people, and may need no new name.
const fewest = ticks.length ? 0 : 2;
let shown = Math.max(fewest, fields.map((field) => field.value !== "").lastIndexOf(true) + 1);

/** @param {HTMLInputElement} field */
const rowOf = (field) => /** @type {HTMLElement} */ (field.parentElement);

/** @param {HTMLInputElement} field A tick or a typed name. */
const nameIn = (field) => rowOf(field).querySelector("bdi")?.textContent ?? field.value.trim();

function render() {
  for (const [at, field] of fields.entries()) rowOf(field).hidden = at >= shown;
  const short = shortNames([...ticks, ...fields].map(nameIn));
  for (const field of [...ticks, ...fields]) {
    labelChip(find(".chip", rowOf(field)), short.get(nameIn(field)));
  }
  addPlayer.hidden = shown === fields.length;
  const ticked = ticks.filter((tick) => tick.checked);
  const typed = fields.filter((field) => field.value.trim());
  seating.update([
    ...ticked.map((tick) => ({ key: tick.value, name: nameIn(tick) })),
    ...typed.map((field) => ({ key: field.name, name: field.value, isTyped: true })),
  ]);
  for (const tick of ticks) {
    const seat = seating.order.indexOf(tick.value) + 1;
    find(".seat-number", rowOf(tick)).textContent = seat ? `Seat ${seat}` : "";
  }
}

/** @param {number} at */
function goTo(at) {
  shown = Math.max(shown, at + 1);
  render();
  fields[at].focus();
}

/** @param {number} at */
function remove(at) {
  /** @type {Record<string, string>} */
  const movedTo = {};
  for (let later = at; later < fields.length; later++) {
    fields[later].value = fields[later + 1]?.value ?? "";
    movedTo[fields[later].name] = later > at ? fields[later - 1].name : "";
  }
  seating.changeKeys(movedTo);
  shown = Math.max(fewest, shown - 1);
  render();
  addPlayer.focus();
}

/**
 * Puts the form into this page's address, so that Back from Our card values finds it filled in.
 * @param {SubmitEvent} event
 */
function keepForBack({ target, submitter }) {
  if (submitter?.getAttribute("name") !== "editing") return;
  const form = /** @type {HTMLFormElement} */ (target);
  const typed = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  history.replaceState(history.state, "", `${form.action}?${new URLSearchParams(typed)}`);
}

if (browserIsSupported()) {
  // The variant's own target is sent as a blank, which a known table would replace with its own.
  on("click", "[data-target]", (radio) => radio.setAttribute("value", radio.dataset.target ?? ""));
  find("#start").addEventListener("submit", keepForBack);
  for (const [at, field] of fields.entries()) {
    field.addEventListener("input", render);
    field.addEventListener("keydown", (event) => {
      // Enter in a blank row starts the game.
      if (event.key === "Enter" && !event.isComposing && field.value && at + 1 < fields.length) {
        event.preventDefault();
        goTo(at + 1);
      }
    });
    find("button", rowOf(field)).addEventListener("click", () => remove(at));
  }
  for (const tick of ticks) tick.addEventListener("change", render);
  addPlayer.addEventListener("click", () => goTo(shown));
  render();
}
