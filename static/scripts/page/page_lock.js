// Keeps a page from being tapped while its form is on the way. On a slow connection another tap
// would replace that request, and the save or the chosen value would be lost without a word.

// No event tells a page that its loading was stopped, so the lock also ends by itself.
const LONGEST_LOCK = 20_000;

let timer = 0;
/** @type {Element | null} An inert page loses its focus. */
let focused = null;

export function lockPage() {
  if (!document.body.inert) focused = document.activeElement;
  document.body.inert = true;
  clearTimeout(timer);
  timer = setTimeout(unlockPage, LONGEST_LOCK);
}

export function unlockPage() {
  if (!document.body.inert) return;
  document.body.inert = false;
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
