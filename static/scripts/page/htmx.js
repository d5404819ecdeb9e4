// Loads htmx, and lets it swap in only Scorekeeper's own replies, never a proxy's error page.
import { make } from "../dom.js";

export const NEEDS_SERVER = "That needs the server, which cannot be reached.";
const RETRY_AFTER = 2000;

/** @type {Promise<unknown> | undefined} */
let loading;

/** @param {string} release */
export function loadHtmx(release) {
  guardSwaps(release);
  loading = new Promise(addScript);
}

/**
 * Tries again until the script has loaded, since the page cannot be updated without it.
 * @param {(value: unknown) => void} onload
 */
function addScript(onload) {
  const src = new URL("../../vendor/htmx.min.js", import.meta.url);
  const onerror = () => setTimeout(addScript, RETRY_AFTER, onload);
  document.head.append(make("script", { src, onload, onerror }));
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
 * The last answer must not stay under a new question.
 * @param {Element} target
 */
function clearAnswer(target) {
  const answer = target.matches("[data-answer]") ? target : target.querySelector("[data-answer]");
  answer?.replaceChildren(make("p", { className: "panel notice" }, NEEDS_SERVER));
}

/**
 * Swaps in HTML by changing only what differs, so that focus, scrolling and ticks are kept.
 * @param {Element} target
 * @param {string} text HTML.
 * @param {"outerMorph" | "innerMorph"} swap
 * @returns {Promise<void>}
 */
export async function morph(target, text, swap = "outerMorph") {
  await loading;
  const { htmx } = /** @type {any} */ (window);
  return htmx.swap({ text, target, sourceElement: target, swap });
}
