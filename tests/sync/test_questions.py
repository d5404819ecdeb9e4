"""Doubts wait on the server, where any phone can answer them while play goes on."""

import shutil

import pytest

from scorekeeper.storage.database import db
from tests.helpers.outbox import Outbox
from tests.helpers.phones import Game, Phone, words
from tests.helpers.questions import Question, nothing_waits, points


def sent(outbox, *hands):
    for entries in hands:
        outbox.deal(*entries)
    return outbox.send()


def another_game(game, *names):
    players = {f"players-{at}": name for at, name in enumerate(names)}
    return game.phone.at(game.phone.post(game.table + "/new", **players))


@pytest.mark.parametrize("entry", [("Q Q Q", "4"), ("K K K", "5"), 27, ("K K K 5", "9")])
def test_other_cards_or_points_are_asked_about_on_every_scoreboard(game, outbox, entry):
    game.play([("K K K", "4"), None])
    assert sent(outbox, [entry, 9]).is_told_of_a_question
    assert "1 hand is not counted yet" in words(game.get(), "#next")
    assert "different cards or points for Ann" in Question(game).text
    assert points(game) == [[26]]


@pytest.mark.parametrize(
    ("options", "saved", "entry"),
    [
        ({"nobody_out": "forgive"}, 20, {"melded_amount": "30", "held_amount": "10"}),
        ({"nobody_out": "forgive"}, 20, ("K K K", "10")),
        ({}, ("K K K", ""), {"melded_amount": "35", "held_amount": "5"}),
    ],
)
def test_equal_points_that_may_end_differently_are_asked_about(phone, options, saved, entry):
    outbox = Outbox(game := phone.start(**options))
    game.play([saved, None])
    sent(outbox, [entry])
    assert "different cards or points for Ann" in Question(game).text


def test_the_table_chooses_for_each_player(phone):
    outbox = Outbox(game := phone.start(3))
    game.play([1, 2, 3])
    sent(outbox, [11, 22, 3])
    asked = Question(game)
    for_ann, for_bob = asked.radio(1, "Saved"), asked.radio(2, "New")
    assert not asked.form.select("[checked], [name=seat-3]")
    assert asked.send("Save these", **for_ann).status_code == 422
    asked.answer("Save these", **for_ann, **for_bob)
    assert (points(game), nothing_waits(game)) == ([[1, 22, 3]], True)


def test_an_answer_does_not_cover_a_version_that_was_never_shown(game, outbox):
    game.play([1, 2])
    sent(outbox, [11])
    asked = Question(game)
    game.enter(1, 1, net="77")
    assert "+77" in asked.leads_to("Use the new one").text
    assert points(game) == [[77, 2]]


def test_play_goes_on_while_hands_wait_and_none_is_lost(game, outbox):
    game.play([1, 1], [2, 2], [3, 3])
    sent(outbox, [10, 10], [20, 20])
    sent(outbox, [40, 40], [50, 50])
    assert [hand[0] for hand in points(game)] == [1, 2, 3, 40, 50]
    for number in (4, 5):
        Question(game).answer(f"It is another hand: save it as hand {number}")
    assert [hand[0] for hand in points(game)] == [1, 2, 3, 10, 20, 40, 50]


def test_a_question_that_was_put_off_does_not_change_who_wins(game):
    outbox = Outbox(game.play([400, 400]))
    game.play([10, 10])
    sent(outbox, [11, 10], [-50, 60])
    sent(outbox, [95, 45])
    assert "not counted yet may change this" in words(game.get(), ".winner")
    Question(game).answer("Keep the saved one")
    Question(game).leads_to("It is another hand: save it as hand 3").answer("Save it, and change")
    assert (game.totals, game.json["winners"]) == ([455, 515], [2])
    moved = game.phone.at(game.phone.upload(game.phone.get(game.table + ".json").data))
    assert points(moved) == points(game) == [[400, 400], [10, 10], [-50, 60], [95, 45]]


def test_a_waiting_hand_that_is_entered_again_offline_is_not_counted_twice(game, outbox):
    game.play([20, 20])
    sent(outbox, [11, 12])
    sent(outbox, [30, 30]).deal(11, 12)
    Question(game).answer("It is another hand")
    outbox.send()
    Question(game).answer("It is hand 2, which has the same scores")
    assert game.totals == [61, 62]


