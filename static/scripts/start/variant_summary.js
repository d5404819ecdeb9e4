// On the start page, the server sends the chosen variant's targets and card values. Until they
// arrive the old ones are hidden, since the game would not be played by them.
import { browserIsSupported, find, on } from "../dom.js";

const RETRY_DELAY = 2000;

/** @param {HTMLElement} choice */
function waitFor(choice) {
  find("#variant b").textContent = find("b", choice).textContent;
  // The reply brings a new #fetching without this class, which ends the wait.
  find("#fetching").classList.add("shown");
}

/** If the page is still waiting and no request is running, the last one has failed. */
function askAgainIfFailed() {
  const summary = find("#variant");
  const hasFailed = find("#fetching").matches(".shown") && !summary.matches(".htmx-request");
  if (hasFailed) summary.dispatchEvent(new Event("ask-again"));
}

if (browserIsSupported()) {
  on("change", "#variants label", waitFor);
  setInterval(askAgainIfFailed, RETRY_DELAY);
}
