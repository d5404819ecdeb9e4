// A server with one hand, which asks before it replaces a version that a phone did not begin from.
import { addUp } from "../../../../static/scripts/game/card_values.js";
import { ours, replyWith, savedHand, snapshotOf } from "../../phones.js";
import { cardsIn, contentsOf, pointsOf, RANKS, worth } from "./model.js";

const ENDS = ["low", "high"].map((end) => {
  return { mark: end, label: end, points: worth(`A ${end}`, "melded") };
});
const CARDS = Object.fromEntries(
  RANKS.map((rank) => {
    const held = worth(rank, "held");
    return [rank, rank === "A" ? { held, choices: ENDS } : { held, melded: held }];
  }),
);
const VALUES = { cards: CARDS, special: [], wild: [], jokers: 0, decks: 2, fours_double: false };

export class Server {
  version = 1;
  order = [1, 2, 3];
  entries = {};
  revisions = {};
  ids = {};
  deals = new Set();
  waiting = null;
  /** Each entry that the phone has sent and the server has stored. */
  taken = [];

  constructor(alwaysTurnByTurn) {
    this.alwaysTurnByTurn = alwaysTurnByTurn;
  }

  store(seat, fields) {
    this.entries[seat] = fields;
    delete this.ids[seat];
    this.revisions[seat] = (this.revisions[seat] ?? 0) + 1;
    this.version += 1;
  }

  reseat() {
    this.order.push(this.order.shift());
    this.version += 1;
  }

  get snapshot() {
    const entries = Object.entries(this.entries).map(([seat, fields]) => {
      const points = pointsOf(contentsOf(fields));
      return [seat, { fields, points, score: points, heldPoints: null, emptyHanded: null }];
    });
    const versions = Object.entries(this.revisions).map(([seat, n]) => [seat, [n, this.ids[seat]]]);
    const hand = { entries: Object.fromEntries(entries), versions: Object.fromEntries(versions) };
    const { alwaysTurnByTurn } = this;
    const hands = [savedHand(1, [], { ...hand, ids: [...this.deals] })];
    const stamp = `1-${String(this.version).padStart(4, "0")}`;
    const snapshot = snapshotOf({ stamp, alwaysTurnByTurn, hands }, VALUES);
    snapshot.seats = this.order.map((id, at) => ({ ...snapshot.seats[id - 1], number: at + 1 }));
    return snapshot;
  }

  async respond(address, post) {
    for (const change of post ? JSON.parse(post.body).changes : []) {
      const seat = change.player.id;
      if ([this.revisions[seat] ?? 0, this.ids[seat]].includes(change.replaces)) this.take(change);
      else this.waiting = change;
    }
    const { snapshot } = this;
    return address.includes(`since=${snapshot.stamp}`) ? ours(null, 204) : replyWith(snapshot);
  }

  answer(choice) {
    if (choice === "mine") this.take(this.waiting, true);
    this.#place(this.waiting);
    this.waiting = null;
  }

  #place({ hand }) {
    if (typeof hand.id === "string") this.deals.add(hand.id);
    this.version += 1;
  }

  take(change, asked = false) {
    this.#place(change);
    const seat = change.player.id;
    const replaced = this.revisions[seat] ?? 0;
    const fields = { ...change.fields };
    delete fields.as_read;
    delete fields.afresh;
    for (const side of ["melded", "held"].filter((each) => fields[each] === "none")) {
      delete fields[side];
      fields[`${side}_amount`] ??= "0";
    }
    this.store(seat, fields);
    this.ids[seat] = change.id;
    this.taken.push({ seat, fields, replaced, asked });
  }

  /** It knows one phrase that the phone does not. */
  async preview(query) {
    const [melded, held] = ["melded", "held"].map((side) => {
      const text = new URLSearchParams(query).get(side) ?? "";
      return cardsIn(text.replaceAll("three kings", "K K K")).join(" ");
    });
    return addUp({ melded, held, saved: {}, values: /** @type {any} */ (VALUES) });
  }
}