def test_a_hand_that_the_winning_phone_missed_can_go_before_the_win(game, outbox):
    game.play([500, 450])
    sent(outbox, [0, 90])
    Question(game).leads_to("It is another hand: save it as hand 1").answer("Save it, and change")
    assert (game.totals, game.json["winners"]) == ([500, 540], [2])


def test_a_late_hand_leaves_penalties_and_sit_outs_where_they_were(phone):
    outbox = Outbox(game := phone.start(3))
    game.play([1, 1, 1])
    sent(outbox, [2, 2, 2])
    sent(outbox, [3, 3, 3])
    game.do("/adjustments", seat=1, points="-5", note="Misdeal")
    game.do("/player", seat=3, move="sit-out")
    Question(game).answer("It is another hand")
    game.play([4, 4, None])
    rows = [line.split(",")[1] for line in game.get(".csv").text.splitlines()[1:7]]
    assert rows == ["1", "2", "3", "-5", "4", "5"]


def test_a_game_that_another_phone_has_in_another_place_is_not_counted_twice(game):
    first, second = Outbox(game.play([500, 0])), Outbox(game.on_another_phone())
    for entries in ([2, 500], [3, 505]):
        second.start().deal(*entries)
    second.send()
    for entries in ([500, 1], [2, 500], [3, 505]):
        first.start().deal(*entries)
    first.send()
    Question(game).answer("It is another game")
    for number in (2, 3):
        Question(game).answer(f"It is hand 1 of game {number}, which has the same scores")
    people = game.phone.get(game.table + "/standings.json").json["people"]
    assert {p["name"]: (p["wins"], p["games"]) for p in people} == {"Ann": (2, 4), "Bob": (2, 4)}
    assert len(game.phone.get(game.table + ".json").json["games"]) == 4


def test_a_hand_that_another_phone_put_in_the_game_before_is_asked_about(game):
    missed_the_win = Outbox(game.play([400, 100]).on_another_phone())
    played_on = Outbox(game.on_another_phone())
    played_on.deal(110, 20)
    played_on.start().deal(35, 60)
    sent(missed_the_win, [35, 60])
    played_on.send()
    Question(game).answer("Delete the new scores")
    assert "Hand 2 of game 1 has the same scores" in Question(game).text


@pytest.mark.parametrize("first_hand", ["kept", "dropped", "thrown away"])
def test_a_win_is_not_lost_to_a_game_that_was_started_with_another_target(game, first_hand):
    outbox = Outbox(game.play([500, 0]))
    game.phone.post(game.table + "/new", people=[1, 2], target=1000)
    first = outbox.start().deal(1, 1)
    if first_hand == "dropped":
        outbox.drop(first)
    sent(outbox, [5, 520])
    if first_hand == "thrown away":
        Question(game).answer("Delete the new scores")
    asked = Question(game)
    assert "other rules for winning (“To 500”)" in asked.text
    asked.answer("It is another game")
    assert Game(game.phone, game.table + "/games/3").json["winners"] == [2]


def test_a_hand_that_another_phone_put_in_the_next_game_is_asked_about(game):
    outbox = Outbox(game.play([90, 0]).on_another_phone())
    game.do("/end")
    game.do("/rematch")
    Game(game.phone, game.table + "/games/2").play([30, 40])
    sent(outbox, [30, 40])
    Question(game).answer("It is hand 1 of game 2")
    assert (points(game), nothing_waits(game)) == ([[90, 0]], True)


def test_an_entry_for_a_shared_hand_stays_in_it_when_the_hand_before_is_moved(game, outbox):
    game.play([1, 1], [2, None])
    sent(outbox, [10, 10])
    outbox.enter(2, None, 22).send()
    Question(game).answer("It is another hand")
    assert points(game) == [[1, 1], [2, 22], [10, 10]]


def test_an_answer_given_twice_counts_once_and_covers_no_other_hand(game, outbox):
    game.play([1, 1], [2, 2])
    sent(outbox, [10, 10], [20, 20])
    asked = Question(game)
    for _ in range(2):
        asked.answer("It is another hand")
    assert points(game) == [[1, 1], [2, 2], [10, 10]]
    assert "+20" in Question(game).text


def test_an_equal_hand_after_one_that_was_moved_is_not_merged_into_it(game, outbox):
    game.play([1, 1])
    outbox.deal(10, 10)
    outbox.post()
    Question(game).answer("It is another hand")
    sent(outbox, [10, 10])
    Question(game).answer("It is another hand")
    assert points(game) == [[1, 1], [10, 10], [10, 10]]


