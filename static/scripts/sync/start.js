// Ties a table's page to the outbox, the polling, the banner and the service worker.
/** @import { Banner } from "../page/banner.js" */
/** @import { Connection } from "../page/connection.js" */
import { keepScreenOn } from "../page/conveniences.js";
import { on, storage } from "../dom.js";
import { LivePage } from "./live.js";
import { handsIn, connectionStatus } from "./status.js";
import { Outbox } from "./outbox.js";
import { QuestionDialog } from "./question.js";
import { Sender } from "./sender.js";
import { Table } from "./table.js";

/**
 * @param {Connection} connection
 * @param {Banner} banner
 * @param {Set<() => void>} renderers Each is called after any change.
 */
export async function startTable(connection, banner, renderers) {
  const { home = "", table: id = "", version = "", follow } = document.body.dataset;
  const renderAll = () => renderers.forEach((render) => render());
  const outbox = new Outbox(storage, id);
  const token = document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "";
  const sender = new Sender(connection, outbox, `${home}/unsent`, token);
  const table = new Table({ connection, outbox, sender }, home, version, renderAll);
  const question = new QuestionDialog(table);
  const page = follow ? new LivePage(connection, follow, home) : null;
  if (page) table.refresh = (stamp) => page.refresh(stamp);

  banner.sources.unshift(() => {
    const text = connectionStatus(table);
    if (text) return { text };
    if (!sender.question) return null;
    const see = { label: "See why", act: () => question.open() };
    return { text: `Not saved yet: ${handsIn(outbox.unsent)}.`, actions: [see] };
  });

  const oldKeys = Object.keys(storage).filter((key) => key.startsWith(`draft ${id} `));
  const oldEntries = outbox.unsent.some(({ stamp }) => !stamp);
  if (oldKeys.length || oldEntries || outbox.drafts.all().some(({ draft }) => !draft.value)) {
    (await import("./migration.js")).migrateStorage(storage, oldKeys, outbox);
  }
  if (document.querySelector("form#totals")) {
    const { markTypedOver } = await import("../play/typed_over.js");
    on("submit", "form#totals", (form) =>
      markTypedOver(/** @type {HTMLFormElement} */ (form), outbox),
    );
  }
  if (page && document.getElementById("snapshot")) {
    (await import("../play/start.js")).startPlay({ table, page, banner, question, renderers });
  }
  renderers.add(() => question.render());
  renderers.add(() => table.gone && navigator.serviceWorker?.controller?.postMessage({}));
  // Another tab has changed the outbox.
  addEventListener("storage", ({ key }) => key?.includes(` ${id} `) && renderAll());
  renderAll();
  keepScreenOn();
  startPolling(table);
}

/** @param {Table} table */
function startPolling(table) {
  let timer = 0;
  let polling = false;

  async function poll() {
    clearTimeout(timer);
    if (polling || document.hidden) return;
    polling = true;
    try {
      await table.catchUp();
    } finally {
      polling = false;
      timer = setTimeout(poll, table.pause);
    }
  }

  function wake() {
    const before = table.pause;
    table.wake();
    if (table.pause < before) poll();
  }

  addEventListener("pointerdown", wake);
  addEventListener("keydown", wake);
  addEventListener("online", poll);
  addEventListener("offline", poll);
  document.addEventListener("visibilitychange", () => {
    table.connection.ignorePendingFailures();
    poll();
  });
  poll();
}
