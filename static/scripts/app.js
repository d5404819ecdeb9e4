// The entry point of every page's scripts. Every form also works without them.
import { Banner } from "./page/banner.js";
import { addConveniences } from "./page/conveniences.js";
import { browserIsSupported, find } from "./dom.js";
import { guardBackButton, guardNavigation } from "./page/navigation_guard.js";
import { startHtmx, NEEDS_SERVER } from "./page/htmx.js";
import { guardDoubleTaps } from "./page/double_tap.js";
import { Connection } from "./page/connection.js";
import "./page/zone.js";
import { startTable } from "./sync/start.js";

function start() {
  // This browser can show the entry screen, so it goes there from a hand's plain forms.
  const entryScreen = document.querySelector("[data-opens]")?.getAttribute("data-opens");
  if (entryScreen) return location.replace(entryScreen);

  document.documentElement.classList.add("script");
  const release = find("meta[name=release]").getAttribute("content") ?? "";
  const banner = new Banner();
  /** @type {Set<() => void>} */
  const renderers = new Set();
  const connection = new Connection(release, () => {
    if (!connection.offline) banner.clearMessage();
    guardBackButton(connection);
    renderers.forEach((render) => render());
  });
  // The banner is rendered last, since the entry screen has a copy of it.
  renderers.add(() => queueMicrotask(() => banner.render()));

  addConveniences();
  guardDoubleTaps();
  startHtmx(release);
  guardNavigation(connection, () => banner.say(NEEDS_SERVER));
  if (document.body.dataset.home) startTable(connection, banner, renderers);
}

if (browserIsSupported) start();
