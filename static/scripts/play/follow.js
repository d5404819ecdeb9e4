// How the scoreboard asks the server for news, and goes on to the phone's next game.
/** @import { Follower } from "../sync/sync.js" */
/** @import { Snapshot } from "../types.js" */
/** @import { Play } from "./play.js" */

const GAME = /\/games\/\d+$/;

/**
 * @param {Play} play
 * @param {{reload: () => void, replace: (address: string) => void}} location
 * @returns {Follower}
 */
export function followGame(play, location) {
  const { store, sync } = play;
  const snapshot = () => /** @type {Snapshot} */ (store.live?.snapshot);
  // A phone that is entering or correcting a hand stays in its game until that is saved.
  const leaves = () => isElsewhere(play) && !play.busy && !play.opened?.hand.complete;
  let isLeaving = false;

  return {
    reload: () => location.reload(), // Drafts, the outbox and the open pad all survive a reload.
    address() {
      isLeaving = leaves() && GAME.test(store.next);
      const query = new URLSearchParams();
      if (store.follows || isLeaving) query.set("follow", "");
      if (!isLeaving && !play.needsOldHand) query.set("since", snapshot().stamp);
      if (typeof play.address?.hand === "number") query.set("hand_id", String(play.address.hand));
      return `${isLeaving ? store.next : snapshot().address}/live?${query}`;
    },
    async take(response) {
      const reply = response.status === 200 ? await response.json() : null;
      if (store.outbox.all().length) return true;
      if (isLeaving && !leaves()) return false;
      if (isLeaving) store.follows = true;
      if (reply) store.take(reply);
      else if (response.status === 204) store.confirm();
      sync.render();
      if (!leaves()) return false;
      if (!GAME.test(store.next)) location.replace(store.next);
      return Boolean(reply) && GAME.test(store.next);
    },
  };
}

/**
 * Whether the server has said that this phone's players are in another game.
 * @param {Play} play
 */
export function isElsewhere({ store }) {
  return store.next !== "" && store.next !== store.live?.snapshot.address;
}
