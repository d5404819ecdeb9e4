// Checks that the server is there before following a link or sending a form. Without a service
// worker, leaving a page while offline would end on the browser's error page, with no way back.
// The page is locked from when a form that saves is sent, until it goes or the check fails.
/** @import { Connection } from "./connection.js" */
import { lockPage, unlockPage } from "./page_lock.js";

/**
 * @param {Connection} connection
 * @param {() => void} refuse Says that the server is needed.
 * @returns {() => void} Call this when the connection changes.
 */
export function guardNavigation(connection, refuse) {
  /** @type {HTMLFormElement | null} */
  let cleared = null;
  let attempts = 0;
  let hasFollowedLink = false;
  const cannotLeave = () => connection.state === "offline" && !navigator.serviceWorker?.controller;

  /**
   * @param {() => void} leave
   * @param {boolean} saves What may yet be saved must not be said to have failed.
   */
  async function whenReachable(leave, saves = false) {
    const attempt = ++attempts;
    if (connection.offline && !saves) refuse();
    const response = await connection.ask("/healthz");
    if (attempt !== attempts) return;
    if (!response) {
      unlockPage();
      return refuse();
    }
    connection.ignorePendingFailures();
    leave();
  }

  // These listen on the window, so that the page's own handlers run first.
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || !leavesPage(link, event)) return;
    if (link.hasAttribute("download") || link.target) {
      // Downloads and new tabs open only straight from a tap, and they leave this page open anyway.
      if (!connection.offline) return;
      event.preventDefault();
      return refuse();
    }
    hasFollowedLink = true;
    if (navigator.serviceWorker?.controller) return;
    event.preventDefault();
    whenReachable(() => location.assign(link.href));
  });

  /** Its page could arrive during a form's check, and the form would then never be sent. */
  function stopFollowingLink() {
    hasFollowedLink = false;
    connection.ignorePendingFailures();
    stop();
  }

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.method === "dialog") return;
    // A button with formmethod=get counts too, since it carries a chosen value.
    const saves = form.method === "post";
    if (saves) lockPage();
    if (form === cleared) return;
    event.preventDefault();
    if (hasFollowedLink) stopFollowingLink();
    whenReachable(() => {
      // News from another phone may have taken the form off the page.
      if (!form.isConnected) return unlockPage();
      cleared = form;
      form.requestSubmit(event.submitter?.isConnected ? event.submitter : null);
      cleared = null;
    }, saves);
  });

  // Back first uses up a spare entry. Browsers skip one that was not added during a tap.
  const addSpare = () => cannotLeave() && !history.state && history.pushState({ spare: true }, "");
  addEventListener("click", addSpare, { capture: true });
  addEventListener("beforeunload", (event) => {
    if (cannotLeave()) event.preventDefault();
    else connection.ignorePendingFailures();
  });
  addEventListener("pagehide", () => connection.ignorePendingFailures());
  // A page that the browser restores from memory may be stale.
  addEventListener("pageshow", async (event) => {
    if (!event.persisted) return;
    unlockPage();
    if (await connection.ask("/healthz")) location.reload();
  });
  return () => document.documentElement.classList.toggle("cannot-leave", cannotLeave());
}

/**
 * @param {HTMLAnchorElement} link
 * @param {MouseEvent} event
 */
function leavesPage(link, event) {
  const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  const onThisPage = link.hash && link.href.split("#")[0] === location.href.split("#")[0];
  return link.origin === location.origin && !(event.defaultPrevented || inNewTab || onThisPage);
}
