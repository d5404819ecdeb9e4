"""Changing a rule in the middle of an argument: from which hand, and what could not follow."""

import pytest

from tests.helpers.outbox import Outbox
from tests.helpers.phones import Form, page, words

LOW_ACE = [("A 2 3", ""), ("", "9")]
QUEENS = [("Q Q Q", ""), ("", "4")]


def ask(game, **options):
    """Presses Change the rules, as a person does."""
    return game.phone.form(game.path + "/options").send(ask="", **options)


def answers(response):
    buttons = page(response).select("button[name=reach]")
    return {button["value"]: " ".join(button.text.split()) for button in buttons}


def choose(game, response, reach):
    assert reach in answers(response), words(response)
    return Form(game.phone, response, ".reaches").send(reach=reach)


def to_check(game):
    return [" ".join(a.parent.text.split()) for a in page(game.get("/to-check")).select("p > a")]


@pytest.mark.parametrize(
    ("reach", "totals"), [("this", [16, -18]), ("next", [12, -18]), ("every", [20, -18])]
)
def test_a_change_in_mid_hand_asks_from_which_hand(game, reach, totals):
    question = ask(game.play(LOW_ACE, [("A 2 3", ""), None]), low_ace="5")
    assert (question.status_code, game.json["rules"]["low_ace"]) == (422, 1)
    assert words(question, "h1") == "From this hand or the next?"
    assert answers(question) == {
        "this": "From this hand (hand 2) This hand: Ann 6 → 10",
        "next": "From the next hand (hand 3) No score changes.",
        "every": "For every hand Totals: Ann 6 → 10 This hand: Ann 6 → 10",
    }
    choose(game, question, reach)
    game.enter(2, 2, held="9")
    assert game.totals == totals
    assert game.play(LOW_ACE).totals[0] == totals[0] + 10


def test_the_hand_just_saved_can_take_the_change(game):
    question = ask(game.play(LOW_ACE, LOW_ACE), low_ace="5")
    assert answers(question)["last"] == "From hand 2, just scored Totals: Ann 12 → 16"
    choose(game, question, "last")
    assert game.totals == [16, -18]


def test_a_new_target_that_changes_no_result_is_saved_at_once(game):
    assert ask(game.play(LOW_ACE), target="1000").status_code == 303


@pytest.mark.parametrize("begun", [[], [[5, None]]])
@pytest.mark.parametrize("button", [{"ask": ""}, {}])
def test_a_target_saved_at_once_holds_if_the_totals_of_the_time_are_corrected(game, button, begun):
    game.play([100, 100], [140, 100], *begun)
    game.phone.form(game.path + "/options").send(target="250", **button)
    game.enter(2, 1, net="160")
    assert (game.totals, game.json["winners"]) == ([260, 200], [1])


def test_a_target_that_was_saved_at_once_does_not_end_the_game_at_an_earlier_hand(game):
    ask(game.play([150, 100], [145, 100], [-60, 80]), target="300")
    game.play([10, 50]).enter(1, 1, net="160")
    assert (game.totals, game.json["winners"]) == ([255, 330], [2])


def test_a_program_that_sends_the_form_back_changes_the_next_hand(game):
    game.play([("A 2 3", ""), None])
    assert game.phone.form(game.path + "/options").send(low_ace="5").status_code == 303
    game.enter(1, 2, held="9")
    assert game.play(LOW_ACE).totals == [16, -18]


@pytest.mark.parametrize(("reach", "points"), [("this", 20), ("next", 16)])
def test_a_hand_with_nothing_entered_may_be_in_play(game, reach, points):
    question = ask(game, low_ace="5")
    assert answers(question) == {
        "this": "From hand 1 It is being played now, or is about to be dealt.",
        "next": "From hand 2 Hand 1 keeps the old rules.",
    }
    choose(game, question, reach)
    game.enter(1, 1, melded="A 2 3")
    game.enter(1, 2, held="9")
    assert game.play(LOW_ACE).totals[0] == points


@pytest.mark.parametrize("entered", [None, ("7 8 9", "")])
def test_after_a_wrong_tap_on_the_next_hand_the_same_change_is_asked_about_again(game, entered):
    choose(game, ask(game.play([entered, None]), low_ace="5"), "next")
    again = ask(game, low_ace="5")
    assert list(answers(again)) == ["this"]
    choose(game, again, "this")
    game.enter(1, 2, melded="A 2 3", held="4")
    assert game.json["hands"][0]["entries"][-1]["points"] == 6
    assert ask(game).status_code == 303


def test_taking_a_change_further_back_leaves_each_hands_wild_rank(game):
    game.do("/options", wild="3")
    game.play([("", "3 3"), ("", "9")])
    game.do("/options", wild="4")
    game.play([("", "4"), ("", "9")])
    choose(game, ask(game, joker_value="20"), "this")
    choose(game, ask(game), "every")
    assert game.totals == [-60, -18]


