import assert from "node:assert/strict";
import { test } from "node:test";
import { net, Phone, savedHand, sides, snapshotOf } from "../phones.js";

const totals = (phone) => Object.values(phone.game.totals);

test("hands add up and the deal goes round, with no server", async (t) => {
  const phone = new Phone(t);
  await phone.enter([10, 20, -5], [1, 2, 3], [100, 0, 0], [7]);
  assert.deepEqual(totals(phone), [111, 22, -2]);
  const dealers = phone.game.hands.map((hand) => hand.dealer.name);
  assert.deepEqual(dealers, ["Ann", "Bob", "Cy", "Ann", "Bob"]);
  assert.equal(phone.game.current.number, 4);
  assert.deepEqual(phone.game.lines[1].totals, { 1: 11, 2: 22, 3: -2 });
  assert.equal(phone.game.hands[1].players[0].totalWithout, 110);
});

test("someone who sits out the next hand is back for the one after", async (t) => {
  const phone = new Phone(t, snapshotOf({ hands: [savedHand(1, [], { players: [1, 3] })] }));
  await phone.enter([1, 3], [10, 20, 30]);
  assert.deepEqual(totals(phone), [11, 20, 33]);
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
  const hands = [savedHand(1, [80, 5, 0]), savedHand(2, [1, 1, 1]), savedHand(3)];
  const phone = new Phone(t, snapshotOf({ hands, totals: { 1: 81, 2: 6, 3: 1 } }));
  phone.play.save(phone.game.hands[0], phone.game.hands[0].players[0], net(85));
  assert.deepEqual(totals(phone), [86, 6, 1]);
  phone.play.drop(1);
  assert.deepEqual(totals(phone), [81, 6, 1]);
});

test("dropping an unsent hand leaves no gap", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1, 0, 0], [10, 0, 0], [100, 0, 0]);
  phone.tapCard();
  phone.play.drop(2);
  assert.deepEqual(totals(phone), [101, 0, 0]);
  assert.equal(phone.game.current.number, 3);
  assert.equal(phone.draftCards, "K");
});

test("the target and the last hand are noticed", async (t) => {
  const phone = new Phone(t, snapshotOf({ lastHand: 2 }));
  await phone.enter([499, 0, 0]);
  assert.deepEqual([phone.game.atTarget, phone.game.playedOut], [[], false]);
  await phone.enter([1, 0, 0]);
  assert.deepEqual([phone.game.atTarget[0].name, phone.game.playedOut], ["Ann", true]);
});

test("a hand after the win does not count", async (t) => {
  const phone = new Phone(t, snapshotOf({ hands: [savedHand(1, [], { afterWin: true })] }));
  await phone.enter([1, 2, 3], [1, 2, 3]);
  assert.deepEqual(totals(phone), [0, 0, 0]);
});

test("typed cards that the phone cannot add are owned up to", async (t) => {
  const phone = new Phone(t);
  await phone.enter([{ ...net(0), points: null }, 2, 3]);
  assert.equal(phone.game.unadded, true);
});

test("an open hand is followed by id when another is deleted", async (t) => {
  const phone = new Phone(t, snapshotOf({ hands: [savedHand(1, [1, 2, 3]), savedHand(2)] }));
  await phone.open(2);
  phone.play.update(snapshotOf({ stamp: "2", hands: [savedHand(2, [], { number: 1 })] }));
  assert.deepEqual([phone.play.opened.hand.id, phone.play.opened.hand.number], [2, 1]);
});

for (const [name, hands] of Object.entries({
  finished: [savedHand(1, [1, 2, 3]), savedHand(2)],
  deleted: [savedHand(2)],
})) {
  test(`a hand ${name} elsewhere closes, unless cards are on a pad`, async (t) => {
    const [idle, busy] = [new Phone(t), new Phone(t)];
    busy.tapCard();
    for (const phone of [idle, busy]) {
      await phone.open(1);
      phone.play.update(snapshotOf({ stamp: "2", hands }));
    }
    assert.equal(idle.play.opened, null);
    assert.equal(busy.play.opened.hand.id, 1);
  });
}

test("a hand that cannot be had does not open", async (t) => {
  const phone = new Phone(t);
  assert.equal(await phone.open(9), false);
  assert.equal(phone.play.address, null);
});

test("unsaved cards outlast a total that another phone saves", (t) => {
  const phone = new Phone(t);
  phone.tapCard();
  phone.play.update(snapshotOf({ stamp: "2", hands: [savedHand(1, [80]), savedHand(2)] }));
  assert.deepEqual([phone.draftCards, phone.play.unsaved.length], ["K", 1]);
});

test("a pad stays with its player when they are reseated or sat out", async (t) => {
  const phone = new Phone(t);
  await phone.open(1);
  const seats = snapshotOf().seats.reverse();
  seats.forEach((seat, at) => (seat.number = at + 1));
  phone.play.update(snapshotOf({ stamp: "2", seats }));
  assert.deepEqual([phone.play.opened.player.seat.name, phone.play.opened.missing], ["Ann", null]);
  phone.play.update(snapshotOf({ stamp: "3", hands: [savedHand(1, [], { players: [2, 3] })] }));
  const { player, missing } = phone.play.opened;
  assert.deepEqual([player.seat.name, missing], ["Ann", "player"]);
});

test("the table's answer that nobody went out holds for a correction", (t) => {
  const hands = [savedHand(1, [0, 5, 0], { saidOut: 0 }), savedHand(2)];
  const phone = new Phone(t, snapshotOf({ hands }, { forgives: true }));
  phone.play.save(phone.game.hands[0], phone.game.hands[0].players[0], sides(30, 4));
  assert.equal(totals(phone)[0], 30);
});
