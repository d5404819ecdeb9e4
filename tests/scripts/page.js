// A scoreboard's real objects, wired as the page wires them, with nothing drawn.
import { Connection } from "../../static/scripts/page/connection.js";
import { PhoneStorage } from "../../static/scripts/page/storage.js";
import { followGame } from "../../static/scripts/play/follow.js";
import { Play } from "../../static/scripts/play/play.js";
import { Store } from "../../static/scripts/sync/store.js";
import { Sync } from "../../static/scripts/sync/sync.js";

/**
 * @param {{snapshot: any, stored: any, home?: string, token?: string, release?: string,
 *   setAddress?: (address: any) => void, rendered?: () => void, left?: (to: string) => void}} page
 */
export function openScoreboard({ snapshot, stored, home = "/t", token = "token", ...page }) {
  const { release = "release", setAddress, rendered, left } = page;
  function render() {
    play.update();
    rendered?.();
  }
  const connection = new Connection(release, render);
  const inPage = { live: { snapshot, parts: {} }, checked: 0, follows: true };
  const store = new Store(new PhoneStorage(() => stored), "table", release, inPage);
  const sync = new Sync({ connection, store, render }, home, token);
  const play = new Play(sync, 0, (address) => {
    setAddress?.(address);
    if (!address) queueMicrotask(() => play.open(null));
  });
  sync.follower = followGame(play, { reload() {}, replace: (to) => left?.(to) });
  return play;
}
