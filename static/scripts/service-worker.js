// The service worker keeps a copy of each table's game, How to play, rulings and calculator for
// offline use. It always asks the server first. Unsent entries never pass through here.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const TIMEOUT = 5000;
const PAGES = "pages"; // Each of the other caches holds one release's static files.
const TABLE = /^\/t\/\w+/;
const GAME = /^\/t\/\w+\/games\/\d+/;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Tasks run one at a time, so that forgetting a table cannot overlap with keeping it.
let tasks = Promise.resolve();

/** @param {() => Promise<void>} task */
function inTurn(task) {
  tasks = tasks.then(task).catch(() => {}); // If the server went away, the next page asks again.
  return tasks;
}

worker.addEventListener("message", (event) => {
  const { game, release, rulebook } = event.data;
  event.waitUntil(inTurn(game ? () => keep(game, release, rulebook) : forgetDeadLinks));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (path.startsWith("/static/")) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(navigate(event, path));
  } else if (path === GAME.exec(path)?.[0]) {
    event.respondWith(fetchPage(event));
  }
});

/** @param {FetchEvent} event */
async function fetchPage(event) {
  const response = await fetch(event.request);
  const { pathname, search } = new URL(event.request.url);
  // A query can fill the calculator with cards, or give a page the rules of an earlier hand.
  const isUsualPage = !search || pathname === GAME.exec(pathname)?.[0];
  if (response.headers.has("Scorekeeper") && response.status === 404) {
    event.waitUntil(inTurn(forgetDeadLinks));
  } else if (response.ok && !response.redirected && isUsualPage) {
    const copy = response.clone();
    event.waitUntil(inTurn(() => renew(pathname, copy)));
  }
  return response;
}

/**
 * Updates a kept page, but only from the same release, since its static files are kept with it.
 * @param {string} path
 * @param {Response} response
 */
async function renew(path, response) {
  const pages = await caches.open(PAGES);
  const release = (await pages.match(path))?.headers.get("Scorekeeper");
  if (release && release === response.headers.get("Scorekeeper")) await pages.put(path, response);
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function navigate(event, path) {
  const answer = fetchPage(event);
  // The game falls back to its kept copy soon. Other pages wait longer for a slow server.
  const isGame = path === TABLE.exec(path)?.[0] || path === GAME.exec(path)?.[0];
  const timeout = new Promise((resolve) => setTimeout(resolve, TIMEOUT * (isGame ? 1 : 3)));
  /** @type {Response | undefined} */
  const response = await Promise.race([answer, timeout]).catch(() => undefined);
  if (response?.type === "opaqueredirect") return response;
  if (response?.headers.has("Scorekeeper") && response.status !== 503) return response;
  // A large download may be slow with nothing wrong.
  if (!response && /\.\w+$/.test(path)) return answer;
  return (await standIn(new URL(event.request.url))) ?? answer;
}

/**
 * Returns the kept copy of a page, or else a redirect to the nearest page that is kept.
 * @param {URL} address
 */
async function standIn({ pathname: path, searchParams }) {
  const pages = await caches.open(PAGES);
  const kept = await pages.match(path);
  // The kept calculator has the card values of one hand, which may not be those of another.
  const needsOtherValues = path.endsWith("/score") && searchParams.has("hand");
  if (kept && !needsOtherValues) return kept;
  const table = TABLE.exec(path)?.[0] ?? "";
  const game = (await keptGames()).filter((each) => each.startsWith(table)).at(-1);
  if (!game || path.startsWith("/w/")) return undefined;
  if ([table, "/", GAME.exec(path)?.[0]].includes(path)) return Response.redirect(game);
  const [isRules, ruling] = /\/rules(?:\/([\w-]+))?$/.exec(path) ?? [];
  if (ruling) return Response.redirect(`${game}/rulings#${ruling}`);
  const q = searchParams.get("q");
  if (isRules)
    return Response.redirect(`${game}/rulings${q ? `?${new URLSearchParams({ q })}` : ""}`);
  return pages.match(`${game}/away`);
}

/** Returns the paths of the kept games, oldest first. */
async function keptGames() {
  const paths = await keptPaths();
  return paths.filter((path) => path === GAME.exec(path)?.[0]);
}

async function keptPaths() {
  const requests = await (await caches.open(PAGES)).keys();
  return requests.map((request) => new URL(request.url).pathname);
}

/** @param {string} prefix */
async function forget(prefix) {
  const pages = await caches.open(PAGES);
  for (const path of await keptPaths()) {
    if (path.startsWith(prefix)) await pages.delete(path);
  }
}

async function forgetDeadLinks() {
  for (const game of await keptGames()) {
    const table = game.replace(/\/games.*/, "");
    const response = await fetch(`${table}/version`, { signal: AbortSignal.timeout(TIMEOUT) });
    if (response.status === 404 && response.headers.has("Scorekeeper")) await forget(table);
  }
}

/**
 * Keeps a game in place of its table's last one. The old copy goes only once the new one is whole.
 * @param {string} game
 * @param {string} release
 * @param {number} rulebook
 */
async function keep(game, release, rulebook) {
  const pages = await caches.open(PAGES);
  const receipt = `${game}/kept/${release}/${rulebook}`;
  if (await pages.match(receipt)) return;
  const wanted = await (await fetchOurs(`${game}/kept.json`, release)).json();
  const files = await caches.open(release);
  /** @param {string} file */
  async function keepFile(file) {
    if (!(await files.match(file))) await files.put(file, await fetchOurs(file, release));
  }
  await Promise.all(wanted.files.map(keepFile));
  const fresh = new Map([[receipt, new Response()]]);
  for (const page of wanted.pages) fresh.set(page, await fetchOurs(page, release));
  await forget(game.replace(/\/games.*/, ""));
  for (const [page, response] of fresh) await pages.put(page, response);
  await forgetDeadLinks();
  await forgetUnusedFiles();
}

async function forgetUnusedFiles() {
  const pages = await (await caches.open(PAGES)).matchAll();
  const used = [PAGES, ...pages.map((page) => page.headers.get("Scorekeeper"))];
  for (const name of await caches.keys()) {
    if (!used.includes(name)) await caches.delete(name);
  }
}

/**
 * @param {string} address
 * @param {string} release
 */
async function fetchOurs(address, release) {
  const signal = AbortSignal.timeout(5 * TIMEOUT);
  const response = await fetch(address, { headers: { Scorekeeper: release }, signal });
  if (!response.ok || response.headers.get("Scorekeeper") !== release) throw new Error("Offline");
  // The body is read now, since the time limit would cut it off while other files are fetched.
  return new Response(await response.blob(), response);
}