def test_a_phone_that_missed_a_hand_is_first_offered_the_equal_one(game, outbox):
    game.play([6, 6], [7, 7])
    sent(outbox, [7, 7], [8, 8])
    asked = Question(game)
    assert asked.buttons[0] == "It is hand 2, which has the same scores"
    asked.answer("It is hand 2")
    assert (points(game), nothing_waits(game)) == ([[6, 6], [7, 7], [8, 8]], True)


def test_a_hand_that_only_the_phone_has_does_not_double_the_ones_after_it(game, outbox):
    game.play([2, 2], [3, 3])
    sent(outbox, [1, 1], [2, 2], [3, 3])
    Question(game).answer("It is another hand")
    assert (points(game), nothing_waits(game)) == ([[1, 1], [2, 2], [3, 3]], True)


def test_entries_in_a_hand_that_phones_share_are_never_carried_off(game, outbox):
    hand = outbox.deal(10, None)
    outbox.post()
    Outbox(game).enter(1, None, 2).send()
    outbox.enter(hand, None, 20).send()
    assert Question(game).buttons == [
        "Keep the saved one",
        "Use the new one",
        "Delete the new scores",
    ]


@pytest.mark.parametrize("equal", [10, ("5 5 5", "5")])
def test_another_hand_shows_and_takes_along_an_entry_that_was_equal_by_chance(game, outbox, equal):
    game.play([10, 2])
    hand = outbox.deal(equal, None)
    outbox.post()
    outbox.enter(hand, None, 20).send()
    asked = Question(game)
    assert "Ann New +10" in asked.text
    asked.answer("It is another hand")
    assert points(game) == [[10, 2], [10, 20]]


def test_one_equal_score_does_not_settle_where_a_hand_goes(game, outbox):
    game.play([10, 20])
    sent(outbox, [5], [10])
    Question(game).answer("It is another hand")
    assert "It may be hand 1" in Question(game).text


def test_a_correction_is_never_offered_as_a_further_hand(game):
    outbox = Outbox(game.play([1, 2]))
    game.enter(1, 1, net="5")
    outbox.enter(1, 9).send()
    assert Question(game).buttons == [
        "Keep the saved one",
        "Use the new one",
        "Delete the new scores",
    ]


def test_a_hand_does_not_join_an_earlier_one_that_was_deleted_and_begun_again(game):
    outbox = Outbox(game.play([1, 1]))
    game.do("/hands/1/delete")
    game.play([None, 3])
    sent(outbox, [20, None])
    assert "may be hand 1" in Question(game).text


def test_a_hand_without_a_latecomer_does_not_join_one_that_she_played(game, outbox):
    game.do("/players", name="Eve")
    game.play([None, None, 5])
    sent(outbox, [1, 2])
    assert "a score for Eve, who did not play this one" in Question(game).text


@pytest.mark.parametrize(
    ("label", "saved"), [("Delete the new scores", []), ("It is another", [[-9]])]
)
def test_a_deleted_hand(game, outbox, label, saved):
    game.play([1, None]).do("/hands/1/delete")
    sent(outbox, [None, ("", "9")])
    asked = Question(game)
    assert "That hand was deleted" in asked.text
    assert "In hand: 9" in asked.text
    asked.answer(label)
    assert (points(game), nothing_waits(game)) == (saved, True)


def test_a_hand_never_jumps_a_gap(game, outbox):
    outbox.after = "c-never-sent"
    sent(outbox, [1, 2])
    assert "The hand before it" in Question(game).text


def test_the_hands_of_a_deleted_game_can_go_into_a_later_one(game, outbox):
    game.do("/delete")
    later = another_game(game, "Bob", "Ann")
    sent(outbox, [1, 2], [3, 4])
    asked = Question(game)
    assert "game was deleted" in asked.text
    asked.answer("It is another hand: save it as hand 1 of game 2")
    assert points(later) == [[2, 1], [4, 3]]


def test_someone_with_no_seat_in_that_game_can_be_left_out(game, outbox):
    game.do("/delete")
    later = another_game(game, "Cy", "Ann")
    sent(outbox, [1, 2])
    asked = Question(game).leads_to("It is another hand")
    assert "Bob has no seat" in asked.text
    asked.answer("Leave it out")
    assert [(e["seat"], e["points"]) for e in later.json["hands"][0]["entries"]] == [(2, 1)]


