"""What the server makes of a phone's outbox, when there is nothing to ask."""

import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.phones import Game, words
from tests.helpers.questions import Question, nothing_waits, points

DAY = 24 * 60 * 60 * 1000


def game_number(game, number):
    return Game(game.phone, f"{game.table}/games/{number}")


def names(game):
    return [player["name"] for player in game.json["players"]]


def test_hands_arrive_in_order_and_a_repeat_adds_nothing(game, outbox):
    outbox.deal(("K K K", ""), -4)
    outbox.deal({"net": "45+30-20"}, 7)
    first = outbox.post()
    assert outbox.post() == first
    assert points(game) == [[30, -4], [55, 7]]


def test_a_repeat_does_not_undo_a_later_correction(game, outbox):
    outbox.deal(80, 5)
    outbox.post()
    game.enter(1, 1, net="85")
    outbox.send()
    assert (points(game), nothing_waits(game)) == ([[85, 5]], True)


def test_a_correction_replaces_what_the_phone_saw(game):
    Outbox(game.play([80, 5])).enter(1, 85).send()
    assert points(game) == [[85, 5]]


def test_a_correction_after_a_lost_reply_is_not_blamed_on_another_phone(game, outbox):
    hand = outbox.deal(80, 5)
    outbox.post()
    outbox.enter(hand, 85).post()
    outbox.enter(hand, 90).send()
    assert (points(game), nothing_waits(game)) == ([[90, 5]], True)


def test_an_entry_stays_in_its_game_after_a_lost_reply_and_a_rematch(game, outbox):
    hand = outbox.deal(80, None)
    outbox.post()
    outbox.enter(hand, None, 5)
    game.do("/rematch")
    outbox.send()
    assert (points(game), points(game_number(game, 2))) == ([[80, 5]], [])
    assert outbox.reply["next"].endswith("/games/2")


def test_entries_for_different_players_join(game, outbox):
    outbox.deal(None, 5)
    game.play([80, None])
    outbox.send()
    assert points(game) == [[80, 5]]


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
    outbox.deal(sent, 9)
    outbox.send()
    [hand] = game.json["hands"]
    assert hand["complete"]
    assert hand["entries"][0]["melded"] == kept


def test_a_change_of_rules_that_leaves_the_points_alone_is_no_question(game, outbox):
    outbox.deal(("K K K", ""), 12)
    game.do("/options", values="5-10-15", target="1000")
    outbox.send()
    assert points(game) == [[30, 12]]


def test_someone_who_joined_meanwhile_is_not_dealt_into_hands_played_without_them(game, outbox):
    outbox.deal(10, 20)
    outbox.deal(1, 2)
    game.do("/players", name="Eve")
    outbox.send()
    assert game.totals == [11, 22, 0]
    game.play([1, 1, 5])
    assert game.totals == [12, 23, 5]


def test_someone_who_sits_out_two_hands_is_back_for_the_third(phone):
    game = phone.start(3)
    for hand in (1, 2):
        game.do("/player", seat=3, move="sit-out", hand_id=hand)
    outbox = Outbox(game)
    for entries in ([1, 2], [1, 2], [1, 2, 30]):
        outbox.deal(*entries)
    outbox.send()
    assert game.totals == [3, 6, 30]


@pytest.mark.parametrize(("cys", "totals"), [(3, [1, 2, 3]), (None, [1, 2, 0])])
def test_someone_sat_out_meanwhile_is_in_the_hand_only_if_they_scored(phone, cys, totals):
    game = phone.start(3)
    outbox = Outbox(game)
    outbox.deal(1, 2, cys)
    game.do("/player", seat=3, move="sit-out", hand_id=1)
    outbox.send()
    assert game.totals == totals


@pytest.mark.parametrize("reply_was_lost", [False, True])
def test_a_dropped_hand_never_counts(game, outbox, reply_was_lost):
    outbox.deal(1, 0)
    mistake = outbox.deal(10, 0)
    outbox.deal(100, 0)
    if reply_was_lost:
        outbox.post()
    outbox.drop(mistake).deal(1000, 0)
    outbox.send()
    assert (points(game), nothing_waits(game)) == ([[1, 0], [100, 0], [1000, 0]], True)


