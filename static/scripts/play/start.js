// Makes the scoreboard the one page that plays, with the server or without it.
/** @import { Banner, News } from "../page/banner.js" */
/** @import { LivePage } from "../sync/live.js" */
/** @import { QuestionDialog } from "../sync/question.js" */
/** @import { Table } from "../sync/table.js" */
/** @import { Snapshot } from "../types.js" */
/** @import { Place } from "./play.js" */
import { find, on } from "../dom.js";
import { startEntryScreen } from "../entry/screen.js";
import { NEEDS_SERVER } from "../page/htmx.js";
import { followAddress, pushAddress, setAddress } from "./address.js";
import { drawUnsent } from "./board.js";
import { Play } from "./play.js";

/**
 * @param {ParentNode} page
 * @returns {Snapshot}
 */
const snapshotIn = (page) => JSON.parse(find("#snapshot", page).textContent ?? "");

/**
 * @param {{table: Table, page: LivePage, banner: Banner, question: QuestionDialog,
 *   drawers: Set<() => void>}} parts
 */
export function startPlay({ table, page, banner, question, drawers }) {
  const play = new Play(table, snapshotIn(document), setAddress);
  let showsUnsent = false;

  /**
   * @param {Place | null} place
   * @param {boolean} [reloaded]
   */
  async function open(place, reloaded) {
    const closes = play.place && !place;
    // Back restores the scrolling, and after a new hand its story is what the table wants to see.
    if (place?.hand === play.game.current.id) scrollTo(0, 0);
    if (place) pushAddress(place);
    const found = await play.open(place, reloaded);
    if (closes) scrollTo(0, 0); // to the story and the totals
    if (!found && play.away) banner.say(NEEDS_SERVER);
  }

  page.hooks = {
    address: (address) => withHand(address, play.place?.hand),
    read(fresh) {
      table.outbox.forgetArrived();
      play.update(snapshotIn(fresh));
      keepForLater(play);
    },
    decorate(parts) {
      showsUnsent = play.game.lines.length > 0;
      if (showsUnsent) drawUnsent(parts, play.game);
    },
    leave(address) {
      // Cards on a pad, or a correction, stay in their game. Saving them brings a question.
      if (play.busy || play.opened?.hand.complete) return banner.draw();
      table.connection.excuse();
      location.replace(address);
    },
  };

  question.waits = () => play.place !== null;
  banner.sources.push(() => (page.elsewhere ? { text: "The table has left this game." } : null));
  banner.sources.push(() => (play.place ? null : aboutDraft(play, open)));
  drawers.add(() => play.update());
  play.onChange(() => {
    if (!play.place && (showsUnsent || play.game.lines.length)) page.draw();
    if (page.elsewhere) page.hooks.leave(page.elsewhere);
    question.draw();
    queueMicrotask(() => banner.draw());
  });
  on("click", "[data-drop]", (button) => play.drop(Number(button.dataset.drop)));

  followAddress(open, () => play.away || play.game.lines.length > 0);
  startEntryScreen(play);
  keepForLater(play);
}

/**
 * @param {string} address
 * @param {number | undefined} hand An id.
 */
function withHand(address, hand) {
  const url = new URL(address, location.href);
  if (hand) url.searchParams.set("hand_id", String(hand));
  return url.href;
}

/**
 * @param {Play} play
 * @param {(place: Place) => void} open
 * @returns {News | null}
 */
function aboutDraft(play, open) {
  const [draft] = play.unsaved;
  if (!draft) return null;
  const place = play.placeOf(draft);
  const keep = place
    ? { label: "Open", act: () => open(place) }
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
 * Only HTTPS and localhost have service workers.
 * @param {Play} play
 */
async function keepForLater({ snapshot, table }) {
  const { serviceWorker } = navigator;
  if (!serviceWorker || !snapshot.current) return;
  if (!serviceWorker.controller) serviceWorker.register("/service-worker.js").catch(() => {});
  const { active } = await serviceWorker.ready;
  const { release } = table.connection;
  active?.postMessage({ game: location.pathname, release, rulebook: snapshot.rulebook });
}