def test_the_hands_of_a_tables_only_game_can_start_it_again(phone):
    outbox = Outbox(game := phone.start(4, partners="y", target=300))
    game.do("/delete")
    sent(outbox, [100, 2, 100, 4], [60, 2, 60, 4])
    Question(game).answer("It is another game")
    again = Game(phone, game.table + "/games/2").json
    assert (again["totals"], again["winners"]) == ([320, 12, 320, 12], [1, 3])


def test_a_rematch_that_was_really_another_game_gets_its_own(game):
    outbox = Outbox(game.play([500, 0]))
    game.do("/rematch")
    second = Game(game.phone, game.table + "/games/2").play([510, 8])
    sent(outbox.start(), [1, 2], [3, 500])
    Question(game).answer("It is another game")
    third = Game(game.phone, game.table + "/games/3")
    assert (points(second), points(third)) == ([[510, 8]], [[1, 2], [3, 500]])


@pytest.mark.parametrize(("label", "scored"), [("Score it by", 10), ("Score it as", 22)])
def test_rules_chosen_later_are_never_assumed(game, outbox, label, scored):
    game.do("/options", values="5-10-15")
    sent(outbox, [("7 8 9", "2"), 0])
    asked = Question(game)
    assert "As entered +22" in asked.text
    assert "New rules +10" in asked.text
    asked.answer(label)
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
    game.do("/options", **options)
    sent(outbox, entries)
    assert "The rules have changed" in Question(game).text


@pytest.mark.parametrize(("label", "scored"), [("Deal Cy in", [1, 2, 3]), ("Leave it", [1, 2])])
def test_someone_sat_out_of_a_hand_that_has_begun(phone, label, scored):
    outbox = Outbox(game := phone.start(3))
    game.play([1, None, None]).do("/player", seat=3, move="sit-out", hand_id=1)
    sent(outbox, [1, 2, 3])
    asked = Question(game)
    assert "Cy is not in hand 1" in asked.text
    asked.answer(label)
    assert points(game) == [scored]
    assert game.json["hands"][0]["complete"]


def test_what_cannot_be_read_is_shown_as_typed_and_can_be_corrected_there(game, outbox):
    sent(outbox, [5, ("K <b>banana</b>", "")])
    asked = Question(game)
    assert asked.form.select_one("[name=seat-2-melded]").text == "K <b>banana</b>"
    assert asked.form.select_one(".error").text
    asked = asked.leads_to("Save it", **{"seat-2-melded": "K K K A"})
    assert "low or high" in asked.text
    asked.answer("Save it", **{"seat-2-melded": "K K K A low"})
    assert points(game) == [[5, 31]]


def test_two_players_out(game, outbox):
    sent(outbox, [("K K K", ""), ("5 5 5", "")])
    Question(game).answer("No, save it")
    assert points(game) == [[30, 15]]


@pytest.mark.parametrize(
    ("label", "winners"), [("Save it, and", [2]), ("Delete the new scores", [1])]
)
def test_a_hand_that_would_change_the_winner_of_a_game_ended_meanwhile(game, label, winners):
    outbox = Outbox(game.play([50, 10]))
    game.do("/end")
    sent(outbox, [0, 90])
    asked = Question(game)
    assert "Ann won it. With this change, Bob would have won." in asked.text
    asked.answer(label)
    assert game.json["winners"] == winners


@pytest.mark.parametrize(
    ("label", "first", "second"),
    [("Save it as hand 2, after the win", 3, 0), ("It is another hand", 1, 2)],
)
def test_hands_that_would_not_count_after_an_unseen_win_are_asked_about(game, label, first, second):
    outbox = Outbox(game.play([50, 0]))
    game.enter(1, 1, net="500")
    game.do("/rematch")
    sent(outbox, [30, 200], [1, 2])
    asked = Question(game)
    assert "had been won already" in asked.text
    asked.answer(label)
    later = Game(game.phone, game.table + "/games/2")
    assert (len(points(game)), len(points(later)), nothing_waits(game)) == (first, second, True)


