"""What the server makes of a phone's outbox."""

import json
import secrets
import shutil

import pytest
from bs4 import BeautifulSoup

from scorekeeper.storage.database import db
from tests.helpers.games import NAMES
from tests.helpers.phones import Phone


class Outbox:
    """Writes records as the scripts do, knowing the table as it is at this moment."""

    def __init__(self, game, rules="preset=standard"):
        self.game, self.rules = game, rules
        self.stamp = game.phone.get(game.table + "/version").text

    def hand(self, number, *entries, revision=0):
        """For each seat a net score, a pair of melded and held cards, fields, or None."""
        label = {"game": int(self.game.path.split("/")[-1]), "hand": number, "number": number}
        label |= {"revision": revision, "stamp": self.stamp, "current": True, "rules": self.rules}
        return [
            label
            | {"id": secrets.token_hex(8), "seat": seat, "name": NAMES[seat - 1]}
            | {"entry": {"fields": fields_for(entry)}}
            for seat, entry in enumerate(entries, 1)
            if entry is not None
        ]

    def send(self, hand, **answers):
        path = self.game.table + "/unsent"
        return self.game.phone.post(path, entries=json.dumps(hand), **answers)

    def saves(self, hand, **answers):
        response = self.send(hand, **answers)
        assert response.status_code == 200, response.text
        return response.json

    def asks(self, hand, **answers):
        """The question, which must have changed nothing."""
        before = self.game.phone.get(self.game.table + "/version").text
        response = self.send(hand, **answers)
        assert response.status_code == 409, response.text
        assert self.game.phone.get(self.game.table + "/version").text == before
        return Asked(response.json["question"])


def fields_for(entry):
    if isinstance(entry, int):
        return {"net": str(entry)}
    return entry if isinstance(entry, dict) else {"melded": entry[0], "held": entry[1]}


class Asked:
    def __init__(self, html):
        self.page = BeautifulSoup(html, "html.parser")
        self.text = " ".join(self.page.text.split())

    def button(self, label):
        [button] = [b for b in self.page.select("button") if b.text.strip().startswith(label)]
        return {button["name"]: button["value"]}

    def radio(self, seat, title):
        radios = self.page.select(f"[name=seat-{seat}]")
        [radio] = [each for each in radios if title in each.parent.text]
        return {radio["name"]: radio["value"]}


def points(game):
    return [[entry["points"] for entry in hand["entries"]] for hand in game.json["hands"]]


def change_rules(game, **options):
    response = game.phone.form(game.path + "/options", "main form").send(**options)
    assert response.status_code == 303


@pytest.fixture
def outbox(game):
    return Outbox(game)


def test_hands_arrive_in_order_and_a_repeat_adds_nothing(game, outbox):
    hands = [outbox.hand(1, ("K K K", ""), -4), outbox.hand(2, {"net": "45+30-20"}, 7)]
    for hand in hands:
        assert outbox.saves(hand)["revisions"] == {"1": 1, "2": 1}
    stamp = Outbox(game).stamp
    for hand in hands:
        assert outbox.saves(hand)["revisions"] == {"1": 1, "2": 1}
    assert points(game) == [[30, -4], [55, 7]]
    assert Outbox(game).stamp == stamp


def test_a_repeat_does_not_undo_a_later_correction(game, outbox):
    hand = outbox.hand(1, 80, 5)
    outbox.saves(hand)
    game.enter(1, 1, net="85")
    assert outbox.saves(hand)["revisions"] == {}
    assert points(game) == [[85, 5]]


def test_a_correction_replaces_what_the_phone_saw(game):
    outbox = Outbox(game.play([80, 5]))
    assert outbox.saves(outbox.hand(1, 85, revision=1))["revisions"] == {"1": 2}
    assert points(game) == [[85, 5]]


@pytest.mark.parametrize(
    ("saved", "sent", "kept"),
    [
        (("A 2 3, K K K", "4"), ("K K K A low 2 3", "4"), "A 2 3, K K K"),
        (("K K K", "4"), 26, "K K K"),
        (("K K K", "4"), {"melded_total": "3x10", "held_total": "4"}, "K K K"),
        (26, ("K K K", "4"), "K K K"),
        (("5 5 5", "K K"), {"held_amount": "5"}, "5 5 5"),
    ],
)
def test_equal_entries_merge_and_keep_their_cards(game, outbox, saved, sent, kept):
    game.play([saved, None])
    outbox.saves(outbox.hand(1, sent, 9))
    [hand] = game.json["hands"]
    assert hand["complete"]
    assert hand["entries"][0]["melded"] == kept


@pytest.mark.parametrize("sent", [("Q Q Q", "4"), ("K K K", "5"), 27, ("K K K 5", "9")])
def test_other_cards_or_points_are_asked_about(game, outbox, sent):
    game.play([("K K K", "4"), None])
    assert "something else for Ann" in outbox.asks(outbox.hand(1, sent, 9)).text