def test_the_calculator_offers_the_rules_of_the_hand_just_scored(game):
    game.do("/options", wild="3")
    game.play([("7 8 9", ""), ("", "3 3")]).do("/options", wild="4")
    shown = game.get("/score?held=3 3")
    assert (words(shown, ".outcome b"), "for hand 2" in words(shown, ".other-hand")) == ("−6", True)
    earlier = game.phone.get(page(shown).select_one(".other-hand a")["href"] + "&held=3 3")
    assert words(earlier, ".outcome b") == "−30"


def test_a_phones_unsent_hand_is_asked_about_and_not_rescored_unseen(game):
    away = Outbox(game.on_another_phone())
    away.deal(*LOW_ACE)
    choose(game, ask(game, low_ace="5"), "this")
    away.reply = away.post()
    assert (away.is_told_of_a_question, game.totals) == (True, [0, 0])


def test_an_answer_sent_twice_is_one_change(game):
    form = Form(game.phone, ask(game.play(LOW_ACE), low_ace="5"), ".reaches")
    assert [form.send(reach="last").status_code for _ in range(2)] == [303, 303]
    game.undo()
    assert (game.totals, game.json["rules"]["low_ace"]) == ([6, -9], 1)


def test_the_question_is_asked_again_if_another_phone_saves_meanwhile(game):
    question = ask(game.play(LOW_ACE), low_ace="5")
    game.on_another_phone().play(LOW_ACE)
    again = choose(game, question, "last")
    assert (answers(again)["every"], game.totals) == (
        "For every hand Totals: Ann 12 → 20",
        [12, -18],
    )


def test_a_change_is_not_undone_under_a_hand_that_was_played_by_it(game):
    choose(game, ask(game.play(LOW_ACE), low_ace="5"), "last")
    game.enter(2, 1, melded="A 2 3")
    assert "Hand 2 has been scored by these rules" in words(game.undo(back=1), ".error")


def test_queens_with_no_suit_are_listed_until_each_is_mended(game):
    game.play(QUEENS, [("7 8 9", ""), ("", "Q")], [("QS QH QD", ""), ("", "Q")], [30, ("", "2")])
    saved = choose(game, ask(game, special="QS 40"), "every")
    assert (saved.location, game.totals) == (game.path + "/to-check", [144, -26])
    listed = [
        "Ann’s hand 1 has 3 queens with no suit, which stayed at 10 each.",
        "Bob’s hand 2 has a queen with no suit, which stayed at 10.",
        "Ann’s hand 4 was entered as a number, which stayed as it was.",
    ]
    assert to_check(game) == listed
    assert "Check 3 hands" in words(game.get())
    game.enter(1, 1, melded="QS Q Q")
    assert (to_check(game), game.totals) == (listed[1:], [174, -26])
    game.undo()
    assert to_check(game) == listed
    game.do("/to-check", hands="1 2 4")
    assert (to_check(game), "may change a score" in words(game.get())) == ([], False)
    game.undo()
    assert to_check(game) == listed


@pytest.mark.parametrize("entered", [None, ("7 8 9", "")])
def test_queens_on_the_table_are_listed_as_a_pad_may_be_open_but_later_ones_are_not(game, entered):
    game.play([entered, None])
    choose(game, ask(game, special="QS 40"), "this")
    game.enter(1, 1, melded="7 8 9")
    game.enter(1, 2, held="Q")
    game.play(QUEENS)
    assert to_check(game) == ["Bob’s hand 1 has a queen with no suit, which stayed at 10."]


def test_unsent_queens_and_numbers_are_listed_when_they_arrive(game):
    away = Outbox(game.on_another_phone())
    for entries in (LOW_ACE, QUEENS, [30, ("", "2")]):
        away.deal(*entries)
    choose(game, ask(game, special="QS 40"), "this")
    away.send()
    assert [each[:12] for each in to_check(game)] == ["Ann’s hand 2", "Ann’s hand 3"]


def test_queens_are_listed_when_undo_brings_them_back_or_other_cards_are_added(game):
    game.play(QUEENS, [("7 8 9", ""), ("", "Q")])
    game.enter(1, 1, melded="K K K")
    choose(game, ask(game, special="QS 40"), "every")
    game.undo(back=1)
    game.enter(2, 2, held="Q 5")
    assert [each[:12] for each in to_check(game)] == ["Ann’s hand 1", "Bob’s hand 2"]


def test_a_hand_that_was_deleted_during_the_change_can_take_it_once_it_is_back(game):
    game.play(LOW_ACE, QUEENS, LOW_ACE).do("/hands/1/delete")
    choose(game, ask(game, low_ace="5"), "every")
    game.undo(back=1)
    assert "Hand 1 still has its old rules" in words(game.get("/to-check"))
    choose(game, game.get("/hands/1/rules"), "only")
    assert (game.totals[0], "old rules" in words(game.get("/to-check"))) == (50, False)


def test_a_hand_that_was_deleted_during_the_undo_can_follow_it_once_it_is_back(game):
    choose(game, ask(game.play(LOW_ACE, LOW_ACE), low_ace="5"), "every")
    game.do("/hands/2/delete")
    game.undo(back=1)
    game.undo()
    assert "Hand 2 still has its old rules" in words(game.get("/to-check"))
    choose(game, game.get("/hands/2/rules"), "only")
    assert (game.totals[0], "old rules" in words(game.get("/to-check"))) == (12, False)


