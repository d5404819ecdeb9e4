// Ties a table's page to the store and the server.
/** @import { Message } from "../page/banner.js" */
/** @import { Connection } from "../page/connection.js" */
import { keepScreenOn } from "../page/conveniences.js";
import { on } from "../dom.js";
import { storage } from "../page/storage.js";
import { followPage } from "./live_page.js";
import { connectionStatus } from "./status.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";

/**
 * @typedef {object} TablePage
 * @property {() => void} begin
 * @property {() => void} render
 * @property {() => Message | null} message What the banner should say.
 */

/**
 * @param {{connection: Connection, render: () => void, say: (text: string) => void}} page
 * @returns {Promise<TablePage>}
 */
export async function startTable({ connection, render, say }) {
  const { home = "", table = "", token = "" } = document.body.dataset;
  const scoreboard = document.getElementById("snapshot") && (await import("../play/start.js"));
  const store = new Store(storage, table, connection.release, scoreboard?.readPage());
  const sync = new Sync({ connection, store, render }, home, token);
  if (store.oldKeys.length) {
    (await import("./migration.js")).migrateStorage(store);
  }
  if (document.querySelector("form#totals")) {
    const { markTypedOver } = await import("../play/typed_over.js");
    on("submit", "form#totals", (form) =>
      markTypedOver(/** @type {HTMLFormElement} */ (form), store.drafts),
    );
  }
  const page = scoreboard ? scoreboard.startPlay(sync, say) : otherPage(sync);

  addEventListener("storage", ({ key }) => {
    if (!key?.includes(` ${table}`) || key.startsWith("checked")) return;
    store.catchUpWithStorage(); // Another tab has changed something.
    render();
  });
  return {
    message: page.message,
    render() {
      page.render();
      if (sync.gone) navigator.serviceWorker?.controller?.postMessage({});
    },
    begin() {
      page.begin();
      keepScreenOn();
      startPolling(sync);
    },
  };
}

/**
 * @param {Sync} sync
 * @returns {TablePage}
 */
function otherPage(sync) {
  sync.follower = followPage(sync.home);
  function message() {
    const text = connectionStatus(sync);
    return text ? { text } : null;
  }
  return { begin() {}, render() {}, message };
}

/** @param {Sync} sync */
function startPolling(sync) {
  let timer = 0;
  let polling = false;

  async function poll() {
    clearTimeout(timer);
    if (polling || document.hidden) return;
    polling = true;
    try {
      await sync.catchUp();
    } finally {
      polling = false;
      timer = setTimeout(poll, sync.pause);
    }
  }

  function wake() {
    const before = sync.pause;
    sync.wake();
    if (sync.pause < before) poll();
  }

  addEventListener("pointerdown", wake);
  addEventListener("keydown", wake);
  addEventListener("online", poll);
  addEventListener("offline", poll);
  document.addEventListener("visibilitychange", () => {
    sync.connection.ignorePendingFailures();
    sync.render(); // Until the poll is answered, the page says how old its scores are.
    poll();
  });
  poll();
}
