import assert from "node:assert/strict";
import { test } from "node:test";
import { net, Phone, savedHand, snapshotOf } from "../phones.js";

test("an open hand is followed by id when another is deleted", async (t) => {
  const phone = new Phone(t, snapshotOf({ hands: [savedHand(1, [1, 2, 3])] }));
  await phone.open(2);
  phone.hears({ next: { id: 2, number: 1 } });
  assert.deepEqual([phone.play.opened.hand.id, phone.play.opened.hand.number], [2, 1]);
});

for (const [name, news] of Object.entries({
  "a hand finished": { hands: [savedHand(1, [1, 2, 3])] },
  "a hand deleted": { next: { id: 2 } },
  "a game left": { number: 2 },
})) {
  test(`${name} elsewhere closes the pad, unless cards are on it`, async (t) => {
    const [idle, busy] = [new Phone(t), new Phone(t)];
    busy.tapCard();
    for (const phone of [idle, busy]) {
      await phone.open(1);
      phone.hears(news);
    }
    await Promise.resolve();
    assert.equal(idle.play.opened, null);
    assert.deepEqual([busy.play.opened.hand.games[0], busy.play.opened.hand.id], [1, 1]);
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
  phone.hears({ hands: [savedHand(1, [80])] });
  assert.deepEqual([phone.draftCards, phone.play.unsaved.length], ["K", 1]);
});

test("an entry starts from what the phone knew when its draft was begun", (t) => {
  const phone = new Phone(t);
  phone.tapCard();
  phone.hears({ hands: [savedHand(1, [9])] });
  phone.tapCard();
  phone.play.save(phone.game.current, phone.game.current.players[0], net(30));
  const [{ replaces, stamp }] = /** @type {any} */ (phone.outbox.all());
  assert.deepEqual([replaces, stamp, phone.play.store.drafts.all()], [0, "1-1", []]);
});

test("a pad stays with its player when they are reseated or sat out", async (t) => {
  const phone = new Phone(t);
  await phone.open(1);
  const seats = snapshotOf().seats.reverse();
  seats.forEach((seat, at) => (seat.number = at + 1));
  phone.hears({ seats });
  assert.deepEqual([phone.play.opened.player.seat.name, phone.play.opened.missing], ["Ann", null]);
  phone.hears({ next: { deals: [{ players: [2, 3], rules: "" }], dealer: 2 } });
  const { player, missing } = phone.play.opened;
  assert.deepEqual([player.seat.name, missing], ["Ann", "player"]);
});

test("a draft follows its hand to wherever the server put it", async (t) => {
  const phone = new Phone(t);
  await phone.enter([1, 2, 3]);
  const { id: deal } = phone.game.hands[0];
  phone.tapCard();
  phone.outbox.remove(phone.outbox.all());
  phone.hears({ hands: [savedHand(1, [7, 8, 9]), savedHand(2, [1, 2, 3], { ids: [deal] })] });
  assert.deepEqual([phone.game.current.number, phone.draftCards], [3, "K"]);
});

test("a draft in a hand that waits for an answer stays out of the other phone's hand", async (t) => {
  const phone = new Phone(t);
  phone.tapCard(1);
  await phone.enter([1]);
  const { id: deal } = phone.game.current;
  phone.outbox.remove(phone.outbox.all());
  phone.hears({ hands: [savedHand(1, [7])] });
  const [draft] = phone.play.unsaved;
  assert.equal(phone.play.addressOf(draft), null);
  phone.play.sendDraft(draft);
  assert.equal(/** @type {any} */ (phone.outbox.all()[0]).hand.id, deal);
  assert.deepEqual(phone.play.unsaved, []);
});
