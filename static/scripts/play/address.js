// The entry screen has an address of its own, such as #hand_id=4&seat_id=2, so that Back and
// reload work without the server.
/** @import { PadAddress } from "./play.js" */
import { on } from "../dom.js";

const PLAIN_FORMS = /^\/hands\/\d+\/(edit|totals)$/;

/**
 * A hand is named by the server's id for it, or by the phone's, which begins with a letter.
 * @param {string} text
 */
export function nameIn(text) {
  return /^\d*$/.test(text) ? Number(text) : text;
}

/** @param {URLSearchParams} query */
function addressIn(query) {
  const hand = nameIn(query.get("hand_id") ?? "");
  const seat = Number(query.get("seat_id")) || null;
  return hand ? { hand, seat, playing: query.has("playing"), totals: query.has("totals") } : null;
}

/** @param {PadAddress} address */
function fragmentOf({ hand, seat, playing, totals }) {
  const parts = [seat && `seat_id=${seat}`, playing && "playing", totals && "totals"];
  return [`#hand_id=${hand}`, ...parts.filter(Boolean)].join("&");
}

/** @param {PadAddress | null} address */
export function setAddress(address) {
  if (address) history.replaceState({ entering: true }, "", fragmentOf(address));
  else if (history.state?.entering) history.back();
}

/**
 * Opens the entry screen's address, so that Back always leads from it to the scoreboard.
 * @param {PadAddress} address
 */
export function pushAddress(address) {
  if (history.state?.entering) return setAddress(address);
  history.scrollRestoration = "manual";
  history.replaceState(history.state, "", location.pathname);
  history.pushState({ entering: true }, "", fragmentOf(address));
}

/**
 * @param {(address: PadAddress | null, reloaded?: boolean) => void} open
 * @param {() => boolean} playsAlone Whether the phone is offline, or has unsent hands.
 */
export function followAddress(open, playsAlone) {
  const addressed = () => addressIn(new URLSearchParams(location.hash.slice(1)));
  on("click", "a[href]", (element, event) => {
    const link = /** @type {HTMLAnchorElement} */ (element);
    const [, form] = link.pathname.replace(location.pathname, "").match(PLAIN_FORMS) ?? [];
    const address = addressIn(new URLSearchParams(`${link.search}&${form}`));
    if (!form || !address) return;
    // Type totals is a page of its own. It opens here only when offline or with unsent hands.
    if (form === "totals" && !playsAlone()) return;
    event.preventDefault();
    open(address);
  });
  addEventListener("popstate", () => open(addressed()));
  const [arrival] = performance.getEntriesByType("navigation");
  open(addressed(), /** @type {PerformanceNavigationTiming} */ (arrival)?.type === "reload");
}
