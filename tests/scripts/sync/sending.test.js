import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../../static/scripts/page/connection.js";
import { handsIn, connectionStatus } from "../../../static/scripts/sync/status.js";
import { net, ours, Phone, receipt, savedHand, snapshotOf } from "../phones.js";

const handsSent = (phone) => phone.forms.map((form) => form.entries[0].hand);

test("on return the hands go in order and once, and the page is fetched once", async (t) => {
  const storage = {};
  const hands = Array.from({ length: 11 }, () => [1, 2, 3]);
  await new Phone(t, snapshotOf(), storage).enter(...hands);
  const reloaded = new Phone(t, snapshotOf(), storage);
  await reloaded.table.catchUp();
  assert.equal(connectionStatus(reloaded.table), "No connection. Waiting to send hands 1 to 11.");
  await reloaded.comeBack();
  await reloaded.table.catchUp();
  assert.deepEqual(handsSent(reloaded), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  assert.deepEqual(reloaded.requests.slice(-2), ["page", "poll"]);
  assert.equal(reloaded.requests.length, 14);
  assert.deepEqual(storage, {});
});

test("a quiet table costs one poll, and a change one fetch more", async (t) => {
  const phone = new Phone(t);
  await phone.comeBack();
  phone.stamp = "2";
  await phone.table.catchUp();
  await phone.table.catchUp();
  assert.deepEqual(phone.requests, ["poll", "poll", "page", "poll"]);
});

test("an entry that has arrived still counts until the page shows it", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1, 2, 3]);
  phone.answer = () => receipt({ revisions: { 1: 1, 2: 1, 3: 1 } });
  phone.table.refresh = async () => null;
  await phone.comeBack();
  assert.deepEqual(phone.outbox.unsent, []);
  assert.deepEqual(phone.game.totals, { 1: 1, 2: 2, 3: 3 });
});

test("a correction made while its entry is on the way follows it", async (t) => {
  const phone = new Phone(t);
  await phone.enter([80]);
  phone.answer = () => {
    const [hand] = phone.game.hands;
    if (phone.forms.length === 1) phone.play.save(hand, hand.players[0], net(85));
    return receipt({ revisions: { 1: phone.forms.length } });
  };
  await phone.comeBack();
  const sent = phone.forms.map(({ entries: [{ entry, revision }] }) => [entry.points, revision]);
  assert.deepEqual(sent.flat(), [80, 0, 85, 1]);
});

test("an entry starts from what the phone knew when its draft was begun", (t) => {
  const phone = new Phone(t);
  phone.tapCard();
  phone.play.update(snapshotOf({ stamp: "2", hands: [savedHand(1, [9]), savedHand(2)] }));
  phone.tapCard();
  phone.play.save(phone.game.current, phone.game.current.players[0], net(30));
  const [{ revision, stamp }] = phone.outbox.unsent;
  assert.deepEqual([revision, stamp, phone.outbox.drafts.all()], [0, "1", []]);
});

test("later hands wait behind a question, which is asked again only after a change", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1, 2, 3], [4, 5, 6]);
  phone.answer = () => ours({ question: "Which?" }, 409);
  await phone.comeBack();
  await phone.table.catchUp();
  assert.deepEqual([handsSent(phone), phone.sender.question], [[1], "Which?"]);
  phone.stamp = "2";
  await phone.table.catchUp();
  assert.deepEqual(handsSent(phone), [1, 1]);
  assert.equal(phone.outbox.unsent.length, 6);
});

test("later hands follow a further hand, with only the answers that stand", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1, 2, 3], [4, 5, 6]);
  phone.answer = ({ place }) => {
    if (place === "further") return receipt({ movedBy: 2, standing: { place: "here" } });
    return place ? receipt() : ours({ question: "Which?" }, 409);
  };
  await phone.comeBack();
  phone.sender.answer({ place: "further", "seat-1": "out" });
  await phone.table.send();
  await phone.enter([7]);
  const sent = phone.forms.map((form) => [form.entries[0].hand, form.place, form["seat-1"]]);
  assert.deepEqual(sent.slice(1), [
    [1, "further", "out"],
    [4, "here", undefined],
    [1, undefined, undefined],
  ]);
});

test("a lost cookie is mended, and a full disk is named", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1]);
  phone.answer = (form) =>
    form.csrf_token === "new" ? ours({ error: "Full." }, 503) : ours({ csrf_token: "new" }, 400);
  await phone.comeBack();
  assert.equal(connectionStatus(phone.table), "Full. Waiting to send hand 1.");
});

const brokenOff = () => new ReadableStream({ pull: (stream) => stream.error(new Error()) });
for (const [name, reply] of Object.entries({
  "a proxy's error page": () => new Response("Bad Gateway", { status: 502 }),
  "a sign-in page": () => new Response("{}"),
  "half a reply": () => new Response(brokenOff(), { headers: { Scorekeeper: "release" } }),
})) {
  test(`${name} is no receipt`, async (t) => {
    const phone = new Phone(t);
    await phone.enter([1]);
    phone.answer = reply;
    await phone.comeBack();
    assert.deepEqual([phone.connection.state, phone.outbox.unsent.length], ["offline", 1]);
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
  const { connection } = new Phone(t);
  const reply = connection.ask("/");
  connection.ignorePendingFailures();
  assert.deepEqual([await reply, connection.offline], [null, false]);
});

test("hands are named briefly", () => {
  const named = (...numbers) =>
    handsIn(/** @type {any} */ (numbers.map((number) => ({ game: 1, hand: number, number }))));
  assert.deepEqual(
    [named(3, 3), named(1, 4), named(3, 4, 5), named(1, 4, 5)],
    ["hand 3", "hands 1 and 4", "hands 3 to 5", "3 hands"],
  );
});
