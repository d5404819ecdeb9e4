// A button marked `data-edits` changes its form by fetching the page again. On a slow connection
// the next tap can replace that request, so the edit is sent with that tap too.
import { on } from "../dom.js";

/** @returns {() => void} Call this when the user is told that a tap did not work. */
export function keepOvertakenTaps() {
  /** @type {HTMLButtonElement | null} */
  let tapped = null;
  const forget = () => {
    tapped = null;
  };

  on("submit", "form", (_, { submitter }) => {
    if (submitter?.matches("[data-edits]")) tapped = /** @type {HTMLButtonElement} */ (submitter);
  });
  on("formdata", "form", (form, { formData }) => {
    if (tapped?.form === form) formData.set(tapped.name, tapped.value);
  });
  // A value that is typed beside the button is the later choice.
  on("input", ".editor", (editor) => editor.contains(tapped) && forget());
  return forget;
}
