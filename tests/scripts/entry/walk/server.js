// A server with one hand, which asks before it replaces a version that a phone did not begin from.
import { addUp } from "../../../../static/scripts/entry/offline_scoring.js";
import { ours, receipt, savedHand, snapshotOf } from "../../phones.js";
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
  /** Each entry that the phone has sent and the server has stored. */
  taken = [];

  constructor(alwaysTurnByTurn) {
    this.alwaysTurnByTurn = alwaysTurnByTurn;
  }

  store(seat, fields) {
    this.entries[seat] = fields;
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
    const hand = { entries: Object.fromEntries(entries), revisions: { ...this.revisions } };
    const { alwaysTurnByTurn } = this;
    const hands = [savedHand(1, [], hand), savedHand(2)];
    const snapshot = snapshotOf({ stamp: String(this.version), alwaysTurnByTurn, hands }, VALUES);
    snapshot.seats = this.order.map((id, at) => ({ ...snapshot.seats[id - 1], number: at + 1 }));
    return snapshot;
  }

  /** @param {URLSearchParams} [form] */
  async respond(form) {
    if (!form) return ours(String(this.version));
    const [{ seat, revision, entry }] = JSON.parse(form.get("entries"));
    const replaced = this.revisions[seat] ?? 0;
    const answer = form.get("choice");
    if (revision !== replaced && !answer) return ours({ question: "Which is right?" }, 409);
    if (answer === "saved") return receipt();
    const fields = { ...entry.fields };
    delete fields.as_read;
    delete fields.afresh;
    for (const side of ["melded", "held"].filter((each) => fields[each] === "none")) {
      delete fields[side];
      fields[`${side}_amount`] ??= "0";
    }
    this.store(seat, fields);
    this.taken.push({ seat, fields, replaced, asked: Boolean(answer) });
    return receipt({ revisions: { [seat]: this.revisions[seat] } });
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
