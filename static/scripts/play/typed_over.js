// A score sent from Type totals replaces this phone's earlier draft for that player. The draft is
// marked when the form is sent, and is removed only once the score is seen to be saved.
/** @import { Fields, KeptDraft } from "../types.js" */
/** @import { Drafts } from "../sync/drafts.js" */
import { Draft } from "../entry/draft.js";
import { readSum, totalOf } from "../entry/tape.js";

/**
 * @param {HTMLFormElement} form
 * @param {Drafts} drafts
 */
export function markTypedOver(form, drafts) {
  const [game, hand] = [form.dataset.game, form.dataset.hand].map(Number);
  const sent = new FormData(form);
  for (const kept of drafts.all()) {
    if (kept.game !== game || kept.hand.number !== hand) continue;
    const typed = (/** @type {string} */ name) =>
      String(sent.get(`seat-${kept.player.id}-${name}`) ?? "");
    const sides = new Draft(kept.draft).changedSides;
    const names = typed("net") ? ["net"] : sides.map((side) => `${side}_total`);
    const typedOver = Object.fromEntries(names.map((name) => [name, typed(name)]));
    drafts.put({ ...kept, typedOver });
  }
}

/**
 * @param {KeptDraft} kept
 * @param {Fields} saved
 */
export function isTypedOver({ typedOver = {} }, saved) {
  const typed = Object.entries(typedOver);
  return (
    typed.length > 0 && typed.every(([name, text]) => samePoints(name, text, saved[name] ?? ""))
  );
}

/**
 * @param {string} name The field's. Points in hand may be typed with a minus or without one.
 * @param {string[]} sums
 */
function samePoints(name, ...sums) {
  const [one, other] = sums.map(readSum);
  if (one === null || other === null) return false;
  const eitherSign = name === "held_total" && totalOf(one) === -totalOf(other);
  return eitherSign || totalOf(one) === totalOf(other);
}
