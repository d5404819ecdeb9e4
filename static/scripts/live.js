// Keeps the page up to date by polling the table's version, and usable when that fails.
import { $, $$, announce, on } from "./dom.js";
import { busy, moveOn, takeNewer } from "./hand.js";
import { ask, flush, NO_CONNECTION, setTrouble, trouble } from "./outbox.js";

const MINUTE = 60_000;
let lastNews = Date.now(), timer, polling, standby;

const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

function pause() {
  const quiet = Date.now() - lastNews;
  return quiet < 2 * MINUTE ? 1000 : quiet < 30 * MINUTE ? 1600 : 10_000;
}

export async function poll() {
  const { home, follow, version } = document.body.dataset;
  clearTimeout(timer);
  if (!home || polling || document.hidden) return;
  polling = true;
  try {
    const response = await ask(`${home}/version`);
    if (response.status === 404) return setTrouble("This link no longer works. Ask for the new one.");
    if (!response.ok) throw new Error();
    const now = await response.text();
    if (!(await flush())) return;
    setTrouble("");
    moveOn();
    if (follow && now !== version) await refresh(follow);
    if (!standby) await fetchStandby();
  } catch {
    setTrouble(NO_CONNECTION);
  } finally {
    polling = false;
    if (follow || trouble) timer = setTimeout(poll, pause());
  }
}

async function refresh(follow) {
  lastNews = Date.now();
  let response = await ask(follow);
  if (response.redirected || response.status === 404) {
    // The table has moved on. This phone goes too, unless someone is entering cards on it.
    if (!busy()) return location.replace(response.redirected ? response.url : document.body.dataset.home);
    response = await ask(follow.replace("&follow=", ""));
    if (response.redirected || response.status === 404) return;
  }
  if (!response.ok) return;
  const page = await parse(response);
  if (document.body.dataset.follow !== follow) return;
  for (const target of $$("[data-live]")) {
    const text = page.getElementById(target.id)?.outerHTML;
    if (text) await htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
  }
  document.body.dataset.version = page.body.dataset.version;
  if (!$("[data-draft]")) document.body.dataset.follow = page.body.dataset.follow;
  standby = null;
  takeNewer(page);
  announce("refreshed");
}

// Plain HTTP has no service worker, so the scoreboard keeps the entry page at hand itself.
async function fetchStandby() {
  const link = $(".main[data-standby]");
  const response = link && (await ask(link.href));
  if (response?.ok) standby = await parse(response);
}

on("click", "a[href]", async (link, event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || link.origin !== location.origin) return;
  const offline = trouble === NO_CONNECTION;
  if (standby && "standby" in link.dataset) {
    event.preventDefault();
    const signal = AbortSignal.timeout(1500);
    if (!offline && (await fetch(`${document.body.dataset.home}/version`, { signal }).then((reply) => reply.ok, () => false))) return location.assign(link.href);
    if (!standby) return;
    history.pushState(null, "", link.href.replace(/totals$/, "edit"));
    const here = location.href;
    addEventListener("popstate", () => (trouble ? history.pushState(null, "", here) : location.reload()));
    document.body.replaceWith(document.adoptNode(standby.body));
    standby = null;
    announce("arrived");
  } else if (offline) {
    // Leaving now would lose the only page that can take the hand.
    event.preventDefault();
    $("#banner > *").animate({ opacity: [1, 0.2, 1] }, 400);
    poll();
  }
});

function wake() {
  const slow = pause() > 1000;
  lastNews = Date.now();
  if (slow) poll();
}

addEventListener("pointerdown", wake);
addEventListener("keydown", wake);
addEventListener("online", poll);
document.addEventListener("connection", () => trouble && !polling && poll());
document.addEventListener("visibilitychange", poll);
