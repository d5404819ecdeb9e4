import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../../static/scripts/page/connection.js";
import { connectionStatus, describeUnsent } from "../../../static/scripts/sync/status.js";
import { net, ours, Phone, replyWith, savedHand, snapshotOf } from "../phones.js";

test("on return everything goes in order, in one request, and the outbox is empty", async (t) => {
  const stored = {};
  const hands = Array.from({ length: 11 }, (_, at) => [at, 2, 3]);
  await new Phone(t, snapshotOf(), stored).enter(...hands);
  const reloaded = new Phone(t, snapshotOf(), stored);
  await reloaded.sync.catchUp();
  assert.equal(connectionStatus(reloaded.sync), "No connection. Waiting to send hands 1 to 11.");
  await reloaded.comeBack();
  await reloaded.sync.catchUp();
  const [changes, ...later] = reloaded.requests;
  assert.deepEqual(
    changes.map(({ shown }) => shown.points),
    hands.flat(),
  );
  assert.deepEqual([later, reloaded.outbox.all()], [["poll"], []]);
});

test("a long evening goes in several requests, and no hand is split between two", async (t) => {
  const phone = new Phone(t);
  await phone.enter(...Array.from({ length: 40 }, () => [1, 2, 3]));
  await phone.comeBack();
  assert.deepEqual(
    phone.requests.map((changes) => changes.length),
    [102, 18],
  );
});

test("a correction made while its entry is on the way names that entry", async (t) => {
  const phone = new Phone(t);
  await phone.enter([80]);
  phone.answer = () => {
    const [hand] = phone.game.hands;
    if (phone.requests.length === 1) phone.play.save(hand, hand.players[0], net(85));
    return replyWith(snapshotOf());
  };
  await phone.comeBack();
  const [[first], [second]] = phone.requests;
  assert.deepEqual([second.replaces, second.hand.id], [first.id, first.hand.id]);
});

test("an old copy of the page shows the latest scores that the phone has had", (t) => {
  const stored = {};
  const totals = { 1: 300, 2: 150, 3: 0 };
  new Phone(t, snapshotOf(), stored).hears({ totals, hands: [savedHand(1, [300, 150, 0])] });
  assert.deepEqual(new Phone(t, snapshotOf({ stamp: "1-0" }), stored).game.result.totals, totals);
});

test("a lost cookie is mended, and a full disk is named", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1]);
  phone.answer = (token) =>
    token === "new" ? ours({ error: "Full." }, 503) : ours({ csrf_token: "new" }, 400);
  await phone.comeBack();
  assert.equal(connectionStatus(phone.sync), "Full. Waiting to send hand 1.");
});

test("if storage is refused the hand is still played and sent, and the phone says so", async (t) => {
  const phone = new Phone(t, snapshotOf(), Object.freeze({}));
  await phone.enter([1, 2, 3]);
  assert.match(connectionStatus(phone.sync), /cannot keep scores, so keep this page open/);
  await phone.comeBack();
  assert.deepEqual([phone.requests[0].length, connectionStatus(phone.sync)], [3, ""]);
});

const brokenOff = () => new ReadableStream({ pull: (stream) => stream.error(new Error()) });
for (const [name, reply] of Object.entries({
  "a proxy's error page": () => new Response("Bad Gateway", { status: 502 }),
  "a sign-in page": () => new Response("{}"),
  "half a reply": () => new Response(brokenOff(), { headers: { Scorekeeper: "release" } }),
})) {
  test(`${name} empties no outbox`, async (t) => {
    const phone = new Phone(t);
    await phone.enter([1]);
    phone.answer = reply;
    await phone.comeBack();
    assert.deepEqual([phone.sync.connection.state, phone.outbox.all().length], ["offline", 1]);
  });
}

test("a hanging server is slow, and then offline", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const limit = new AbortController();
  t.mock.method(AbortSignal, "timeout", () => limit.signal);
  t.mock.method(globalThis, "fetch", (_, { signal }) => {
    return new Promise((_, reject) => signal.addEventListener("abort", reject));
  });
  const states = [];
  const connection = new Connection("release", () => states.push(connection.state));
  const reply = connection.ask("/");
  t.mock.timers.tick(3000);
  limit.abort();
  assert.deepEqual([await reply, states], [null, ["slow", "offline"]]);
});

test("a request that is cancelled by leaving is no outage", async (t) => {
  const { connection } = new Phone(t).sync;
  const reply = connection.ask("/");
  connection.ignorePendingFailures();
  assert.deepEqual([await reply, connection.offline], [null, false]);
});

test("hands are named briefly", () => {
  const named = (...numbers) =>
    describeUnsent(
      /** @type {any} */ (
        numbers.map((number) => ({ kind: "entry", game: 1, hand: { id: number, number } }))
      ),
    );
  assert.deepEqual(
    [named(3, 3), named(1, 4), named(3, 4, 5), named(1, 4, 5)],
    ["hand 3", "hands 1 and 4", "hands 3 to 5", "3 hands"],
  );
});