def test_hands_for_a_game_that_was_ended_meanwhile_can_be_another_game(game):
    outbox = Outbox(game.play([50, 10]))
    game.do("/end")
    sent(outbox, [0, 90], [1, 1])
    Question(game).answer("It is another game")
    second = Game(game.phone, game.table + "/games/2")
    assert (game.json["winners"], second.totals) == ([1], [1, 91])


def test_a_correction_by_someone_who_saw_the_win_needs_no_question(game):
    Outbox(game.play([500, 10])).enter(1, 50, sawEnd=True).send()
    assert (game.totals, game.json["winners"]) == ([50, 10], [])


def undo_the_answer(game):
    changes = game.phone.form(game.table + "/changes", "li:-soup-contains('waiting hand') form")
    return changes.send()


@pytest.mark.parametrize(
    "label", ["It is another hand", "Use the new", "Keep the", "Delete the new"]
)
def test_an_answer_can_be_undone_with_all_that_followed_from_it(game, outbox, label):
    game.play([1, 2])
    sent(outbox, [10, 2], [30, 40])
    Question(game).answer(label)
    assert game.undo().status_code == 303
    assert points(game) == [[1, 2]]
    assert "2 hands are not counted yet" in words(game.get(), "#next")
    Question(game).answer("Keep the saved one")
    if not nothing_waits(game):
        Question(game).answer("It is another hand")
    assert points(game) == [[1, 2], [30, 40]]


def test_an_answer_that_is_undone_and_given_again_keeps_the_order_of_the_hands(game, outbox):
    game.play([1, 2])
    sent(outbox, [10, 20], [30, 40])
    for _ in range(2):
        Question(game).answer("It is another hand")
    assert game.undo(back=1).status_code == 303
    Question(game).answer("It is another hand")
    assert points(game) == [[1, 2], [10, 20], [30, 40]]


def test_a_hand_after_an_unseen_win_is_asked_about_though_others_follow_that_win(game):
    outbox = Outbox(game.play([400, 300], [15, 10], [10, 10]))
    game.enter(2, 1, net="110")
    sent(outbox, [50, 60])
    assert "had been won already" in Question(game).text


def test_two_devices_of_one_player_do_not_count_a_hand_in_two_games(game):
    tablet = game.shared().play([400, 0]).on_another_phone()
    for each in (game, tablet):
        each.phone.post(game.table + "/phone", person=1)
    outbox = Outbox(tablet)
    game.do("/end")
    game.do("/rematch")
    Game(game.phone, game.table + "/games/2").play([1, 2])
    sent(outbox, [1, 2])
    assert "Hand 1 of game 2 has the same scores" in Question(game).text


def test_a_hand_that_began_another_game_can_go_back_to_its_start_after_an_undo(game):
    outbox = Outbox(game.play([400, 0]))
    game.play([100, 0])
    sent(outbox, [1, 2])
    Question(game).answer("It is another game")
    second = Game(game.phone, game.table + "/games/2").play([3, 4])
    assert undo_the_answer(game).status_code == 303
    Question(game).answer("It is another hand: save it as hand 1 of game 2")
    assert points(second) == [[1, 2], [3, 4]]


def test_a_hand_with_one_more_player_than_its_twin_in_another_game_is_asked_about(game):
    first, second = (Outbox(game.on_another_phone()) for _ in range(2))
    sent(first.start("Ann", "Bob"), [10, 20])
    sent(second.start("Ann", "Bob", "Eve"), [10, 20, 30])
    assert "Hand 1 of game 2 has the same scores" in Question(game).text


def test_an_answer_is_not_undone_over_a_later_correction(game, outbox):
    game.play([1, 2])
    sent(outbox, [10, 2])
    Question(game).answer("Use the new one")
    game.enter(1, 1, net="77")
    assert "Undo the later change first" in words(undo_the_answer(game))
    assert (points(game), nothing_waits(game)) == ([[77, 2]], True)


def test_undoing_another_game_takes_that_game_away_again(game, outbox):
    game.do("/delete")
    sent(outbox, [1, 2], [3, 4])
    Question(game).answer("It is another game")
    assert undo_the_answer(game).status_code == 303
    assert game.phone.get(game.table + "/games/2").status_code == 404
    assert "Also waiting" in Question(game).text


