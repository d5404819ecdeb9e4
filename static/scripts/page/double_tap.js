// Keeps a double tap from saving twice, or from pressing whatever appears under the finger.
import { storage } from "./storage.js";

const DOUBLE_TAP = { milliseconds: 450, pixels: 24 };
const CHANGES_SCORES = "dialog, #banner, [data-drop], [data-drop-game], #question, .asks";

export function guardDoubleTaps() {
  addEventListener("click", ignoreSecondTap, true);
  addEventListener("beforeinput", () => storage.remove("tap"));
}

/**
 * The second half of a double tap lands on whatever the first has brought up, perhaps on another
 * page. It is ignored after a button that saves, and wherever it could change or discard a score.
 * Keys, which are meant to be tapped quickly, are marked `data-fast-taps`.
 * @param {MouseEvent} event
 */
function ignoreSecondTap(event) {
  const { clientX: x, clientY: y } = event;
  const target = /** @type {Element} */ (event.target);
  if (event.detail === 0) return; // It came from the keyboard.
  const last = storage.read("tap") ?? {};
  // This is when the tap happened, since a slow phone may handle it much later.
  const at = performance.timeOrigin + event.timeStamp;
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
  if (control && !control.closest("[data-fast-taps]")) storage.write("tap", { at, x, y, saves });
  else storage.remove("tap");
}
