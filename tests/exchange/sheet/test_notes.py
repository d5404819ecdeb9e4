"""Words that the reading does not use get one question, unless they plainly change nothing."""

import pytest

from scorekeeper.rummy.game.standings import standings
from tests.exchange.sheet.sheets import every_ending, parse_sheet, read, result

WON = "Hand,Ann,Bob\n1,180,25\n2,125,110\n3,60,-15\n4,160,70"
SHORT = "Hand,Ann,Bob\n1,180,25\n2,25,10\nTotal,205,35"
ON_ITS_SIDE = ",1,2,3,4\nAnn,180,125,60,160\nBob,25,110,-15,70"
A_LINE_EACH = "Ann: 180, 125, 60, 160\nBob: 25, 110, -15, 70"


def quoted(text):
    return [words for choice in parse_sheet(text).choices.open for words in choice.quoted]


def everywhere(words):
    """The words as a title, as a last line, between two hands, beside one and beside the total."""
    for scores in (WON, ON_ITS_SIDE, A_LINE_EACH):
        yield f"{words}\n{scores}"
        yield f"{scores}\n{words}"
    yield WON.replace("\n3,", f"\n{words}\n3,")
    yield WON.replace("110", f"110,{words}") + "\nTotal,525,190"
    yield f"{WON}\nTotal,525,190,{words}"


@pytest.mark.parametrize(
    "words",
    [
        *("Bob hat gewonnen", "Ann perd 50", "Strafe -20", "Ann cheated", "Ann lost"),
        *("First to 500 loses", "Low score game", "A penny a point", "Ann won by 50"),
        *("Bob’s 50 start", "Champion: Ann", "Ann wins?", "First hand not scored", "Unfinished"),
        *("To be continued", "Called it a draw", "Lifetime tally"),
    ],
)
def test_words_with_a_name_a_figure_or_a_word_about_play_are_asked_about_anywhere(words):
    for text in everywhere(words):
        assert [words in each for each in quoted(text)] == [True], text


@pytest.mark.parametrize(
    "title",
    [
        *("Rummy 500 scores", "Family Rummy Championship 2019", "Ann v Bob", "Ann’s birthday"),
        *("Winter league", "Game 3", "2019", "First to 500 wins", "Winner: Ann", "```csv"),
    ],
)
def test_a_title_changes_nothing(title):
    assert read(f"{title}\n{WON}") == read(WON)


@pytest.mark.parametrize("line", ["Ann won by 335", "ANN WINS!!!", "Winner,X,"])
def test_a_last_line_that_agrees_with_the_scores_changes_nothing(line):
    assert read(f"{WON}\n{line}") == read(WON)


@pytest.mark.parametrize("marks", [",L,W", ",,🏆", ",,Sieger", "Total,525,190\nRank,2,1"])
def test_marks_under_the_players_are_asked_about(marks):
    assert len(quoted(f"{WON}\n{marks}")) == 1


@pytest.mark.parametrize(
    "text",
    [
        *(f"{SHORT}\n{line}" for line in ("Game over", "Time for bed", "Well done Ann", "Fin")),
        SHORT.replace("Total", "Final"),
        SHORT.replace("Total", "Final scores\n"),
        f"Final scores\n{SHORT}",
    ],
)
def test_words_under_a_game_that_stops_short_may_end_it(text):
    assert [standings(each.game).winners for each in every_ending(text, "winner")] == [[], [1]]


def test_every_note_is_shown_in_one_question_and_can_be_passed_over():
    text = f"Stake: 0.01\n{WON.replace('110', '110,so close')}\nBob does the dishes"
    assert quoted(text) == ["Row 1: Stake: 0.01", "Row 4: so close", "Row 7: Bob does the dishes"]
    assert [each.game for each in every_ending(text, "y")] == [read(WON)]


def test_notes_may_change_a_score_and_the_winner_at_once():
    endings = every_ending(f"{SHORT}\nBob +200 for a rummy\nStopped for tea", "all")
    outcomes = [(result(each.game), standings(each.game).winners) for each in endings]
    assert ({"Ann": 205, "Bob": 235}, [2]) in outcomes


def test_marks_after_the_names_can_be_dropped_and_can_show_who_were_partners():
    text = "Hand,Ann (A),Bob (B),Cy (A),Dee (B)\n1,180,25,100,5\n2,25,10,210,65"
    outcomes = [result(each.game) for each in every_ending(text, "pairs", holds="points")]
    assert {"Ann": 515, "Bob": 105, "Cy": 515, "Dee": 105} in outcomes
    assert {"Ann (A)": 205, "Bob (B)": 35, "Cy (A)": 310, "Dee (B)": 70} in outcomes


@pytest.mark.parametrize("names", ["राधा,मोहन", "Ann B.,Mary-Jo", "Sandy,Team 2"])
def test_ordinary_names_have_no_marks(names):
    assert list(result(read(WON.replace("Ann,Bob", names)))) == names.split(",")


@pytest.mark.parametrize("words", ["Girls v Boys", "Ann & Cy won", "Winner: Ann & Cy"])
def test_words_about_sides_may_mean_pairs(words):
    text = f"{words}\nHand,Ann,Bob,Cy,Dee\n1,180,25,100,5\n2,25,10,210,65"
    endings = every_ending(text, "pairs", holds="points")
    assert [1, 3] in [standings(each.game).winners for each in endings]


def test_pairs_can_be_chosen_though_the_sheet_says_nothing_of_them():
    text = "Hand,Ann,Bob,Cy,Dee\n1,180,25,100,5\n2,25,10,210,65"
    assert standings(read(text, holds="points", pairs="1-3 2-4")).winners == [1, 3]


@pytest.mark.parametrize("notes", ["Hand 1 void\nHand 2 void", "Hand 1 and hand 2 void"])
def test_the_hands_that_notes_name_can_all_be_left_out(notes):
    text = f"Ann,Bob\n180,25\n25,110\n60,-15\n10,70\n{notes}"
    totals = [result(each.game)["Ann"] for each in every_ending(text, "scores", holds="points")]
    assert totals == [275, 250, 95, 70]


def test_a_figure_goes_to_the_hand_that_its_note_names():
    text = "Hand,Ann,Bob\n1,180,25\n2,125,110\n3,200,15\n4,60,70\nAnn -50 in hand 1"
    games = [each.game for each in every_ending(text, "scores")]
    [game] = [game for game in games if result(game)["Ann"] == 515]
    assert [row.points[1] for row in standings(game).rows] == [130, 125, 200, 60]


def test_leaving_out_the_only_row_is_refused():
    assert [e for e in every_ending("Hand,Ann,Bob,Bonus\nPenalty,70,55,10") if not e.game] == []


def test_a_tally_under_whole_games_is_asked_about():
    text = "Ann,Bob\n510,380\n520,505\n300,515\nTotal,1330,1400\nWins,1,2"
    assert parse_sheet(text, holds="games").choices.open[0].quoted == ["Row 6: Wins, 1, 2"]


def test_a_zero_among_whole_games_may_be_someone_who_was_away():
    endings = every_ending("Ann,Bob,Cy\n510,380,0\n320,505,210", holds="games")
    assert [each.old_scores["Cy"].games for each in endings] == [2, 1]
