// Runs phones' real scripts for tests/helpers/scripted.py, one JSON line at a time. Their requests
// go back the same way, so that Python can lose them or their replies.
import { createInterface } from "node:readline";
import { Game } from "../../static/scripts/game/game.js";
import { openScoreboard } from "./page.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const phones = new Map();

const say = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);

async function hear() {
  const { value, done } = await lines.next();
  if (done) process.exit(0);
  return JSON.parse(value);
}

globalThis.fetch = async (address, options) => {
  const { method, body, headers } = options;
  say({ request: { address, method, body, headers } });
  const reply = await hear();
  if (!reply) throw new TypeError("Failed to fetch");
  return new Response(reply.status === 204 ? null : reply.text, reply);
};

function describe({ hands, snapshot, result, current, names }) {
  return {
    game: names[0],
    seats: snapshot.seats.map(({ name }) => name),
    state: result.state,
    winners: result.winners.map(({ id }) => id),
    totals: snapshot.seats.map(({ team }) => result.totals[team]),
    current: hands.indexOf(current),
    hands: hands.map(({ id, number, dealer, players, unsent, values }) => ({
      ...{ id, number, dealer: dealer.id, isUnsent: unsent.length > 0 },
      sevenToNine: ["7", "8", "9"].reduce((sum, rank) => sum + (values.cards[rank].melded ?? 0), 0),
      players: players.map(({ seat, score }) => ({ name: seat.name, score })),
    })),
  };
}

const ACTIONS = {
  look() {},
  save(play, { hand, player, entry }) {
    const opened = play.game.hands[hand];
    play.save(opened, opened.players[player], entry);
  },
  drop: (play, { hand }) => play.drop(play.game.hands[hand]),
  start(play, { names }) {
    const { people } = play.game.snapshot;
    const chosen = names.map((name) => people.find((p) => p.name === name) ?? { person: 0, name });
    play.startGame(chosen, false, 1);
  },
};

/** @param {any} command */
async function run({ phone, action, ...details }) {
  if (action === "lay over") return describe(new Game(details.snapshot, details.outbox));
  if (action === "open") {
    const stored = details.isNew ? {} : phones.get(phone).stored;
    const opened = { stored, leftFor: "", play: null };
    opened.play = openScoreboard({ ...details, stored, left: (to) => (opened.leftFor = to) });
    phones.set(phone, opened);
  }
  const { play } = phones.get(phone);
  ACTIONS[action]?.(play, details);
  await play.sync.catchUp();
  play.update();
  const outbox = play.store.outbox.all().filter(({ kind }) => kind === "entry");
  const unsent = outbox.map(({ shown }) => shown.points);
  return { ...describe(play.game), unsent, leftFor: phones.get(phone).leftFor };
}

for (;;) say({ result: await run(await hear()) });
