// Keeps what is typed in the address, so that Back and reload return to it.
import { browserIsSupported, on } from "../dom.js";

// Safari refuses more than 100 changes of address in 30 seconds.
const PAUSE = 300;

/** @type {(() => void) | null} */
let pending = null;
let timer = 0;

/** @param {HTMLFormElement} form */
function putInAddress(form) {
  const filled = [...new FormData(form)].filter(([name, value]) => value || name === "playing");
  const query = new URLSearchParams(/** @type {string[][]} */ (filled));
  history.replaceState(history.state, "", `?${query}`);
}

function catchUp() {
  pending?.();
  pending = null;
}

if (browserIsSupported()) {
  on("input", "form[data-in-address]", (form) => {
    pending = () => putInAddress(/** @type {HTMLFormElement} */ (form));
    clearTimeout(timer);
    timer = window.setTimeout(catchUp, PAUSE);
  });
  on("click", "a", catchUp);
}