@pytest.mark.parametrize(
    ("options", "saved", "sent"),
    [
        ({"nobody_out": "forgive"}, 20, {"melded_amount": "30", "held_amount": "10"}),
        ({"nobody_out": "forgive"}, 20, ("K K K", "10")),
        ({}, ("K K K", ""), {"melded_amount": "35", "held_amount": "5"}),
    ],
)
def test_equal_points_that_may_end_differently_are_asked_about(phone, options, saved, sent):
    outbox = Outbox(phone.start(**options).play([saved, None]), rules="")
    assert "something else for Ann" in outbox.asks(outbox.hand(1, sent)).text


def test_the_table_chooses_for_each_player(phone):
    game = phone.start(3)
    outbox = Outbox(game)
    hand = outbox.hand(1, 11, 22, 3)
    game.play([1, 2, 3])
    asked = outbox.asks(hand)
    for_ann, for_bob = asked.radio(1, "Saved"), asked.radio(2, "Mine")
    assert not asked.page.select("[checked], [name=seat-3]")
    outbox.asks(hand, **for_ann)
    assert outbox.saves(hand, **for_ann, **for_bob)["revisions"] == {"2": 2, "3": 1}
    assert points(game) == [[1, 22, 3]]


def test_an_answer_does_not_cover_a_version_that_was_never_shown(game, outbox):
    hand = outbox.hand(1, 11)
    game.play([1, 2])
    answer = outbox.asks(hand).button("Use mine")
    game.enter(1, 1, net="77")
    assert "+77" in outbox.asks(hand, **answer).text


def test_a_different_hand_is_kept_as_a_further_one_and_only_once(game, outbox):
    hand = outbox.hand(1, 11, 2)
    game.play([1, 2], [3, 4])
    answer = outbox.asks(hand).button("It is another hand: save it as hand 3")
    assert outbox.saves(hand, **answer)["movedBy"] == 2
    outbox.saves(hand, **answer)
    outbox.saves(hand)
    assert points(game) == [[1, 2], [3, 4], [11, 2]]


def test_a_correction_is_never_offered_as_a_further_hand(game):
    outbox = Outbox(game.play([1, 2]))
    game.enter(1, 1, net="5")
    hand = outbox.hand(1, 9, revision=1)
    assert "another hand" not in outbox.asks(hand).text
    outbox.asks(hand, place="further")


def test_a_deleted_hand(game, outbox):
    hand = outbox.hand(1, None, ("", "9"))
    game.play([1, None]).do("/hands/1/delete")
    asked = outbox.asks(hand)
    assert "That hand was deleted" in asked.text
    assert "In hand: 9" in asked.text
    outbox.saves(hand, **asked.button("Throw it away"))
    assert points(game) == []
    outbox.saves(hand, **asked.button("Save it as hand 1"))
    assert points(game) == [[-9]]


def test_a_hand_never_jumps_a_gap(game, outbox):
    assert "The hand before it" in outbox.asks(outbox.hand(2, 1, 2)).text


def another_game(game, *names):
    players = {f"players-{at}": name for at, name in enumerate(names)}
    return game.phone.at(game.phone.post(game.table + "/new", **players))


@pytest.mark.parametrize(
    ("label", "first", "second"),
    [("Keep it as hand 1", [[1, 2], [3, 4]], []), ("Save it as hand 1", [], [[2, 1], [4, 3]])],
)
def test_after_a_new_game_one_answer_places_every_hand(game, outbox, label, first, second):
    hands = [outbox.hand(1, 1, 2), outbox.hand(2, 3, 4)]
    later = another_game(game, "Bob", "Ann")
    asked = outbox.asks(hands[0])
    assert "gone on to game 2" in asked.text
    receipt = outbox.saves(hands[0], **asked.button(label))
    outbox.saves(hands[1], **receipt["standing"])
    assert (points(game), points(later)) == (first, second)


def test_hands_that_are_there_already_need_no_question_after_a_new_game(game, outbox):
    another_game(game.play([1, 2]), "Ann", "Bob")
    outbox.saves(outbox.hand(1, 1, 2))


def test_a_deleted_game(game, outbox):
    hand = outbox.hand(1, 1, 2)
    game.do("/delete")
    asked = outbox.asks(hand)
    assert "Game 1 was deleted" in asked.text
    assert "Save it" not in asked.text
    later = another_game(game, "Cy", "Ann")
    place = outbox.asks(hand).button("Save it as hand 1 of game 2")
    asked = outbox.asks(hand, **place)
    assert "Bob has no seat" in asked.text
    outbox.saves(hand, **place, **asked.button("Leave it out"))
    assert [(e["seat"], e["points"]) for e in later.json["hands"][0]["entries"]] == [(2, 1)]


