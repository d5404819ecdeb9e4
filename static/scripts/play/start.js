// Connects the scoreboard to the entry screen and the outbox, so that it plays online and offline.
/** @import { Banner, Message } from "../page/banner.js" */
/** @import { LivePage } from "../sync/live.js" */
/** @import { QuestionDialog } from "../sync/question.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Snapshot } from "../types.js" */
/** @import { PadAddress } from "./play.js" */
import { find, on } from "../dom.js";
import { startEntryScreen } from "../entry/screen.js";
import { NEEDS_SERVER } from "../page/htmx.js";
import { followAddress, pushAddress, setAddress } from "./address.js";
import { renderUnsent } from "./board.js";
import { Play } from "./play.js";

/**
 * @param {ParentNode} page
 * @returns {Snapshot}
 */
const snapshotIn = (page) => JSON.parse(find("#snapshot", page).textContent ?? "");

/**
 * @param {{table: Table, page: LivePage, banner: Banner, question: QuestionDialog,
 *   renderers: Set<() => void>}} parts
 */
export function startPlay({ table, page, banner, question, renderers }) {
  const play = new Play(table, snapshotIn(document), setAddress);
  let showsUnsent = false;

  /**
   * @param {PadAddress | null} address
   * @param {boolean} [reloaded]
   */
  async function open(address, reloaded) {
    const closes = play.address && !address;
    // Back restores the scroll position, so it is set to the top now, where the new totals will be.
    if (address?.hand === play.game.current.id) scrollTo(0, 0);
    if (address) pushAddress(address);
    const found = await play.open(address, reloaded);
    if (closes) scrollTo(0, 0);
    if (!found && play.offline) banner.say(NEEDS_SERVER);
  }

  page.hooks = {
    address: (url) => withHand(url, play.address?.hand),
    read(fresh) {
      table.outbox.forgetArrived();
      play.update(snapshotIn(fresh));
      keepForOffline(play);
    },
    decorate(parts) {
      showsUnsent = play.game.lines.length > 0;
      if (showsUnsent) renderUnsent(parts, play.game);
    },
    leave(url) {
      // A phone that is entering or correcting a hand stays in its game until that is saved.
      if (play.busy || play.opened?.hand.complete) return banner.render();
      table.connection.ignorePendingFailures();
      location.replace(url);
    },
  };

  question.waits = () => play.address !== null;
  banner.sources.push(() => (page.elsewhere ? { text: "The table has left this game." } : null));
  banner.sources.push(() => (play.address ? null : aboutDraft(play, open)));
  renderers.add(() => play.update());
  play.onChange(() => {
    if (!play.address && (showsUnsent || play.game.lines.length)) page.render();
    if (page.elsewhere) page.hooks.leave(page.elsewhere);
    question.render();
    queueMicrotask(() => banner.render());
  });
  on("click", "[data-drop]", (button) => play.drop(Number(button.dataset.drop)));

  followAddress(open, () => play.offline || play.game.lines.length > 0);
  startEntryScreen(play);
  keepForOffline(play);
}

/**
 * @param {string} path
 * @param {number | undefined} hand An id.
 */
function withHand(path, hand) {
  const url = new URL(path, location.href);
  if (hand) url.searchParams.set("hand_id", String(hand));
  return url.href;
}

/**
 * @param {Play} play
 * @param {(address: PadAddress) => void} open
 * @returns {Message | null}
 */
function aboutDraft(play, open) {
  const [draft] = play.unsaved;
  if (!draft) return null;
  const address = play.addressOf(draft);
  const keep = address
    ? { label: "Open", act: () => open(address) }
    : { label: "Save", act: () => play.sendDraft(draft) };
  function act() {
    play.outbox.drafts.remove(draft);
    play.update();
  }
  const game = draft.game === play.gameNumber ? "" : ` of game ${draft.game}`;
  return {
    text: `Not saved: ${draft.name}’s hand ${draft.number}${game}.`,
    actions: [keep, { label: "Discard", act }],
  };
}

/**
 * Asks the service worker to keep this game. Only HTTPS and localhost have service workers.
 * @param {Play} play
 */
async function keepForOffline({ snapshot, table }) {
  const { serviceWorker } = navigator;
  if (!serviceWorker || !snapshot.current) return;
  if (!serviceWorker.controller) serviceWorker.register("/service-worker.js").catch(() => {});
  const { active } = await serviceWorker.ready;
  const { release } = table.connection;
  active?.postMessage({ game: location.pathname, release, rulebook: snapshot.rulebook });
}
