// Starts each page. Every form also works without any of this.
import { Banner } from "./page/banner.js";
import { addConveniences } from "./page/conveniences.js";
import { capable, find } from "./dom.js";
import { holdBack, stayOnWorkingPages } from "./page/navigation_guard.js";
import { loadHtmx, NEEDS_SERVER } from "./page/htmx.js";
import { Connection } from "./page/connection.js";
import "./page/zone.js";
import { startTable } from "./sync/start.js";

function start() {
  // A hand's plain forms are for browsers that cannot show the entry screen.
  const entryScreen = document.querySelector("[data-opens]")?.getAttribute("data-opens");
  if (entryScreen) return location.replace(entryScreen);

  document.documentElement.classList.add("script");
  const release = find("meta[name=release]").getAttribute("content") ?? "";
  const banner = new Banner();
  /** @type {Set<() => void>} */
  const drawers = new Set();
  const connection = new Connection(release, () => {
    if (!connection.away) banner.hush();
    holdBack(connection);
    drawers.forEach((draw) => draw());
  });
  drawers.add(() => queueMicrotask(() => banner.draw())); // last, as the entry screen shows it too

  addConveniences();
  loadHtmx(release);
  stayOnWorkingPages(connection, () => banner.say(NEEDS_SERVER));
  if (document.body.dataset.home) startTable(connection, banner, drawers);
}

if (capable) start();