def test_after_a_backup_is_restored_matching_numbers_prove_nothing(make_app, tmp_path):
    def start():
        return make_app(database=f"sqlite:///{tmp_path / 'live.db'}")

    def stop(app):
        with app.app_context():
            db.engine.dispose()

    game = Phone(start()).start()
    stop(game.phone.app)
    shutil.copy(tmp_path / "live.db", tmp_path / "backup.db")
    outbox = Outbox(game.play([80, 5])).enter(1, 85)
    outbox.deal(7, 8)
    stop(game.phone.app)
    shutil.copy(tmp_path / "backup.db", tmp_path / "live.db")
    game.phone = outbox.phone = Phone(start())
    game.play([1, 2])
    outbox.send()
    asked = Question(game)
    assert "restored from a backup" in asked.text
    asked = asked.leads_to("It is hand 1")
    assert "different cards or points for Ann" in asked.text
    asked.answer("Keep the saved one")
    asked = Question(game)
    assert "restored from a backup" in asked.text
    asked.answer("Save it as hand 2")
    assert points(game) == [[1, 2], [7, 8]]


def test_a_game_that_a_restore_lost_is_not_taken_for_the_one_that_has_its_number_now(game):
    outbox = Outbox(game.play([500, 0]))
    outbox.game, outbox.after, outbox.snapshot["stamp"] = 2, 1, "99-1"
    outbox.deal(30, 40)
    outbox.changes[0]["at"] -= 60_000
    sent(outbox.start(), [2, 3])
    assert Question(game).buttons[:-1] == [
        "It is another hand: save it as hand 1 of game 2",
        "It is another game: save it as a new game",
    ]


def test_an_entry_that_is_left_out_is_left_out_even_if_it_was_also_corrected(game, outbox):
    sent(outbox, [("K K zz", ""), 5])
    Question(game).answer("Save it", **{"seat-1-melded": "K K K", "seat-1": "out"})
    assert points(game) == [[5]]


def test_hands_stop_waiting_when_a_plain_form_removes_their_doubt(game, outbox):
    game.play([1, 2])
    sent(outbox, [10, 2], [3, 4])
    game.enter(1, 1, net="10")
    assert (points(game), nothing_waits(game)) == ([[10, 2], [3, 4]], True)


def test_the_export_page_says_that_waiting_hands_would_be_left_out(game, outbox):
    assert "left out" not in words(game.play([1, 2]).phone.get(game.table + "/import"))
    sent(outbox, [3, 4])
    assert "would be left out" in words(game.phone.get(game.table + "/import"))


@pytest.mark.parametrize(
    ("minutes_ago", "next_players"), [(5, [1, 2]), (0, [1, 2, 3])], ids=["before", "after"]
)
def test_a_sit_out_is_used_up_only_by_a_hand_entered_after_it(phone, minutes_ago, next_players):
    outbox = Outbox(game := phone.start(3), minutes_ago)
    game.do("/player", seat=3, move="sit-out")
    sent(outbox, [1, 2, 3])
    assert (game.totals, outbox.to_come[0]["players"]) == ([1, 2, 3], next_players)


def melds(cards="", **more):
    return {"melded": cards, "playing": "yes", **more}


@pytest.mark.parametrize(
    ("before", "saved", "new", "total"),
    [
        (melds("K K K"), melds("K K K 5 5 5"), melds("K K K 5 6 7"), 63),
        (melds("K K K"), melds("K K K, A 2 3"), melds("K K K, 9 9 9", playing="", held="4"), 59),
        (melds(melded_total="30"), melds(melded_total="30+15"), melds(melded_total="30+20"), 65),
        (None, melds("Q K A"), melds(melded_total="12"), 47),
    ],
)
def test_melds_that_two_phones_add_for_one_player_can_both_be_kept(game, before, saved, new, total):
    first = Outbox(game)
    first.deal(before, melds("2 2 2"))
    first.send()
    second = Outbox(game.on_another_phone())
    first.enter(1, saved).send()
    second.enter(1, new).send()
    Question(game).answer("Keep both")
    assert points(game) == [[total, 6]]


@pytest.mark.parametrize(
    "new", [melds("Q Q Q 4 4 4"), melds("K K K 5 5 5 6 7 8"), {"melded": "K K K", "held": "4"}, 25]
)
def test_keeping_both_is_not_offered_for_a_correction(game, new):
    first = Outbox(game)
    first.deal(melds("K K K"), None)
    first.send()
    second = Outbox(game.on_another_phone())
    first.enter(1, melds("K K K 5 5 5")).send()
    second.enter(1, new).send()
    assert "Keep both" not in Question(game).buttons
