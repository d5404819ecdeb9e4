// Choosing another variant shows its values at once. Without a script, a button does.
import { browserIsSupported, find } from "../dom.js";

find("#variants").addEventListener("click", (event) => {
  // Arrow keys also fire a click, but the user is then only passing through the choices.
  if (browserIsSupported() && event.detail > 0) setTimeout(showChosenVariant);
});

/** The address ends in #variants, so the same one again would load nothing and stay locked. */
function showChosenVariant() {
  /** @type {HTMLInputElement} */
  const chosen = find("#variants :checked");
  const isShownAlready = chosen.defaultChecked;
  if (!isShownAlready) find("#show-variant").click();
}
