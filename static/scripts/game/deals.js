// Which hands a game has on this phone: the server's, then those dealt here, then a blank one.
//
// A hand keeps every name that it has had, so no change that refers to it is ever rewritten. Before
// it is dealt, it is named by the hand that it follows.
/** @import { Change, EntryChange, Name, SavedHand, Snapshot } from "../types.js" */

/** @param {Name} name */
const nameAfter = (name) => (typeof name === "number" ? name + 1 : `after-${name}`);

/**
 * @param {Snapshot} snapshot
 * @param {EntryChange[]} entries The game's unsent entries.
 * @param {Change[]} outbox It also has the dropped ones, which later hands may follow.
 * @returns {SavedHand[]}
 */
export function dealHands(snapshot, entries, outbox) {
  const hands = savedHands(snapshot);
  const named = (/** @type {Name} */ name) => hands.find(({ ids }) => ids.includes(name));
  const deals = outbox.flatMap((change) => (change.kind === "entry" ? [change.hand] : []));
  for (const { hand: deal } of entries) {
    let { after } = deal;
    // A dropped hand is skipped, so this one follows the hand before it.
    for (const earlier of [...deals].reverse()) {
      if (earlier.id === after && typeof after === "string" && !named(after)) after = earlier.after;
    }
    const hand = named(deal.id) ?? (typeof deal.id === "string" ? named(nameAfter(after)) : null);
    if (!hand) continue;
    if (!hand.ids.includes(deal.id)) {
      // Only the server can say whether it is a hand that another phone has begun.
      if (!hand.isBlank || snapshot.waiting.includes(String(deal.id))) continue;
      hand.ids.push(deal.id);
    }
    if (!hand.isBlank) continue;
    Object.assign(hand, { id: deal.id, isBlank: false }, asDealt(deal, hand, snapshot));
    hands.push(blankAfter(hand, snapshot, hands.length - snapshot.hands.length));
  }
  return hands;
}

/**
 * A hand keeps the players that it was dealt to, even if dropping another has moved it up.
 * @param {EntryChange["hand"]} deal
 * @param {SavedHand} blank
 * @param {Snapshot} snapshot
 */
function asDealt(deal, blank, { seats, values }) {
  const players = (deal.players ?? []).map(({ id }) => id);
  const isKnown = players.every((id) => seats.some((seat) => seat.id === id));
  if (!players.length || !isKnown || !(deal.rules in values)) return {};
  const dealer = players.includes(blank.dealer) ? blank.dealer : players[0];
  return { players, dealer, rules: deal.rules };
}

/**
 * @param {Snapshot} snapshot
 * @returns {SavedHand[]} The last one is blank.
 */
function savedHands({ hands, next }) {
  const { deals, ...known } = next;
  const blank = { ...BLANK_HAND, ...known, ...deals[0], after: next.id - 1 };
  return [...hands, blank].map((hand, at) => {
    const before = hands[at - 1]?.number === hand.number - 1 ? hands[at - 1].ids : [];
    return { ...hand, ids: [hand.id, ...hand.ids, ...before.map(nameAfter)] };
  });
}

const BLANK_HAND = {
  ids: [],
  entries: {},
  versions: {},
  saidOut: null,
  beganTurnByTurn: false,
  isBlank: true,
};

/**
 * @param {SavedHand} hand
 * @param {Snapshot} snapshot
 * @param {number} ahead How many hands the phone has dealt.
 * @returns {SavedHand}
 */
function blankAfter(hand, { seats, next }, ahead) {
  const deal = next.deals[Math.min(ahead, next.deals.length - 1)];
  const left = seats.findIndex((seat) => seat.id === hand.dealer) + 1;
  const clockwise = [...seats.slice(left), ...seats.slice(0, left)].map((seat) => seat.id);
  const id = nameAfter(hand.id);
  return {
    ...BLANK_HAND,
    ...deal,
    id,
    ids: [id],
    after: hand.id,
    number: hand.number + 1,
    afterWin: hand.afterWin,
    before: null,
    dealer: clockwise.filter((seat) => deal.players.includes(seat))[0],
  };
}
