// The entry point of every page's scripts. Every form also works without them.
import { Banner } from "./page/banner.js";
import { addConveniences } from "./page/conveniences.js";
import { browserIsSupported, find } from "./dom.js";
import { guardNavigation } from "./page/navigation_guard.js";
import { startHtmx, NEEDS_SERVER } from "./page/htmx.js";
import { Connection } from "./page/connection.js";
import { keepWordsWhole } from "./page/whole_words.js";
import "./page/zone.js";
import { startTable } from "./sync/start.js";

async function start() {
  // This browser can show the entry screen, so it goes there from a hand's plain forms.
  const entryScreen = document.querySelector("[data-opens]")?.getAttribute("data-opens");
  if (entryScreen) return location.replace(entryScreen);

  const release = find("meta[name=release]").getAttribute("content") ?? "";
  const banner = new Banner();
  const connection = new Connection(release, () => {
    if (!connection.offline) banner.clearMessage();
    render();
  });
  /** @type {import("./sync/start.js").TablePage | null} */
  let table = null;

  /** Every change, from the server, a tap or another tab, ends here. */
  function render() {
    table?.render();
    banner.render(table?.message());
    showIfCannotLeave();
  }

  addConveniences();
  keepWordsWhole();
  startHtmx(release);
  const say = (/** @type {string} */ text) => banner.say(text);
  const showIfCannotLeave = guardNavigation(connection, () => say(NEEDS_SERVER));
  if (!document.body.dataset.home) return;
  table = await startTable({ connection, render, say });
  table.begin();
}

document.documentElement.classList.toggle("script", browserIsSupported());
if (browserIsSupported()) start();
