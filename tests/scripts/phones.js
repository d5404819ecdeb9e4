// A phone's state with no page, and a server that answers as a test tells it to.
import { Draft } from "../../static/scripts/entry/draft.js";
import { Connection } from "../../static/scripts/page/connection.js";
import { Play } from "../../static/scripts/play/play.js";
import { Outbox } from "../../static/scripts/sync/outbox.js";
import { Sender } from "../../static/scripts/sync/sender.js";
import { Table } from "../../static/scripts/sync/table.js";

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
    ...{ id, number: id, dealer: 1, players: [1, 2, 3], rules: "", saidOut: null, afterWin: false },
    beganTurnByTurn: false,
    entries: Object.fromEntries(entries),
    revisions: Object.fromEntries(entries.map(([seat]) => [seat, 1])),
    ...more,
  };
}

export function snapshotOf(more = {}, values = {}) {
  const seats = ["Ann", "Bob", "Cy"].map((name, at) => {
    return { id: at + 1, number: at + 1, person: at + 1, team: at + 1, name, hue: "" };
  });
  return {
    ...{ stamp: "1", number: 1, current: true, seats, mySeat: null, alwaysTurnByTurn: false },
    ...{ totals: { 1: 0, 2: 0, 3: 0 }, target: 500, lastHand: null, rulebook: 0 },
    hands: [savedHand(1)],
    later: { players: [1, 2, 3], rules: "" },
    values: { "": { out_bonus: 0, empty_hand_is_out: true, forgives: false, ...values } },
    ...more,
  };
}

export const ours = (body, status = 200, release = "release") =>
  new Response(typeof body === "string" ? body : JSON.stringify(body), {
    status,
    headers: { Scorekeeper: release },
  });

export const receipt = (more = {}) => ours({ revisions: {}, movedBy: 0, standing: {}, ...more });

export class Phone {
  /** What has been asked of the server: "poll", "page", or a form. */
  requests = [];
  stamp = "1";
  reachable = false;
  /** @type {(form: any) => Response | Promise<Response>} */
  answer = () => receipt();

  constructor(test, snapshot = snapshotOf(), storage = /** @type {{}} */ ({})) {
    test.mock.method(globalThis, "fetch", async (_, { body }) => {
      if (!this.reachable) throw new TypeError("Failed to fetch");
      const form = body && {
        ...Object.fromEntries(body),
        entries: JSON.parse(body.get("entries")),
      };
      this.requests.push(form ?? "poll");
      return form ? this.answer(form) : ours(this.stamp);
    });
    const changed = () => this.play.update();
    this.connection = new Connection("release", changed);
    this.outbox = new Outbox(storage, "table");
    this.sender = new Sender(this.connection, this.outbox, "/unsent", "token");
    const parts = { connection: this.connection, outbox: this.outbox, sender: this.sender };
    this.table = new Table(parts, "/t", snapshot.stamp, changed);
    this.table.refresh = async () => {
      this.requests.push("page");
      return this.stamp;
    };
    this.play = new Play(this.table, snapshot, (place) => place || this.play.open(null));
  }

  get game() {
    return this.play.game;
  }

  get forms() {
    return this.requests.filter((request) => request.entries);
  }

  /** Each hand has an entry or a net score for each of its players. */
  enter(...hands) {
    for (const entries of hands) {
      const hand = this.game.current;
      entries.forEach((entry, at) => {
        this.play.save(hand, hand.players[at], typeof entry === "number" ? net(entry) : entry);
      });
    }
    return this.table.catchUp();
  }

  /** Taps a card for the first player in the hand on the table. */
  tapCard() {
    const { current } = this.game;
    const draft = Draft.from({});
    draft.tap("melded", "K");
    this.play.keepDraft(current, current.players[0], draft);
  }

  /** The cards in the first player's draft. */
  get draftCards() {
    const { current } = this.game;
    return this.play.draft(current, current.players[0])?.draft.value.melded;
  }

  comeBack() {
    this.reachable = true;
    return this.table.catchUp();
  }

  open(hand) {
    return this.play.open({ hand, seat: 1, playing: false, totals: false });
  }
}
