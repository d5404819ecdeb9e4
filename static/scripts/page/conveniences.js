// Small things that any page may use.
import { findAll, on } from "../dom.js";

export function addConveniences() {
  showLocalTimes();
  on("click", "[data-print]", () => print());
  on("click", "[data-copy]", copy);
  on("keydown", "[data-enter-moves-on] [type=text]", moveOn);
}

/** @param {ParentNode} root */
export function showLocalTimes(root = document) {
  for (const time of findAll("time[data-style]", root)) {
    const moment = new Date(/** @type {HTMLTimeElement} */ (time).dateTime);
    const timeStyle = time.dataset.style === "time" ? "short" : undefined;
    time.textContent = moment.toLocaleString([], { dateStyle: "medium", timeStyle });
  }
}

/**
 * Copies with execCommand, since the clipboard API needs HTTPS and a home network has none.
 * @param {HTMLElement} button
 */
function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (source) getSelection()?.selectAllChildren(source);
  if (document.execCommand("copy")) button.textContent = "Copied";
}

/**
 * Enter leads to the form's next field, and sends the form only from its last.
 * @param {HTMLElement} field
 * @param {KeyboardEvent} event
 */
function moveOn(field, event) {
  const fields = findAll("[data-enter-moves-on] [type=text]").filter((each) => each.offsetParent);
  const next = fields[fields.indexOf(field) + 1];
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  next.focus();
}

/** Keeps the screen on. Safari allows that only after a tap, and hiding a page cancels it. */
export function keepScreenOn() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function request() {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request().catch(() => undefined);
  }
  request();
  addEventListener("click", request);
  document.addEventListener("visibilitychange", request);
}
