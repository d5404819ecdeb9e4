// Choosing another variant shows its values at once. Without a script, a button does.
import { browserIsSupported, find } from "../dom.js";

find("#variants").addEventListener("click", (event) => {
  // Arrow keys also fire a click, but the user is then only passing through the choices.
  if (browserIsSupported() && event.detail > 0) setTimeout(showChosenVariant);
});

/** Asking for the same address again would load nothing, and leave the page locked. */
function showChosenVariant() {
  if (!find("#variants :checked").hasAttribute("checked")) find("#show-variant").click();
}
