// Says so whenever the connection is gone, or this phone holds something that is not saved.
import { $, button, make } from "./dom.js";
import { held, NO_CONNECTION, showRefusal, trouble, write } from "./outbox.js";

function news() {
  const { home, scoreboard } = document.body.dataset;
  const waiting = held("waiting").map((entry) => entry.about), [refused] = held("refused");
  const draft = scoreboard !== undefined && held("unsaved")[0];
  if (trouble && waiting.length) {
    const which = waiting.length > 2 ? `${waiting.length} entries` : waiting.join(" and ");
    return [`${trouble} Waiting to send ${which}, kept on this phone.`];
  }
  if (trouble) return [trouble, trouble === NO_CONNECTION && $("[data-draft], [data-standby]") ? " You can still enter this hand." : ""];
  if (refused) return [`Not saved: ${refused.about}.`, button({ onclick: showRefusal }, "See why")];
  if (!draft) return [];
  const href = `${home}${draft.path}?hand_id=${draft.fields.hand_id}&seat_id=${draft.fields.seat_id ?? ""}${draft.fields.playing ? "&playing" : ""}`;
  return [`Not saved: ${draft.about}.`, make("a", { href }, "Open"), button({ onclick: () => write(draft.key) }, "Discard")];
}

export function showBanner() {
  const banner = $("#banner"), parts = news(), message = make("div", {}, ...parts);
  if (banner.textContent !== message.textContent) banner.replaceChildren(...(parts.length ? [message] : []));
}

document.addEventListener("drafts", showBanner);
document.addEventListener("connection", showBanner);
