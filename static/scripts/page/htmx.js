// Starts htmx, and lets it swap in only Scorekeeper's own replies, never a proxy's error page.
import { make } from "../dom.js";

export const NEEDS_SERVER = "That needs a connection, and there is none just now.";

const { htmx } = /** @type {any} */ (window);

/** @param {string} release */
export function startHtmx(release) {
  guardSwaps(release);
  document.body.removeAttribute("hx-ignore");
  htmx.process(document.body);
}

/** @param {string} release */
function guardSwaps(release) {
  onHtmx("config:request", (request) => {
    request.request.headers.Scorekeeper = release;
  });
  onHtmx("before:response", (request, event) => {
    const { headers, status } = request.response;
    if (headers.has("Scorekeeper") && (status < 400 || status === 422)) return;
    event.preventDefault();
    clearAnswer(request.target);
  });
  onHtmx("error", (request) => request && clearAnswer(request.target));
}

/**
 * @param {string} name
 * @param {(request: any, event: Event) => void} handle Is given htmx's context for the request.
 */
function onHtmx(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => {
    handle(/** @type {CustomEvent} */ (event).detail.ctx, event);
  });
}

/**
 * The last answer must not stay under a new question. A page that can answer by itself listens for
 * `unanswered`.
 * @param {Element} target
 */
function clearAnswer(target) {
  const answer = target.matches("[data-answer]") ? target : target.querySelector("[data-answer]");
  answer?.replaceChildren(make("p", { className: "panel notice" }, NEEDS_SERVER));
  answer?.dispatchEvent(new Event("unanswered"));
}

/**
 * Swaps in HTML by changing only what differs, so that focus, scrolling and ticks are kept.
 * @param {Element} target
 * @param {string} text HTML.
 * @param {"outerMorph" | "innerMorph"} swap
 * @returns {Promise<void>}
 */
export function morph(target, text, swap = "outerMorph") {
  return htmx.swap({ text, target, sourceElement: target, swap });
}