def test_the_last_hand_can_be_dropped_after_a_lost_reply_and_entered_again(game, outbox):
    mistake = outbox.deal(10, 0)
    outbox.post()
    outbox.drop(mistake)
    outbox.after, outbox.number = 0, 1
    outbox.deal(100, 0)
    outbox.send()
    assert (points(game), nothing_waits(game)) == ([[100, 0]], True)


@pytest.mark.parametrize("reply_was_lost", [False, True])
def test_going_back_from_a_rematch_leaves_no_game_behind(game, reply_was_lost):
    outbox = Outbox(game.play([500, 0])).start()
    if reply_was_lost:
        outbox.post()
    assert outbox.drop_start().send().reply["next"] == game.path
    assert game_number(game, 2).get().status_code == 404


def test_a_hand_that_two_phones_sent_and_both_dropped_does_not_count(game, outbox):
    phones = outbox, Outbox(game)
    hands = [each.deal(1, 2) for each in phones]
    for each in phones:
        each.post()
    for each, hand in zip(phones, hands, strict=True):
        each.drop(hand).send()
    assert points(game) == []


def test_a_drop_leaves_what_was_also_typed_on_a_plain_form(game, outbox):
    totals, hand = game.phone.form(game.path + "/hands/1/totals"), outbox.deal(10, 20)
    outbox.post()
    totals.send(**{"seat-1-net": "10", "seat-2-net": "20"})
    outbox.drop(hand).send()
    assert points(game) == [[10, 20]]


def test_a_drop_leaves_what_another_phone_entered_too(game, outbox):
    other, hand = Outbox(game), outbox.deal(1, 2)
    outbox.post()
    other.deal(1, 2)
    other.send()
    outbox.drop(hand).send()
    assert points(game) == [[1, 2]]


def test_a_row_with_one_sides_total_keeps_the_other_side(game):
    outbox = Outbox(game.play([("K K K", "2"), 0]))
    outbox.enter(1, {"held_total": "9"}, keepsBlankSide=True).send()
    assert points(game) == [[21, 0]]
    outbox.enter(1, None, {"held_total": "9"}, keepsBlankSide=True).send()
    assert "saved as one number" in Question(game).text


@pytest.mark.parametrize("fields", [{"held_amount": "9"}, {"melded": "", "held_total": "9"}])
def test_a_side_that_was_cleared_on_a_pad_is_not_kept(game, fields):
    Outbox(game.play([("K K K", "2"), 0])).enter(1, fields).send()
    assert points(game) == [[-9, 0]]


def test_a_whole_evening_of_games_arrives_in_order(phone):
    game = phone.start(stake="0.01").play([500, 0])
    outbox = Outbox(game)
    outbox.start(dealer=2, stake="0.01").deal(10, 510)
    outbox.start("Cy", "Ann", "Dee").deal(5, 505, 0)
    outbox.start().deal(1, 2, 3)
    outbox.post()
    outbox.send()
    second, third, fourth = (game_number(game, number) for number in (2, 3, 4))
    assert (second.json["winners"], second.json["payments"][0]["amount"]) == ([2], "5.00")
    assert (names(third), third.json["winners"]) == (["Cy", "Ann", "Dee"], [2])
    assert (fourth.totals, outbox.reply["next"]) == ([1, 2, 3], fourth.path)
    people = phone.get(game.table + "/standings.json").json["people"]
    assert {p["name"]: p["wins"] for p in people} == {"Ann": 2, "Bob": 1, "Cy": 0, "Dee": 0}


def test_two_phones_that_start_the_next_game_for_the_same_people_start_one(game):
    game.play([500, 0])
    first, second = (Outbox(game.on_another_phone()) for _ in range(2))
    first.start("Ann", "Bob").deal(10, None)
    second.start("Bob", "Ann").deal(20, None)
    first.send()
    second.send()
    assert points(game_number(game, 2)) == [[10, 20]]
    assert game_number(game, 3).get().status_code == 404


def test_a_latecomer_does_not_make_a_rematch_another_game(game):
    outbox = Outbox(game.play([500, 0])).start()
    outbox.deal(300, 2)
    game.do("/rematch")
    second = game_number(game, 2).play([300, 2])
    second.do("/players", name="Cy")
    assert outbox.send().reply["next"] == second.path
    assert (points(second), nothing_waits(game)) == ([[300, 2]], True)