def test_a_hand_that_keeps_the_old_rules_can_be_cleared_and_entered_again_by_them(game):
    choose(game, ask(game.play(LOW_ACE), low_ace="5"), "next")
    game.enter(2, 1, held="9")
    game.enter(2, 2, melded="A 2 3")
    clear = Form(game.phone, game.get("/hands/2"), "form[action$='/clear']")
    assert [clear.send().status_code for _ in range(2)] == [303, 303]
    game.undo()
    assert game.totals == [-3, -3]
    game.do("/hands/2/clear")
    game.enter(2, 1, melded="A 2 3")
    game.enter(2, 2, held="9")
    assert (game.totals, game.play(LOW_ACE).totals) == ([12, -18], [22, -27])


def test_a_hand_with_an_ace_to_ask_about_takes_the_new_rules_once_it_is_answered(phone):
    game = phone.start(low_ace=15).play([("7 8 9, A", ""), ("", "9")])
    choose(game, ask(game, low_ace="5", values="5-10-15"), "last")
    assert to_check(game) == ["Ann’s hand 1 has an ace that is not marked low or high."]
    assert game.totals == [39, -9]
    preview = game.get("/hands/1/rules?seat-1-ace-0=low")
    assert answers(preview) == {"only": "Score hand 1 again Totals: Ann 39 → 20, Bob −9 → −5"}
    choose(game, preview, "only")
    assert (to_check(game), game.totals) == ([], [20, -5])
    game.undo()
    assert (len(to_check(game)), game.totals) == (1, [39, -9])


def test_one_hands_wild_rank_is_changed_and_outlasts_a_change_to_every_hand(phone):
    game = phone.start(wild="2").play(*[[("K K K", ""), ("", "2 7")]] * 2)
    assert page(game.get("/hands/1")).select_one("button[name=wild][value='7']")
    preview = game.get("/hands/1/rules?wild=7")
    assert answers(preview) == {"only": "Score hand 1 again Totals: Bob −44 → −39"}
    choose(game, preview, "only")
    assert (game.totals[1], game.json["rules"]["wild"]) == (-39, "2")
    choose(game, ask(game, joker_value="20"), "every")
    assert game.totals[1] == -(2 + 20) - (20 + 7)


@pytest.mark.parametrize(
    ("reach", "hands", "winners"), [("last", 3, [1]), ("this", 4, []), ("every", 2, [2])]
)
def test_fewer_hands_than_were_played_is_a_question_even_for_a_program(game, reach, hands, winners):
    question = game.play([10, 20], [10, 20], [90, 0]).post("/options", hands="2")
    assert (question.status_code, game.json["rules"]["hands"]) == (422, None)
    assert answers(question) == {
        "last": "From hand 3, just scored Ann wins after hand 3.",
        "this": "From hand 4 It is being played now, or is about to be dealt."
        " Hand 4 will be the last.",
        "every": "For every hand Bob wins after hand 2. Later hands do not count."
        " Totals: Ann 110 → 20",
    }
    choose(game, question, reach)
    assert (game.json["rules"]["hands"], game.json["winners"]) == (hands, winners)


def test_no_hand_is_offered_after_the_last(game):
    game.do("/options", hands="3")
    question = ask(game.play(LOW_ACE, [("A 2 3", ""), None]), hands="2", low_ace="5")
    assert "Hand 2 will be the last." in answers(question)["this"]
    assert "next" not in answers(question)


def test_a_target_that_would_end_or_reopen_the_game_is_a_question(game):
    assert "Ann wins after hand 1" in answers(ask(game.play([310, 0]), target="300"))["last"]
    [answer] = answers(ask(game.play([200, 0]), target="1000")).values()
    assert "The game goes on" in answer
    assert (game.json["rules"]["target"], game.json["winners"]) == (500, [1])


@pytest.mark.parametrize(
    "path",
    [
        "/rules",
        "/rules?hand=3",
        "/score",
        "/meld",
        "/how-to-play",
        "/options",
        "/table",
        "/players",
    ],
)
def test_no_page_of_a_finished_game_names_a_hand_that_was_never_played(phone, path):
    game = phone.start(hands=2).play([10, 20], [10, 20])
    game.do("/options", hands="2", low_ace="5")
    assert "hand 3" not in words(game.get(path), "header, main").lower()
    assert "hand 3" not in words(phone.get(game.table + "/changes")).lower()


def test_a_change_that_comes_after_the_rematch_is_offered_as_it_was_tapped(game):
    game.do("/options", preset="standard", special="Q♠ 40, 7 20")
    form = game.phone.form(game.path + "/options?edit=special-0")
    game.play([510, 20]).on_another_phone().do("/rematch")
    offered = game.phone.get(form.send(ask="", remove="").location)
    assert "Your changes are below, for game 2" in words(offered)
    assert Form(game.phone, offered, "#rules").fields["special"] == ["7 20"]
