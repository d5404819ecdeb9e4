// A phone's state with no page, and a server that answers as a test tells it to.
import { Draft } from "../../static/scripts/entry/draft.js";
import { openScoreboard } from "./page.js";

export const net = (points) => ({
  fields: { net: String(points) },
  points,
  heldPoints: null,
  emptyHanded: null,
});

export const sides = (melded, held) => ({
  fields: { melded_total: String(melded), held_total: String(held) },
  points: melded - held,
  heldPoints: held,
  emptyHanded: held === 0,
});

/** A hand as the server sends it, with a net score for each seat that has one. */
export function savedHand(id, scores = [], more = {}) {
  const entries = scores.map((points, at) => [at + 1, { ...net(points), score: points }]);
  return {
    ...{ id, ids: [], number: id, dealer: 1, players: [1, 2, 3], rules: "", saidOut: null },
    ...{ afterWin: false, before: null, beganTurnByTurn: false },
    entries: Object.fromEntries(entries),
    versions: Object.fromEntries(entries.map(([seat]) => [seat, [1]])),
    ...more,
  };
}

/** @param {any} facts */
export function snapshotOf({ next = {}, ending = {}, ...more } = {}, values = {}) {
  const seats = ["Ann", "Bob", "Cy"].map((name, at) => {
    return { id: at + 1, number: at + 1, person: at + 1, team: at + 1, name, hue: "", left: false };
  });
  const { hands = [], totals = { 1: 0, 2: 0, 3: 0 } } = more;
  return {
    ...{ stamp: "1-1", number: 1, ids: [], address: "/t/games/1", seats, people: seats },
    ...{ totals, over: false, waiting: [], hands, rulebook: 0, alwaysTurnByTurn: false },
    ending: { target: 500, lastHand: null, finish: "highest", leadBonus: 0, ...ending },
    next: {
      ...{ id: (hands.at(-1)?.id ?? 0) + 1, number: hands.length + 1, dealer: 1 },
      ...{ afterWin: false, before: totals, deals: [{ players: [1, 2, 3], rules: "" }], ...next },
    },
    newGame: { rules: "", dealtRules: { 2: "", 3: "", 4: "" }, partners: false, stake: "" },
    values: { "": { out_bonus: 0, empty_hand_is_out: true, forgives: false, ...values } },
    ...more,
  };
}

export const ours = (body, status = 200, release = "release") =>
  new Response(status === 204 ? null : JSON.stringify(body), {
    status,
    headers: { Scorekeeper: release },
  });

export const replyWith = (snapshot) =>
  ours({ live: { snapshot, parts: {} }, next: snapshot.address });

export class Phone {
  /** What has been asked of the server: "poll", or the changes that were sent. */
  requests = [];
  reachable = false;
  /** @type {(token: string) => Response | Promise<Response>} */
  answer = () => replyWith(snapshotOf({ stamp: "2-2" }));

  constructor(test, snapshot = /** @type {any} */ (snapshotOf()), stored = {}) {
    test.mock.method(globalThis, "fetch", async (_, { body, headers }) => {
      if (!this.reachable) throw new TypeError("Failed to fetch");
      this.requests.push(body ? JSON.parse(body).changes : "poll");
      return body ? this.answer(headers["X-CSRFToken"]) : ours(null, 204);
    });
    this.play = openScoreboard({ snapshot, stored });
    this.sync = this.play.sync;
    this.outbox = this.play.store.outbox;
  }

  get game() {
    return this.play.game;
  }

  /** Each hand has an entry or a net score for each of its players. */
  enter(...hands) {
    for (const entries of hands) {
      const { id } = this.game.current;
      entries.forEach((entry, at) => {
        const hand = this.game.find(id);
        this.play.save(hand, hand.players[at], typeof entry === "number" ? net(entry) : entry);
      });
    }
    return this.sync.catchUp();
  }

  /** The server has sent this. */
  hears(more) {
    const snapshot = /** @type {any} */ (snapshotOf({ stamp: `2-${Math.random()}`, ...more }));
    this.play.store.take({ live: { snapshot, parts: {} }, next: snapshot.address });
    this.sync.render();
  }

  /** Taps a card for a player in the hand on the table. */
  tapCard(at = 0) {
    const { current } = this.game;
    const draft = Draft.from({});
    draft.tap("melded", "K");
    this.play.keepDraft(current, current.players[at], draft);
  }

  /** The cards in the first player's draft. */
  get draftCards() {
    const { current } = this.game;
    return this.play.draft(current, current.players[0])?.draft.value.melded;
  }

  comeBack() {
    this.reachable = true;
    return this.sync.catchUp();
  }

  open(hand) {
    return this.play.open({ hand, seat: 1, playing: false, totals: false });
  }
}
