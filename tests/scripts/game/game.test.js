import assert from "node:assert/strict";
import { test } from "node:test";
import { net, Phone, savedHand, sides, snapshotOf } from "../phones.js";

const totals = (phone) => Object.values(phone.game.result.totals);

test("hands add up and the deal goes round, with no server", async (t) => {
  const phone = new Phone(t);
  await phone.enter([10, 20, -5], [1, 2, 3], [100, 0, 0], [7]);
  assert.deepEqual(totals(phone), [111, 22, -2]);
  const dealers = phone.game.hands.map((hand) => hand.dealer.name);
  assert.deepEqual(dealers, ["Ann", "Bob", "Cy", "Ann", "Bob"]);
  assert.equal(phone.game.current.number, 4);
  assert.deepEqual(phone.game.result.counted.get(phone.game.hands[1]), { 1: 11, 2: 22, 3: -2 });
  assert.equal(phone.game.hands[1].players[0].totalWithout, 110);
});

test("someone who sits out two hands is back for the third", async (t) => {
  const deals = [
    [1, 3],
    [1, 3],
    [1, 2, 3],
  ].map((players) => ({ players, rules: "" }));
  const phone = new Phone(t, snapshotOf({ next: { deals } }));
  await phone.enter([1, 3], [1, 3], [10, 20, 30]);
  assert.deepEqual(totals(phone), [12, 20, 36]);
});

test("dropping a hand that someone sat out leaves their next score counted", async (t) => {
  const deals = [
    [1, 2],
    [1, 2, 3],
  ].map((players) => ({ players, rules: "" }));
  const phone = new Phone(t, snapshotOf({ next: { deals } }));
  await phone.enter([5, 6], [100, 110, 120]);
  phone.play.drop(phone.game.hands[0]);
  assert.deepEqual(totals(phone), [100, 110, 120]);
});

test("partners share a total", async (t) => {
  const snapshot = snapshotOf({ totals: { 1: 100, 2: 0 } });
  snapshot.seats[2].team = 1;
  const phone = new Phone(t, snapshot);
  await phone.enter([1, 2, 3]);
  assert.deepEqual(totals(phone), [104, 2]);
});

for (const [name, values, hand, expected] of [
  ["one player out", {}, [sides(30, 0), sides(9, 4), 6], [55, 5, 6]],
  ["two players out", {}, [sides(30, 0), sides(9, 0), 6], [30, 9, 6]],
  ["floating", { empty_hand_is_out: false }, [sides(30, 0), sides(9, 4), 6], [30, 5, 6]],
  ["nobody out", { forgives: true }, [sides(30, 1), sides(9, 4), sides(0, 2)], [30, 9, 0]],
  ["perhaps nobody out", { forgives: true }, [sides(30, 1), sides(9, 4), 6], [29, 5, 6]],
]) {
  test(`a hand's ending: ${name}`, async (t) => {
    const phone = new Phone(t, snapshotOf({}, { out_bonus: 25, .../** @type {{}} */ (values) }));
    await phone.enter(hand);
    assert.deepEqual(totals(phone), expected);
  });
}

test("a correction replaces a saved score, and can be dropped", (t) => {
  const hands = [savedHand(1, [80, 5, 0]), savedHand(2, [1, 1, 1])];
  const phone = new Phone(t, snapshotOf({ hands, totals: { 1: 81, 2: 6, 3: 1 } }));
  phone.play.save(phone.game.hands[0], phone.game.hands[0].players[0], net(85));
  assert.deepEqual(totals(phone), [86, 6, 1]);
  phone.play.drop(phone.game.hands[0]);
  assert.deepEqual(totals(phone), [81, 6, 1]);
});

test("dropping an unsent hand leaves no gap", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1, 0, 0], [10, 0, 0], [100, 0, 0]);
  phone.tapCard();
  phone.play.drop(phone.game.hands[1]);
  assert.deepEqual(totals(phone), [101, 0, 0]);
  assert.equal(phone.game.current.number, 3);
  assert.equal(phone.draftCards, "K");
  phone.play.drop(phone.game.hands[1]);
  assert.deepEqual([phone.game.current.number, phone.draftCards], [2, "K"]);
});

for (const [name, ending, hands, state, winners] of /** @type {any[]} */ ([
  ["short of the target", {}, [[499, 0, 0]], "playing", []],
  [
    "at the target",
    {},
    [
      [499, 0, 0],
      [1, 0, 0],
    ],
    "over",
    ["Ann"],
  ],
  ["a tie at the target", {}, [[510, 510, 0]], "tied", []],
  [
    "a hand after the win",
    {},
    [
      [500, 490, 0],
      [0, 90, 0],
    ],
    "over",
    ["Ann"],
  ],
  ["nobody known to be out", { finish: "must-go-out" }, [[510, 0, 0]], "unsure", []],
  [
    "the last hand",
    { target: null, lastHand: 2 },
    [
      [9, 0, 0],
      [0, 10, 0],
    ],
    "over",
    ["Bob"],
  ],
  [
    "cards that only the server can read",
    {},
    [[{ ...net(0), points: null }, 500, 0]],
    "unsure",
    [],
  ],
])) {
  test(`the result: ${name}`, async (t) => {
    const phone = new Phone(t, snapshotOf({ ending }));
    await phone.enter(...hands);
    const { result } = phone.game;
    assert.deepEqual([result.state, result.winners.map((seat) => seat.name)], [state, winners]);
  });
}

test("no win is announced while a hand of the game waits for an answer", async (t) => {
  const phone = new Phone(t, snapshotOf({ waiting: ["c1"] }));
  await phone.enter([510, 0, 0]);
  assert.deepEqual([phone.game.result.state, phone.game.result.winners], ["unsure", []]);
});

test("a hand after the server's win does not count", async (t) => {
  const phone = new Phone(t, snapshotOf({ over: true, next: { afterWin: true, before: null } }));
  await phone.enter([1, 2, 3], [1, 2, 3]);
  assert.deepEqual(totals(phone), [0, 0, 0]);
});

test("games follow one another, and a blank one can be gone back from", async (t) => {
  const phone = new Phone(t);
  await phone.enter([500, 0, 0]);
  phone.play.startGame(
    [
      { name: "Cy", person: 3 },
      { name: "Dee", person: 0 },
    ],
    false,
    2,
  );
  assert.equal(phone.game.current.dealer.name, "Dee");
  await phone.enter([5, 510]);
  phone.play.startGame(phone.game.snapshot.seats, false, 1);
  assert.deepEqual([totals(phone), phone.game.snapshot.people.length], [[0, 0], 4]);
  phone.play.dropGame();
  assert.deepEqual([totals(phone), phone.game.result.winners[0].name], [[5, 510], "Dee"]);
});

test("the table's answer that nobody went out holds for a correction", (t) => {
  const hands = [savedHand(1, [0, 5, 0], { saidOut: 0 })];
  const phone = new Phone(t, snapshotOf({ hands }, { forgives: true }));
  phone.play.save(phone.game.hands[0], phone.game.hands[0].players[0], sides(30, 4));
  assert.equal(totals(phone)[0], 30);
});
