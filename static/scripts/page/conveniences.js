// Small things that any page may use.
import { findAll, on, storage } from "../dom.js";

const DOUBLE_TAP = { milliseconds: 450, pixels: 24 };
const CHANGES_SCORES = "dialog, #banner, [data-drop]";

export function addConveniences() {
  showLocalTimes();
  on("click", "[data-print]", () => print());
  on("click", "[data-copy]", copy);
  on("keydown", "[data-enter-moves-on] [type=text]", moveOn);
  addEventListener("click", ignoreSecondTap, true);
  addEventListener("beforeinput", () => delete storage.tap);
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
 * The clipboard API needs HTTPS, which a home network lacks.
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

/**
 * The second half of a double tap lands on whatever the first has brought up, perhaps on another
 * page. It is ignored after a button that saves, and wherever it could change or discard a score.
 * Keys, which are meant to be tapped quickly, are marked `data-repeats`.
 * @param {MouseEvent} event
 */
function ignoreSecondTap(event) {
  const { clientX: x, clientY: y } = event;
  const target = /** @type {Element} */ (event.target);
  if (event.detail === 0) return; // It came from the keyboard.
  const last = JSON.parse(storage.tap ?? "{}");
  const at = performance.timeOrigin + event.timeStamp; // a slow phone may handle it much later
  const soon = Math.abs(at - last.at) < DOUBLE_TAP.milliseconds;
  const near = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
  if (soon && near && (last.saves || target.closest(CHANGES_SCORES))) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const control = target.closest("a, button, [type=checkbox]");
  const submits = control instanceof HTMLButtonElement && control.form && control.type === "submit";
  const saves = Boolean(submits || control?.hasAttribute("data-save"));
  if (control && !control.closest("[data-repeats]"))
    storage.tap = JSON.stringify({ at, x, y, saves });
  else delete storage.tap;
}

/** Safari grants the lock only from a tap, and every browser takes it back from a hidden page. */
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