@pytest.mark.parametrize(("label", "scored"), [("Score it by", 10), ("Score it as", 22)])
def test_rules_chosen_later_are_never_assumed(game, outbox, label, scored):
    hand = outbox.hand(1, ("7 8 9", "2"), 0)
    change_rules(game, values="5-10-15")
    asked = outbox.asks(hand)
    assert "As entered +22" in asked.text
    assert "New rules +10" in asked.text
    outbox.saves(hand, **asked.button(label))
    assert points(game) == [[scored, 0]]
    assert game.json["rules"]["values"] == "5-10-15"


@pytest.mark.parametrize(
    ("options", "entries"),
    [
        ({"out_bonus": "25"}, [("K K K", ""), ("", "4")]),
        ({"nobody_out": "forgive"}, [("K K K", "2"), ("", "4")]),
        ({"jokers": "0"}, [("K K K", ""), ("", "joker")]),
    ],
)
def test_every_kind_of_scoring_change_is_asked_about(game, outbox, options, entries):
    hand = outbox.hand(1, *entries)
    change_rules(game, **options)
    assert "The rules have changed" in outbox.asks(hand).text


def test_a_change_of_rules_that_leaves_the_points_alone_is_no_question(game, outbox):
    hand = outbox.hand(1, ("K K K", ""), 12)
    change_rules(game, values="5-10-15", target="1000")
    outbox.saves(hand)


@pytest.mark.parametrize(("label", "scored"), [("Deal Cy in", [1, 2, 3]), ("Leave it", [1, 2])])
@pytest.mark.parametrize("begun", [False, True])
def test_someone_sat_out_meanwhile(phone, label, scored, begun):
    game = phone.start(3)
    outbox = Outbox(game)
    hand = outbox.hand(1, 1, 2, 3)
    if begun:
        game.play([1, None, None])
    game.do("/player", seat=3, move="sit-out", hand_id=1)
    asked = outbox.asks(hand)
    assert "Cy is not in hand 1" in asked.text
    outbox.saves(hand, **asked.button(label))
    assert points(game) == [scored]
    assert game.json["hands"][0]["complete"]


def test_what_cannot_be_read_is_shown_as_typed_with_a_way_to_correct_it(game, outbox):
    asked = outbox.asks(outbox.hand(1, 5, ("K <b>banana</b>", "")))
    assert "melded: K <b>banana</b>" in asked.text
    assert asked.page.select_one(".error").text
    assert asked.page.a["href"] == game.path + "/hands/1/edit?hand_id=1&seat_id=2"


def test_two_players_out(game, outbox):
    hand = outbox.hand(1, ("K K K", ""), ("5 5 5", ""))
    outbox.saves(hand, **outbox.asks(hand).button("No, save it"))
    assert points(game) == [[30, 15]]


def test_a_row_with_one_sides_total_keeps_the_other_side(game):
    outbox = Outbox(game.play([("K K K", "2"), 0]), rules="")
    outbox.saves(outbox.hand(1, {"held_total": "9"}, revision=1))
    assert points(game) == [[21, 0]]
    over_a_net = outbox.hand(1, None, {"held_total": "9"}, revision=1)
    assert "no other side to keep" in outbox.asks(over_a_net).text


@pytest.mark.parametrize("fields", [{"held_amount": "9"}, {"melded": "", "held_total": "9"}])
def test_a_side_that_was_cleared_on_a_pad_is_not_kept(game, fields):
    outbox = Outbox(game.play([("K K K", "2"), 0]), rules="")
    outbox.saves(outbox.hand(1, fields, revision=1))
    assert points(game) == [[-9, 0]]


def test_after_a_backup_is_restored_matching_numbers_prove_nothing(make_app, tmp_path):
    def start():
        return make_app(database=f"sqlite:///{tmp_path / 'live.db'}")

    def stop(app):
        with app.app_context():
            db.engine.dispose()

    game = Phone(start()).start()
    stop(game.phone.app)
    shutil.copy(tmp_path / "live.db", tmp_path / "backup.db")
    outbox = Outbox(game.play([80, 5]))
    correction, following = outbox.hand(1, 85, revision=1), outbox.hand(2, 7, 8)
    stop(game.phone.app)
    shutil.copy(tmp_path / "backup.db", tmp_path / "live.db")
    game.phone = Phone(start())
    game.play([1, 2])
    for hand in (correction, following):
        assert "put back to an earlier copy" in outbox.asks(hand).text
    assert "something else for Ann" in outbox.asks(correction, place="here").text
    outbox.saves(following, place="here")
    assert points(game) == [[1, 2], [7, 8]]


@pytest.mark.parametrize("entries", ["", "[]", "{", '[{"seat": "x"}]'])
def test_junk_is_refused(game, entries):
    assert game.phone.post(game.table + "/unsent", entries=entries).status_code == 422
