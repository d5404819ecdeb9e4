// Keeps a page other than the scoreboard up to date, by swapping in its [data-live] parts.
/** @import { Follower } from "./sync.js" */
import { showLocalTimes } from "../page/conveniences.js";
import { findAll } from "../dom.js";
import { morph } from "../page/htmx.js";

/**
 * @param {string} home The table's address.
 * @returns {Follower}
 */
export function followPage(home) {
  let { follow, version = "" } = document.body.dataset;
  if (!follow) {
    // The page may hold a half-filled form, so it only checks that the server is there.
    return { address: () => `${home}/version`, take: async () => false };
  }
  return {
    address: () => `${follow}${follow?.includes("?") ? "&" : "?"}since=${version}`,
    reload: () => location.reload(),
    async take(response) {
      if (response.redirected || response.status === 404) {
        location.replace(response.redirected ? response.url : home);
      } else if (response.status === 200) {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        ({ follow = follow, version = "" } = page.body.dataset);
        showLocalTimes(page);
        for (const part of findAll("[data-live]", page)) {
          const target = document.getElementById(part.id);
          if (target) morph(target, part.outerHTML);
        }
      }
      return false;
    },
  };
}
