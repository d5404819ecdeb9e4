// On the form for everyone's totals, Enter moves to the next field, and saves from the last.
import { findAll } from "./dom.js";

const fields = findAll("#totals [type=text]");

fields.slice(0, -1).forEach((field, at) => {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    fields[at + 1].focus();
  });
});