def test_a_latecomer_before_the_first_hand_does_not_make_a_rematch_another_game(game):
    outbox = Outbox(game.play([500, 0])).start()
    outbox.deal(10, 20)
    game.do("/rematch")
    second = game_number(game, 2)
    second.do("/players", name="Eve")
    assert outbox.send().reply["next"] == second.path
    assert second.totals == [10, 20, 0]


def test_rematch_in_two_tabs_starts_one_game(game):
    game.play([500, 0])
    for tab in [Outbox(game), Outbox(game)]:
        tab.start().send()
    assert game_number(game, 3).get().status_code == 404


def test_a_phone_that_says_whose_it_is_still_knows_its_own_games(game):
    outbox = Outbox(game.shared().play([500, 0]))
    for entries in ([510, 1], [2, 520]):
        outbox.start().deal(*entries)
    outbox.post()
    game.phone.post(game.table + "/phone", person=1)
    outbox.start().deal(7, 8)
    outbox.send()
    assert (points(game_number(game, 4)), nothing_waits(game)) == ([[7, 8]], True)


def test_players_from_two_games_who_pair_up_start_one_game(game):
    game.phone.post(game.table + "/new", **{"players-0": "Cy", "players-1": "Dee"})
    anns, cys = (Outbox(game_number(game, number).on_another_phone()) for number in (1, 2))
    anns.start("Ann", "Cy").deal(30, None)
    cys.start("Ann", "Cy").deal(None, 40)
    anns.send()
    cys.send()
    assert game_number(game, 3).totals == [30, 40]


def test_someone_who_was_merged_meanwhile_does_not_come_back(phone):
    game = phone.start(["Ann", "Bobby"]).play([500, 0])
    outbox = Outbox(game).start()
    phone.post(game.table + "/people", name="Bob")
    assert (
        phone.form(game.table + "/people/2/merge?keep=3", "form[method=post]").send().status_code
        == 303
    )
    outbox.send()
    assert names(game_number(game, 2)) == ["Ann", "Bob"]


def test_a_rematch_for_two_is_not_the_game_that_was_started_for_four(game):
    outbox = Outbox(game.play([500, 0])).start()
    outbox.deal(300, 5)
    game.phone.post(game.table + "/new", people=[1, 2], **{"players-0": "Cy", "players-1": "Dee"})
    outbox.send()
    assert (points(game_number(game, 2)), points(game_number(game, 3))) == ([], [[300, 5]])


def test_a_rematch_does_not_join_one_that_was_ended_before_any_hand(game):
    outbox = Outbox(game.play([500, 0])).start()
    outbox.deal(30, 2)
    game.do("/rematch")
    game_number(game, 2).do("/end")
    outbox.send()
    assert (game_number(game, 3).totals, nothing_waits(game)) == ([30, 2], True)


def test_games_that_one_phone_played_may_have_the_same_scores(game, outbox):
    for _ in range(3):
        outbox.deal(500, 0)
        outbox.start()
    outbox.send()
    assert [points(game_number(game, number)) for number in (1, 2, 3)] == [[[500, 0]]] * 3


def test_a_new_name_that_is_corrected_meanwhile_keeps_its_scores(game):
    outbox = Outbox(game.play([500, 0])).start("Ann", "Cyy")
    outbox.post()
    game_number(game, 2).do("/player", seat=2, name="Cy")
    outbox.deal(10, 30)
    outbox.send()
    assert game_number(game, 2).totals == [10, 30]


def test_a_new_name_that_is_corrected_meanwhile_is_one_person_in_later_games(game):
    outbox = Outbox(game.play([500, 0])).start("Ann", "Cy")
    outbox.post()
    game_number(game, 2).do("/player", seat=2, name="Cyril")
    outbox.start().start().send()
    assert names(game_number(game, 4)) == ["Ann", "Cyril"]


def test_a_second_tabs_first_entry_does_not_pass_for_a_correction(game, outbox):
    outbox.enter(outbox.deal(10, 5), 0)
    outbox.changes[-1]["replaces"] = 0
    outbox.send()
    assert points(game) == [[10, 5]]
    assert "different cards or points for Ann" in Question(game).text


