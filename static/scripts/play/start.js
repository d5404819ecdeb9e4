// Connects the scoreboard to the entry screen and the outbox, so that it plays online and offline.
/** @import { TablePage } from "../sync/start.js" */
/** @import { Sync } from "../sync/sync.js" */
/** @import { PadAddress } from "./play.js" */
import { on } from "../dom.js";
import { EntryScreen } from "../entry/screen.js";
import { NEEDS_SERVER } from "../page/htmx.js";
import { followAddress, nameIn, pushAddress, setAddress } from "./address.js";
import { Board, liveInPage } from "./board.js";
import { followGame } from "./follow.js";
import { bannerMessage } from "./messages.js";
import { offerNextGame } from "./next_game.js";
import { Play } from "./play.js";

/** Returns what the store starts from on this page. */
export function readPage() {
  const { rendered, follows } = document.body.dataset;
  return { live: liveInPage(), checked: Number(rendered), follows: follows !== undefined };
}

/**
 * @param {Sync} sync
 * @param {(text: string) => void} say Puts a passing message in the banner.
 * @returns {TablePage}
 */
export function startPlay(sync, say) {
  const play = new Play(sync, Number(document.body.dataset.person), setAddress);
  const [board, screen] = [new Board(), new EntryScreen(play)];
  const keepForOffline = offlineKeeper(sync);
  sync.follower = followGame(play, location);

  /**
   * @param {PadAddress | null} address
   * @param {boolean} [reloaded]
   */
  async function open(address, reloaded) {
    const closes = play.address && !address;
    // Back restores the scroll position, so it is set to the top now, where the new totals will be.
    if (address && play.game.current.names.includes(address.hand)) scrollTo(0, 0);
    if (address) pushAddress(address);
    const found = await play.open(address, reloaded);
    if (closes) scrollTo(0, 0);
    if (!found && play.offline) say(NEEDS_SERVER);
  }

  return {
    begin() {
      on("click", "[data-drop]", (button) => {
        const hand = play.game.find(nameIn(button.dataset.drop ?? ""));
        if (hand) play.drop(hand);
      });
      addEventListener("beforeunload", (event) => {
        const { outbox, storage } = sync.store;
        if (storage.refused && (outbox.all().length || play.unsaved.length)) event.preventDefault();
      });
      offerNextGame(play);
      followAddress(open, () => play.offline || play.game.hasUnsent);
      navigator.storage?.persist?.().catch(() => {});
    },
    render() {
      play.update();
      board.render(play);
      screen.follow();
      keepForOffline();
    },
    message: () => bannerMessage(play, open),
  };
}

/**
 * Returns a function that asks the service worker to keep the game, whenever that has changed. Only
 * HTTPS and localhost have service workers.
 * @param {Sync} sync
 */
function offlineKeeper({ store, connection: { release } }) {
  const { serviceWorker } = navigator;
  /** @type {unknown} */
  let asked = null;
  return async () => {
    const { live } = store;
    if (!serviceWorker || !live || live === asked || !store.follows) return;
    asked = live;
    if (!serviceWorker.controller) serviceWorker.register("/service-worker.js").catch(() => {});
    const { address: game, rulebook } = live.snapshot;
    (await serviceWorker.ready).active?.postMessage({ game, release, rulebook });
  };
}
