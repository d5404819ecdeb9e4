// Tells the rules form if this phone has begun the hand on the table, which the server cannot see.
import { browserIsSupported, find } from "../dom.js";
import { storage } from "../page/storage.js";
import { Drafts } from "../sync/drafts.js";
import { Outbox, withoutDropped } from "../sync/outbox.js";

const form = find("#rules");

form.addEventListener("submit", () => {
  if (!browserIsSupported()) return;
  const { table = "" } = document.body.dataset;
  const { game, hand = "" } = form.dataset;
  const unsent = withoutDropped(new Outbox(storage, table).all());
  const begun = [...new Drafts(storage, table).all(), ...unsent].some(
    (each) =>
      "hand" in each &&
      // A game that this phone started is still known here by the phone's own id.
      (typeof each.game === "string" || each.game === Number(game)) &&
      each.hand.number === Number(hand),
  );
  find("[name=begun]").setAttribute("value", begun ? hand : "");
});
