// On the start page, the server sends the chosen variant's name, targets and card values. Until they
// arrive the old ones are hidden, since the game would not be played by them.
import { browserIsSupported, find, on } from "../dom.js";

const RETRY = 2000;

function askAgainIfFailed() {
  const summary = find("#variant");
  const hasFailed = find("#fetching").matches(".shown") && !summary.matches(".htmx-request");
  if (hasFailed) summary.dispatchEvent(new Event("ask-again"));
}

if (browserIsSupported()) {
  // The reply replaces this element, which ends the wait.
  on("change", "#variants", () => find("#fetching").classList.add("shown"));
  setInterval(askAgainIfFailed, RETRY);
}