def test_someone_renamed_meanwhile_is_the_same_person_in_the_next_game(game):
    outbox = Outbox(game.play([500, 0])).start()
    outbox.deal(1, 2)
    game.do("/player", seat=1, name="Annie")
    outbox.send()
    later = game_number(game, 2)
    assert (names(later), later.totals) == (["Annie", "Bob"], [1, 2])


def test_a_game_from_another_day_is_its_own_and_takes_no_phone_out_of_a_newer_one(game):
    outbox = Outbox(game.play([500, 0]))
    game.do("/rematch")
    second = game_number(game, 2).play([7, 8])
    outbox.start().deal(510, 3)
    for change in outbox.changes:
        change["at"] -= 2 * DAY
    outbox.send()
    assert (points(second), points(game_number(game, 3))) == ([[7, 8]], [[510, 3]])
    assert outbox.reply["next"] == game.phone.get(game.table).location == second.path


def test_a_deleted_games_scores_are_not_kept_or_sent_again(game, outbox):
    outbox.deal(1, 2)
    outbox.post()
    game.do("/delete")
    outbox.send()
    assert nothing_waits(game)
    assert "Ann" not in words(game.phone.get(game.table + "/changes"))


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff", b'{"showing": 1, "changes": [{"kind": "entry"}]}']
)
def test_junk_is_refused(game, body):
    headers = {"X-CSRFToken": game.phone.csrf}
    response = game.phone.client.post(game.table + "/outbox", data=body, headers=headers)
    assert response.status_code == 422


def test_past_the_limit_of_waiting_entries_a_phone_is_told_to_keep_its_own(game, outbox):
    game.play([0, 0])
    for _ in range(2):
        outbox.changes = []
        for _ in range(250):
            outbox.deal(1, 2)
        outbox.post()
    outbox.changes = []
    outbox.deal(3, 4)
    with pytest.raises(AssertionError, match="Too many scores are waiting"):
        outbox.post()


def test_hands_that_name_each_other_as_the_one_before_wait_and_can_be_answered(game, outbox):
    first, second = outbox.deal(1, 2), outbox.deal(3, 4)
    first["after"] = second["id"]
    outbox.send()
    Question(game).answer("It is another hand")
    assert points(game)[0] == [1, 2]


def test_a_drop_that_comes_too_late_does_not_take_back_a_win_that_the_table_went_on_from(game):
    outbox = Outbox(game.play([400, 450]).on_another_phone())
    hand = outbox.deal(150, 10)
    outbox.post()
    game.do("/rematch")
    assert "was not deleted" in outbox.drop(hand).post()["notice"]
    assert game.json["winners"] == [1]


def test_a_drop_leaves_the_whole_of_a_hand_that_another_phone_has_corrected(game, outbox):
    hand = outbox.deal(10, 20)
    outbox.post()
    game.enter(1, 1, net="11")
    assert "was not deleted" in outbox.drop(hand).post()["notice"]
    assert points(game) == [[11, 20]]


def test_a_second_tabs_entry_for_a_saved_hand_does_not_pass_for_a_correction(game):
    outbox = Outbox(game.play([None, 5])).enter(1, 10).enter(1, 20)
    outbox.changes[-1]["replaces"] = 0
    outbox.send()
    assert (points(game), nothing_waits(game)) == ([[10, 5]], False)


def test_a_cut_off_rematch_takes_a_stake_that_was_changed_meanwhile(game, outbox):
    game.phone.form(game.path + "/note", "form[action$=note]").send(stake="0.10")
    outbox.deal(500, 0)
    outbox.start().deal(500, 0)
    outbox.start().deal(500, 0)
    assert "is for 0.10 a point" in outbox.send().reply["notice"]
    assert [game_number(game, n).json["payments"][0]["amount"] for n in (2, 3)] == ["50.00"] * 2


def test_a_cut_off_rematch_is_asked_about_rules_that_were_changed_meanwhile(game, outbox):
    game.do("/options", values="5-10-15")
    outbox.deal(500, 0)
    outbox.start().deal(("7 8 9", ""), 0)
    outbox.send()
    Question(game).answer("Score it by the new rules")
    assert game_number(game, 2).totals == [15, 0]
