// What the scoreboard's banner says.
/** @import { Message } from "../page/banner.js" */
/** @import { Sync } from "../sync/sync.js" */
/** @import { PadAddress, Play } from "./play.js" */
import { ageOfScores, connectionStatus } from "../sync/status.js";
import { isElsewhere } from "./follow.js";

// Scores that the server has not confirmed for this many milliseconds are said to be old.
const OLD = 2 * 60_000;

/**
 * Returns the most pressing message. An open pad is disturbed only by the connection.
 * @param {Play} play
 * @param {(address: PadAddress) => void} open
 */
export function bannerMessage(play, open) {
  if (play.address) return aboutConnection(play);
  return aboutConnection(play) ?? fromServer(play.sync) ?? aboutDraft(play, open);
}

/**
 * @param {Play} play
 * @returns {Message | null}
 */
function aboutConnection(play) {
  const { sync, store, address, offline, mySeat, game } = play;
  const sentences = [connectionStatus(sync)];
  if (!address && (offline || Date.now() - store.checked > OLD)) {
    sentences.push(ageOfScores(store.checked));
  }
  if (!address && offline && mySeat && !game.mayBeOver) {
    sentences.push("This phone can now enter everyone’s cards.");
  }
  if (address && isElsewhere(play)) sentences.push("The table has moved on to another game.");
  const text = sentences.filter(Boolean).join(" ");
  const paste = { label: "Enter the new link", act: () => location.assign("/open") };
  return text ? { text, actions: sync.gone ? [paste] : [] } : null;
}

/**
 * @param {Sync} sync
 * @returns {Message | null}
 */
function fromServer(sync) {
  const { notices } = sync.store;
  function act() {
    notices.markRead();
    sync.render();
  }
  return notices.unread ? { text: notices.unread, actions: [{ label: "OK", act }] } : null;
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
    play.store.drafts.remove(draft);
    play.sync.render();
  }
  const other = typeof draft.game === "number" ? ` of game ${draft.game}` : " of another game";
  const game = play.game.names.includes(draft.game) ? "" : other;
  return {
    text: `Not saved: ${draft.player.name}’s hand ${draft.hand.number}${game}.`,
    actions: [keep, { label: "Delete", act }],
  };
}
