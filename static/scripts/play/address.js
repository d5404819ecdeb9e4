// The entry screen has an address of its own, such as #hand_id=4&seat_id=2, so that Back and
// reload work without the server.
/** @import { Place } from "./play.js" */
import { on } from "../dom.js";

const PLAIN_FORMS = /^\/hands\/\d+\/(edit|totals)$/;

/** @param {URLSearchParams} query */
function placeIn(query) {
  const hand = Number(query.get("hand_id"));
  const seat = Number(query.get("seat_id")) || null;
  return hand ? { hand, seat, playing: query.has("playing"), totals: query.has("totals") } : null;
}

/** @param {Place} place */
function fragmentOf({ hand, seat, playing, totals }) {
  const parts = [seat && `seat_id=${seat}`, playing && "playing", totals && "totals"];
  return [`#hand_id=${hand}`, ...parts.filter(Boolean)].join("&");
}

/** @param {Place | null} place */
export function setAddress(place) {
  if (place) history.replaceState({ entering: true }, "", fragmentOf(place));
  else if (history.state?.entering) history.back();
}

/**
 * However the entry screen is reached, Back leads from it to the scoreboard.
 * @param {Place} place
 */
export function pushAddress(place) {
  if (history.state?.entering) return setAddress(place);
  history.scrollRestoration = "manual";
  history.replaceState(history.state, "", location.pathname);
  history.pushState({ entering: true }, "", fragmentOf(place));
}

/**
 * @param {(place: Place | null, reloaded?: boolean) => void} open
 * @param {() => boolean} playsAlone Whether the server is away, or lacks some hands.
 */
export function followAddress(open, playsAlone) {
  const addressed = () => placeIn(new URLSearchParams(location.hash.slice(1)));
  on("click", "a[href]", (element, event) => {
    const link = /** @type {HTMLAnchorElement} */ (element);
    const [, form] = link.pathname.replace(location.pathname, "").match(PLAIN_FORMS) ?? [];
    const place = placeIn(new URLSearchParams(`${link.search}&${form}`));
    if (!form || !place) return;
    // Everyone's totals are a page of their own, for as long as it can be had.
    if (form === "totals" && !playsAlone()) return;
    event.preventDefault();
    open(place);
  });
  addEventListener("popstate", () => open(addressed()));
  const [arrival] = performance.getEntriesByType("navigation");
  open(addressed(), /** @type {PerformanceNavigationTiming} */ (arrival)?.type === "reload");
}
