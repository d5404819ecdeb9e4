import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.exchange.sheet.writer import export_sheet
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Adjustment
from scorekeeper.rummy.game.standings import standings
from tests.exchange.sheet.sheets import every_ending, parse_sheet, read, result
from tests.helpers.games import CASES, game_of
from tests.helpers.junk import CELLS

SHEET = (CASES / "sheet.csv").read_text()
LINES = SHEET.splitlines()
NO_HAND_COLUMN = [line.partition(",")[2] for line in LINES]
RUNNING = (
    "Hand,Ann,Bob,Cy,Dee\n1,85,75,65,12\n2,172,135,138,-8\n3,268,237,130,27\n4,312,268,141,-24\n"
)
FORMS = {
    "clean": SHEET,
    "semicolons": SHEET.replace(",", ";"),
    "tabs": SHEET.replace(",", "\t"),
    "spaces after commas": SHEET.replace(",", ", "),
    "byte-order mark": SHEET.encode("utf-8-sig"),
    "utf-16": SHEET.replace(",", "\t").encode("utf-16"),
    "windows-1252": ("Rommé – Noël\n" + SHEET.replace("-", "–")).encode("cp1252"),
    "windows line ends": SHEET.replace("\n", "\r\n"),
    "old mac line ends": SHEET.replace("\n", "\r"),
    "title": "Rummy, Christmas\nYear,2024\n,,,,\n" + SHEET,
    "separator line": "sep=;\n" + SHEET.replace(",", ";"),
    "empty rows": SHEET.replace("\n", "\n,,,,\n\n"),
    "empty columns": "\n".join(f",{line},," for line in LINES),
    "unused numbered rows": SHEET.replace("Total", "5,,,,\n6\nTotal"),
    "no total row": "\n".join(LINES[:-1]),
    "no hand column": "\n".join(NO_HAND_COLUMN[:-1]),
    "no hand column, bare total": "\n".join(NO_HAND_COLUMN),
    "no hand column, named total": "\n".join([*NO_HAND_COLUMN[:-1], LINES[-1]]),
    "unnamed total": SHEET.replace("Total", ""),
    "hand column last": "\n".join(",".join(line.split(",", 1)[::-1]) for line in LINES),
    "blank corner": SHEET.replace("Hand", ""),
    "another language": SHEET.replace("Hand", "Manche").replace("Total", "Somme"),
    "hands in words": SHEET.replace("\n", "\nHand ", 4),
    "newest first": "\n".join([LINES[0], *LINES[4:0:-1], LINES[5]]),
    "notes": SHEET.replace("Dee", "Dee,Notes").replace("-20", "-20,what a hand"),
    "a last word": SHEET + "\nAnn is ahead!",
    "real minus": SHEET.replace("-", "−"),
    "brackets": SHEET.replace("-20", "(20)").replace("-8", "(8)").replace("-51", "(51)"),
    "decimals": SHEET.replace(",", ";").replace("85", "85,00").replace("-51", "-51.0"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_sample_sheet_as_people_save_it(form):
    game = read(FORMS[form])
    assert result(game) == {"Ann": 312, "Bob": 268, "Cy": 141, "Dee": -24}
    assert game == read(SHEET)


@pytest.mark.parametrize("sheet", [RUNNING, RUNNING + LINES[-1]])
def test_running_totals(sheet):
    assert read(sheet, holds="running") == read(SHEET)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_accents_survive(encoding):
    assert "Zoë" in result(read(SHEET.replace("Ann", "Zoë").encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-16-le"])
def test_utf_16_with_no_mark_is_read_with_or_without_being_named(encoding):
    assert read(SHEET.encode(encoding)) == read(SHEET)
    assert parse_sheet(SHEET.encode(encoding), encoding=encoding).game == read(SHEET)


def test_an_accent_at_the_end_of_a_long_file_decides_its_encoding():
    padded = "\n" * 300_000 + SHEET.replace("Ann", "Peña")
    assert "Peña" in result(read(padded.encode("cp1252")))


@pytest.mark.parametrize(
    ("sheet", "sentence"),
    [
        (
            SHEET.replace("268", "270"),
            "Row 6 gives Bob a total of 270, but the hands add up to 268",
        ),
        (RUNNING, "What does each row show"),
        ("\n".join(NO_HAND_COLUMN).replace("268", "270"), "Row 6 could be a hand, or a total row"),
        ("Ann,Bob\n85,40\n150,25", "What does each row show"),
        ("Ann,Bob\n60,95\n35,170\n140,155", "What does each row show"),
        ("Ann,Bob\n10,20\n10,20", "Row 3 could be a hand, or a total row"),
        ("Manche,Ann,Bob\n1,10,20", "could be a player, or the column of hand numbers"),
        (SHEET.replace("60", ""), "Row 3 has no score for Bob"),
        (SHEET.replace("60", "6O"), "Row 3, under Bob: “6O” is not a whole number"),
        (SHEET.replace("85,75,65,12", "a,b,c,d"), "Row 2, under Ann"),
        (
            "\n".join([*LINES[:3], "So far,172,135,138,-8", *LINES[3:5]]),
            "Row 4 could be a hand, or",
        ),
        ("Ann,Bob\n10,20\n30,40\n40,60\n5,5", "Row 4 could be a hand, or a subtotal"),
        ("Ann,Bob\n45*,20*\n10,20\n30,5", "names could be in row 1 or row 2"),
        ("Ann,Bob,Dealer\n10,20,1\n30,5,2", "“Dealer” heads a column of numbers"),
        ("Rnd,Ann,Bob\n1,10,20\n2,5,5\n4,7,7", "could be a player, or the column of hand"),
        ("Ann,Bob\n10,20\nAnn,Bob\n30,5", "Row 3 has the names again"),
        ("Ann,Bob\n10,20\n4O,", "Row 3, under Ann"),
        ("Hand,Ann,1,2\nHand,Ann,1,2", "No scores were found"),
        (SHEET.replace("60", "1.234"), "Row 3, under Bob"),
        (SHEET.replace("-20", "-20,7"), "Row 3 has “7” in a column with no name"),
        (SHEET.replace("Bob", "ann"), "Row 1: There is already a player called Ann"),
        (SHEET.replace("3,96", "2,96"), "Row 4 has hand 2 after hand 2"),
        (SHEET + "5,1,1,1,1", "Row 7 has scores below the total row.* or take it out"),
        ("Ann,Bob\n510,0\n5,6\n", "Ann had won before row 3"),
        ("Ann,Bob\n" + "0,-1\n" * 501, "500 hands"),
        ("\n".join(LINES[1:]), "names across the top"),
        (b"PK\x03\x04...", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_cannot_be_trusted_is_refused_with_its_row_and_cause(sheet, sentence):
    with pytest.raises(InputError, match=sentence):
        read(sheet)


def test_no_name_becomes_a_formula_and_the_sheet_reads_back():
    game = game_of([[10, 20, -5, 1]])
    names = ["=1+1", "@Zoë", '-"Cy",;', "42"]
    seats = tuple(seat._replace(name=name) for seat, name in zip(game.seats, names, strict=True))
    game = replace(game, seats=seats, adjustments=(Adjustment(1, 2, 1, -5, "=x"),))
    exported = export_sheet(game)
    assert exported.decode("utf-8-sig").splitlines() == [
        '"Hand","\'=1+1","\'@Zoë","\'-""Cy"",;","42"',
        "1,10,20,-5,1",
        '"Adjustment: =x","-",-5,"-","-"',
        '"Total",10,15,-5,1',
        '"Target: 500","","","",""',
        '"Finish: highest","","","",""',
        '"Date: 2026-01-01 00:00 UTC","","","",""',
    ]
    assert read(exported) == game


@given(st.binary() | st.lists(st.lists(st.sampled_from(CELLS), max_size=5)), st.booleans())
def test_any_file_is_refused_or_makes_a_game(rows, running):
    data = (
        rows
        if isinstance(rows, bytes)
        else "Hand,Ann,Bob\n" * running + "\n".join(map(",".join, rows))
    )
    with contextlib.suppress(InputError):
        assert len(result(read(data, holds="running" if running else ""))) >= 2


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,Bob/60,120/60,140/205,170/320,150",
        "Date,Ann,Bob/2019-03-04,310,240/2019-09-11,220,315",
        "Date,Ann,Bob/2019-03-04,210,140/2019-05-11,180,220/2019-08-01,235,170",
        "Hand,,Ann,Bob/1,Melded,120,45/,In hand,0,30/2,Melded,95,125/,In hand,10,0",
        "Ann,Bob,Cy/85,40,20/120,-15,60/60,95,5/1,2,3",
        "Ann,Bob/110,55/25,80/145,125",
        "Hand,Ann,Bob/1,85,40/2,20,-65/525-310",
        "Dealer,Ann,Bob/Ann,85,40/Bob,20,-65/130 -60",
        "Rummy 525-310/Ann,Bob/85,40/20,-65",
        "Hand,Ann,Bob,Gin/1,85,60,0/2,20,45,50/3,-20,130,0/4,140,75,50/Total,225,310,100",
        "Hand,Ann,Bob/1 of 2,85,60/2 of 2,20,-45/Total,105,15",
        "Hand,Ann,Bob/Total,205,15/1,85,60/2,20,-45/Total,105,15",
        "Aunt Sue  Uncle Bob/85 85  60 60/120 205  45 105/-15 190  110 215",
        "Hand,Ann,Bob,Rummy (+25)/1,85,60,Ann/2,20,-45,Bob",
        "Ann,Bob/75,20/135,105/180,175/65,145/245,320",
        "Hand,Ann,Bob/1,85,60/2,20,-45/Total,,,205,15",
        "Hand,Ann,Bob/1,85,60/2,20,-45/Total,,,205",
        "Hand,Ann,,Bob,/1,85,up,60,up/2,20,up,-45,down",
        "Ann,Bob/85,20/10,90/30,-10/21:30",
        "Ann;Bob/85;20/10;90/45,5",
        "Hand,Ann,Bob/1,85,60/2,20,-45/Penalty,-50",
        "Hand,Ann,Bob/1,85,60/2,20,-45/Adjustment - 50,0",
        "Rummy since 1998/Ann,Bob/142,138",
        "Dealer,Ann,Bob/Series,12,9/Ann,85,40/Bob,20,-65/Ann,-15,90",
        "Date,Ann,Bob/Season,12,9/25 Dec 2021,85,40/25 Dec 2021,20,-65",
        "Hand,Ann,Bob/One,85,40/Two,20,-65/Again,50,30/Three,-15,90",
        "Ann,Bob/85,40/205,105/120,195/215,175/Ann is ahead",
        "Score at the end of each hand/Ann,Bob/85,40/205,105/120,195/215,175",
        "Ann,Bob,Lead/85,40,45/205,105,100/120,195,75/215,175,40",
        "Date,Ann,Bob,Winner/25 Dec 2019,480,425,Ann",
        "Place,Name,R1,R2,R3,R4,Total/1,Ann,80,125,145,160,510/2,Bob,125,110,190,100,525",
        "Total after round,Ann,Bob/1,100,185/2,225,205/3,315,170",
        "Score after each hand/Ann,Bob/80,25/95,135/20,150/110,205",
        "Totals so far,1,2,3,4/Ann,80,95,20,110/Bob,25,135,150,205",
        "Ann vs Bob/Hand,Player 1,Player 2/1,180,125/2,125,110/3,210,90",
        "Date,Ann,Bob/5-Jan,210,125/12-Feb,180,235/19-Mar,220,140",
        "Ann,Bob/110,75/160,-5/335,-65/Ann wins",
        "Hand,Ann,Bob/1,80,25/2,105,135/3,105,135/4,105,135/5,105,135",
        "3 round game/Ann,Bob/60,40/35,-20/80,55",
        "Ann,Bob/60,40/35,-20/80,55/Finished 25 Dec 2019",
        "Ann,Bob/115,110/255,320/255,320",
        "Ann,Bob,Cy,Dee/480,300,260,390/225,170,-5,150",
        "Ann,Bob/80,25/45,60/135,95/145,90/120,70",
        "Ann,Bob/-15,100/-15,100/130,80/95,70/110,135/205,50",
        "Ann,Bob/110,55/25,80/135,35/90,-20/130,45/160,10",
        "Rummy 1000/Ann,Bob/85,40/120,-15/60,95/150,110/95,30",
        "Winning score,300/Ann,Bob/85,40/120,-15/100,95",
        "Ann,Bob,Cy/20,-35,-25/20,-35,-25/55,225,80/75,190,55/130,-5,70/205,185,125",
        "Ann,Bob/185,40/120,-15/60,95/130,110/30-10-10,25-10-10",
        "Ann,Bob/185,40/120,-15/60,95/130,110/out 100,down 35",
        "Game,Ann,Bob/Game 1,210,140/Game 2,180,205/Game 3,215,90",
        "Hand,Ann,Bob,Rest/1,85,40,15/2,120,-15,35/Total,205,25,",
        "Ann,Bob,Mins/140,85,20/30,130,8/35,160,12/10,135,14",
        "Winner: Bob (went out)/Ann,Bob/180,125/125,210/215,175",
        "Ann,Bob/180,125/125,210/215,175/Bob wins (went out)",
        "Ann,Bob/180,125/125,210/215,175/Ann -50 for misdeal",
        "Ann,Bob/80,25/125,-10/105,90/We played to 300",
        "Ann,Bob/120,60/95,140/40,70/Bob needs 230 to win",
        "Ann,Bob,Notes/120,60,/95,140,Ann -50 misdeal/150,85,/30,110,/115,95,",
        "Ann,Bob/180,125/125,210/215,175/Take 50 off Ann for looking at Bob's cards",
        "Teams: Ann & Cy v Bob & Dee/Ann,Bob,Cy,Dee/100,50,60,70/80,90,120,30/70,-60,90,55",
        "Bob starts with 50/Ann,Bob/180,125/125,210/215,175",
        "Ann,Bob/180,125/125,210/215,175/Ann -50 for misdeal so Bob wins",
        "Ann,Bob,Notes/180,125,/125,210,misdeal -50/215,175,",
        "Ann,Bob/145,75/170,210/285,235",
        "Ann,Bob/60,45/35,20/80,20/90,55/285,140",
        "Ann,Bob/60,45/35,70/95,135/80,-20/175,115/40,85/215,200",
        "Hand,Ann,Bob/1,120,45/2,95,130/3,160,-20/4,140,85/Owes,-,275",
        "Hand,Ann,Bob/Melded,120,45/In hand,0,30/Melded,95,130/In hand,25,0",
    ],
)
def test_rows_that_may_not_be_hands_are_never_just_added_up(rows):
    assert not parse_sheet(rows.replace("/", "\n")).is_settled


@pytest.mark.parametrize("title", ['"Target: 1,000"', "Playing to 1,000", "Target: 1.000"])
def test_a_target_may_have_a_thousands_mark(title):
    assert read(f"{title}\nAnn,Bob\n85,40\n120,-15\n", holds="points").rules.target == 1000


def test_a_whole_game_that_stops_short_is_asked_about():
    text = "Game,Ann,Bob\n1,510,340\n2,380,520\n3,535,470\n4,120,200\n"
    [question] = parse_sheet(text, holds="games").choices.open
    left_out = parse_sheet(text, holds="games", **{question.name: "out"})
    assert [tally.wins for tally in left_out.old_scores.values()] == [2, 1]


def test_a_winner_column_decides_whole_games():
    text = "Ann,Bob,Won by\n510,540,A\n380,520,Bob\n535,470,\n"
    assert [each.wins for each in parse_sheet(text, holds="games").old_scores.values()] == [2, 1]


@pytest.mark.parametrize("said", ["Mum", "Ann beat Bob", "Ann (Bob resigned)"])
def test_a_winner_cell_that_names_no_one_side_is_asked_about_once(said):
    text = f"Ann,Bob,Winner\n510,540,{said}\n380,520,Bob\n535,470,{said}\n"
    endings = [each.old_scores.values() for each in every_ending(text, holds="games")]
    assert [[tally.wins for tally in each] for each in endings] == [[2, 1], [0, 3], [1, 2], [0, 1]]


def test_teams_above_the_names_are_asked_about_and_can_be_pairs():
    text = ",Us,Them,Us,Them\nHand,Ann,Bob,Cy,Dee\n1,85,40,60,20\n2,120,-15,70,30\n3,60,95,120,10"
    assert pairings(text) == [[1, 1, 2, 2], [1, 2, 1, 2], [1, 2, 2, 1], [None] * 4]


def pairings(text):
    return [
        [seat.pair for seat in each.game.seats]
        for each in every_ending(text, "pairs", holds="points")
    ]


@pytest.mark.parametrize(
    "said",
    [
        "ann & cy v bob & dee",
        "Cy and Ann were partners",
        "Winners: Ann & Cy",
        "We played in pairs",
        "Us,Them,Us,Them",
    ],
)
def test_partners_are_asked_about_wherever_the_sheet_speaks_of_them(said):
    scores = "Ann,Bob,Cy,Dee\n185,40,160,20\n120,-15,70,30"
    for text in (f"{said}\n{scores}", f"{scores}\n{said}"):
        assert [1, 2, 1, 2] in pairings(text)
        assert [None] * 4 in pairings(text)


@pytest.mark.parametrize("column", [["", "", ""], [",Winner", ",Ann & Cy", ",Dee"]])
def test_both_partners_win_a_whole_game(column):
    rows = ["Ann,Bob,Cy,Dee", "260,300,255,100", "280,250,100,270"]
    text = "Ann & Cy v Bob & Dee\n" + "\n".join(map(str.__add__, rows, column))
    in_pairs = every_ending(text, "pairs", holds="games")[1]
    assert [each.wins for each in in_pairs.old_scores.values()] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "rows",
    [
        "Hand,Ann,Bob,Notes/1,85,120,/2,40,30,misdeal - does not count/3,20,-15,",
        "Ann,Bob,Notes/85,120,/40,30,doesn’t count/20,-15,",
        "Hand,Ann,Bob/1,85,120/2,40,30/3,20,-15/Hand 2 was void",
        "Hand,Ann,Bob/1,85,120/2,20,-15/3,40,30/That one was only for practice",
    ],
)
def test_a_hand_that_a_note_may_cancel_is_asked_about(rows):
    endings = every_ending(rows.replace("/", "\n"), "scores", holds="points")
    assert [result(each.game)["Ann"] for each in endings] == [145, 105]


def test_a_penalty_among_running_totals_is_asked_about():
    text = "Hand,Ann,Bob\n1,80,25\n2,205,135\nPenalty,-,-25\n3,350,225"
    [question] = parse_sheet(text, holds="running").choices.open
    game = read(text, holds="running", **{question.name: "points"})
    assert (game.adjustments[0].points, result(game)) == (-25, {"Ann": 350, "Bob": 225})


def test_a_remark_about_winning_ends_a_game_only_if_the_user_says_so():
    text = "Ann,Bob\n120,60\n95,140\n40,70\nBob won the last hand"
    endings = every_ending(text, "winner", holds="points")
    assert [each.game.ended_early for each in endings] == [False, True]


@pytest.mark.parametrize(
    "said",
    [
        "\nBob wins (went out)",
        "\nWinner,Bob",
        "\nWinner,,X",
        "\nBob wins! Ann second",
        "\nBob beat Ann",
        ",Bob wins",
        "\nPlace,2nd,1st",
        "\n,L,W",
        "\n,,🏆",
        "\nAnn lost",
        "\nBob hat gewonnen",
        "\nTotal,520,510,Bob wins (went out)",
        "\nTotal,520,510\n,,WINNER",
        "\nTotal,520,510\nResult,Lost,Won",
        "\nTotal,520,510\nWinner,No,Yes",
    ],
)
def test_a_winner_with_the_lower_total_can_have_won_by_going_out(said):
    endings = every_ending(f"Hand,Ann,Bob\n1,180,125\n2,125,210\n3,215,175{said}", "winner")
    assert [standings(each.game).winners for each in endings] == [[1], [2]]


@pytest.mark.parametrize(
    "rows",
    [
        "Hand,Ann,Bob,Winner/1,180,125,/2,125,210,/3,215,175,/Total,520,510,Bob",
        "Name,1,2,3,Total,Result/Ann,180,125,215,520,/Bob,125,210,175,510,Winner",
    ],
)
def test_a_column_may_name_the_winner_beside_the_totals(rows):
    endings = every_ending(rows.replace("/", "\n"), "winner")
    assert [standings(each.game).winners for each in endings] == [[1], [2]]


@pytest.mark.parametrize(
    "sheet",
    [
        "Rummy,,Target:,300/Hand,Ann,Bob/{}",
        "Date:,12 May 2019,Playing to:,300/Hand,Ann,Bob/{}",
        "Date,Target/12 May 2019,300/Hand,Ann,Bob/{}",
        "Hand,Ann,Bob/{}/Total,315,285,,Target,300",
    ],
)
def test_a_target_among_other_cells_is_asked_about(sheet):
    endings = every_ending(sheet.format("1,120,85/2,95,140/3,100,60").replace("/", "\n"), "y")
    outcomes = [(each.game.rules.target, standings(each.game).winners) for each in endings]
    assert outcomes == [(300, [1]), (500, [])]


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,Bob,Cy,Dee,Us,Them/160,40,60,45,220,85/50,70,45,75,95,145/100,30,90,20,190,50",
        "Us,Ann,Cy,Them,Bob,Dee/220,160,60,85,40,45/315,50,45,230,70,75/505,100,90,280,30,20",
    ],
)
def test_the_columns_of_teams_are_asked_about_and_show_who_were_partners(rows):
    text = rows.replace("/", "\n")
    asked = {choice.label: choice.name for choice in parse_sheet(text).choices.open}
    [in_pairs, _] = every_ending(text, **{asked["Us"]: "out", asked["Them"]: "out"})
    game = in_pairs.game
    assert [game.seat[seat].name for seat in standings(game).winners] == ["Ann", "Cy"]


def test_places_under_a_game_that_stops_short_are_asked_about():
    endings = every_ending(
        "Hand,Ann,Bob\n1,180,125\n2,45,210\nTotal,225,335\nPlace,2nd,1st", "winner"
    )
    assert [standings(each.game).winners for each in endings] == [[], [2]]


@pytest.mark.parametrize(
    "rows",
    [
        "Hand,Ann,Bob/1,120,85,,Winner: Bob/2,95,140/3,60,75",
        "Hand,Ann,Bob,,Winner/1,120,85,,Bob/2,95,140,,/3,60,75,,",
        "Winner,Date/Bob,5 Jan 2020/Hand,Ann,Bob/1,120,85/2,95,140/3,60,75",
        "Hand,Ann,Bob/1,120,85/2,95,140/3,60,75/Winner/Bob",
        "Hand,Ann,Me/1,120,85/2,95,140/3,60,75/I won!",
        "We play 3 rounds/Hand,Ann,Bob/1,120,85/2,95,140/3,60,75",
        "Playing to three hundred/Hand,Ann,Bob/1,120,85/2,95,140/3,60,75",
        "Hand,Ann,Bob/1,185,220,,Winner:,Bob/2,240,195/3,120,95",
        "Hand,Ann,Bob,Notes/1,185,220,Ann dealt/2,240,195,/3,120,95,Bob was out first",
    ],
)
def test_words_about_the_ending_are_asked_about_wherever_they_stand(rows):
    endings = every_ending(rows.replace("/", "\n"), holds="points")
    assert len(endings) > 1 and [2] in [standings(each.game).winners for each in endings]


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,,Bob,/510,W,300,/505,W,520,/130,,510,W",
        "Ann,W-L,Bob,W-L/510,W,300,L/520,W,540,L/130,L,505,W",
        "Ann,Bob,Notes/510,200,Bob dealt/520,520,Ann won the cut/130,505,",
        "Ann,Bob,Notes/310,200,/300,80,/120,140,not finished/130,305,",
        "Ann,Bob,Winner/310,200,Ann/300,80,Ann/120,140,-/130,305,Bob",
    ],
)
def test_a_note_beside_a_whole_game_may_say_who_won_or_that_nobody_did(rows):
    endings = every_ending(rows.replace("/", "\n"), holds="games")
    tallies = [[(t.wins, t.games) for t in each.old_scores.values()] for each in endings]
    assert [(2, 3), (1, 3)] in tallies


def test_a_footnote_under_whole_games_is_asked_about():
    text = "Ann,Bob\n510,320\n410,505\n525,510\nBob won the last one by going out"
    [question] = parse_sheet(text, holds="games").choices.open
    assert "Bob won the last one" in question.quoted[0]


def test_partners_may_share_one_column_of_scores():
    endings = every_ending("Hand,Ann,Cy,Bob,Dee\n1,280,,25,\n2,30,,110,\n3,200,,90,")
    games = [(result(each.game), standings(each.game).winners) for each in endings if each.game]
    assert ({"Ann": 510, "Cy": 510, "Bob": 225, "Dee": 225}, [1, 2]) in games


def test_a_penalty_with_no_minus_can_be_added_taken_away_or_left_out():
    endings = every_ending("Hand,Ann,Bob\n1,85,120\n2,20,-15\nPenalty,50,-", holds="points")
    assert [result(each.game)["Ann"] for each in endings] == [155, 55, 105]


def test_a_column_of_names_beside_whole_games_may_say_who_won():
    endings = every_ending("Ann,Bob,Champion\n510,520,Ann\n300,505,Bob", holds="games")
    assert [each.old_scores["Ann"].wins for each in endings] == [0, 1]


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Hand,Ann,Bob/1,85,120/Penalty,50,0/2,20,-15", [55, 105]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Penalties,50,25/Total,55,80", [55, 80]),
        ("Hand,Ann,Bob/1,120,75/2,275,115/3,420,165/Total,535,260", [535, 260]),
        ("Hand,Ann,Bob,Ann penalty,Bob penalty/1,85,120,,/2,20,-15,50,", [55, 105]),
        ("Hand,Ann,Bonus,Bob,Bonus/1,85,,120,25/2,20,25,-15,", [130, 130]),
        ("Hand,Ann,Adjustment,Bob/1,85,0,120/2,20,-50,-15", [55, 105]),
        ("Hand,Ann,Penalty or bonus,Bob/1,85,-50,120/2,20,+25,-15", [80, 105]),
        ("Hand,Ann,Bob/1,85,120/Deductions,50,/2,20,-15", [55, 105]),
        ("Hand,Ann,Penalty,Bob,Penalty/1,85,,120,/2,20,50,-15,", [55, 105]),
        ("Hand,Ann,Strafe,Bob/1,85,,120/2,20,50,-15/3,5,,70", [60, 175]),
        ("Hand,Ann,Penalty,Bob/1,85,5,120/2,20,,-15/,,50,", [50, 105]),
        ("Hand,Ann,Penalty,Bob/1,85,,120/2,245,50,215/3,225,,355", [225, 355]),
        ("Hand,Ann,Bob,Bonus,Out/1,85,120,25,Bob/2,20,-15,10,Ann", [115, 130]),
        ("Hand,Ann,Bob/1,85,120/Renege,50,/2,20,-15/Kitty,,30", [55, 135]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Final,60,45", [165, 150]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Total,55,105", [55, 105]),
        ("Hand,Ann,Bob (+50)/1,85,120/2,20,-15", [105, 155]),
        ("Bob starts with 100/Hand,Ann,Bob/1,85,120/2,20,-15", [105, 205]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Ann docked 5", [100, 105]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Ann -50 and Bob +25", [55, 130]),
        ("Hand,Ann,Bob,Notes/1,85,120,she lost 20/2,20,-15,", [85, 105]),
        (",1,2/Ann,85,20/Bob,120,-15/Bob gets 25 more", [105, 130]),
        ("Hand,Ann,Bob/1,85,40/2,205,105/3,395,250/4,525,310/Total,1210,705", [525, 310]),
        ("Ann,Bob/85,40/120,65/-15,90/190,195/95,-20/110,75/30,60/235,115/90,20", [515, 330]),
        ("Round Ann Bob/1 85 120/Penalty     -50/2 20 -15", [105, 55]),
        ("Hand,Ann,Bob/1,85,120/Bob penalty,-50/2,20,-15", [105, 55]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Going out bonus,25,", [105, 105]),
        ("Hand,Ann,Bob/1,85,60/2,120,45/3,-20,130/4,40,75/5,235,310", [225, 310]),
        ("Ann, Bob/- 85, 60/- 20, 45/- 10, 5/115, 110", [115, 110]),
        (
            "Hand,Ann,Total,Bob,Total/1,85,85,60,60/2,120,205,45,105/3,-15,190,110,215/4,90,280,85,340",
            [280, 340],
        ),
        ("Hand,Ann,Total,Bob,Total/1,85,85,60,160/2,120,205,45,205/3,-15,190,110,315", [190, 315]),
        ("Hand,Ann,Bob,Leader/1,85,60,Ann/2,20,105,Bob/3,140,120,Ann", [140, 120]),
        ("Ann,Bob/85,60/5,40/410,400", [90, 100]),
        ("Hand,Ann,Bob/1,85,120/2,20,-15/Bob,-50,", [105, 55]),
        ("Ann,Bob/415,380/290,395/170,250/60,230/-15,190", [515, 310]),
        ("Ann,Bob/515,310/440,270/330,250/210,105/85,120", [515, 310]),
    ],
)
def test_some_answers_give_the_pencils_totals(rows, totals):
    endings = every_ending(rows.replace("/", "\n"))
    assert totals in [list(result(each.game).values()) for each in endings if each.game]


@pytest.mark.parametrize(
    "remark",
    [
        "Ann docked 5",
        "Bob loses fifty",
        "Dad says it was 25 more",
        "Ann’s last hand counts double",
        "Strafe 20",
        "x2",
        "double",
        "Ann misdeal penalty this round 50",
        "Ann left in hand 25",
        "Ann docked 105",
    ],
)
def test_a_figure_among_the_words_is_never_passed_over(remark):
    assert not parse_sheet(f"Hand,Ann,Bob\n1,85,120\n2,20,-15\n{remark}").is_settled
    assert not parse_sheet(f"Hand,Ann,Bob,Notes\n1,85,120,{remark}\n2,20,-15,").is_settled


@pytest.mark.parametrize(
    "remark",
    ["Ann won 510-295", "Ann wins! Bob second", "Ann beat Bob"],
)
def test_figures_that_the_sheet_explains_need_no_question(remark):
    game = read(f"Ann,Bob\n80,25\n125,110\n145,90\n160,70\n{remark}")
    assert (result(game), game.undated) == ({"Ann": 510, "Bob": 295}, True)


@pytest.mark.parametrize(
    "remark", ["Rummy 500", "Finished at 10 pm", "Week 12", "Nana’s 80th", "See you 4 May"]
)
def test_a_number_in_a_title_is_no_score_and_no_date(remark):
    scores = "Ann,Bob\n80,25\n125,110\n145,90\n160,70"
    [below] = every_ending(f"{scores}\n{remark}", "y")
    for game in (read(f"{remark}\n{scores}"), below.game):
        assert (result(game), game.undated) == ({"Ann": 510, "Bob": 295}, True)


def test_a_player_named_like_a_month_makes_no_date_of_a_penalty():
    assert not parse_sheet("Hand,Jan,Bob\n1,85,120\n2,20,-15\nJan 25 penalty").is_settled


@pytest.mark.parametrize(("holds", "totals"), [("newest", [120, 100]), ("needed", [470, 460])])
def test_a_program_can_say_what_the_rows_hold_whatever_they_look_like(holds, totals):
    assert list(result(read("Ann,Bob\n120,100\n80,70\n30,40", holds=holds)).values()) == totals


def test_a_bonus_that_reaches_the_target_wins_the_game():
    endings = every_ending(
        "Hand,Ann,Bob\n1,285,120\n2,200,-15\nAnn gets 25 for going out", "scores"
    )
    [game] = [each.game for each in endings if result(each.game)["Ann"] == 510]
    assert standings(game).winners == [1]


def test_a_bonus_row_that_reaches_the_target_may_have_ended_the_game():
    text = "Hand,Ann,Bob\n1,180,125\n2,125,110\n3,145,220\nBonus,100,0\nTotal,550,455"
    assert [standings(each.game).winners for each in every_ending(text)] == [[1], []]


def test_a_penalty_that_cannot_be_counted_is_refused():
    text = "Hand,Ann,Penalty,Bob\n1,85,5,120\n2,20,,-15\n3,20,50 misdeal,10"
    asked = parse_sheet(text).choices.open[0]
    assert "Row 4" in str(parse_sheet(text, **{asked.name: "extra"}).error)


def test_a_target_in_the_title_is_used():
    game = read("Rummy to 250\nAnn,Bob\n55,-15\n150,125\n185,95\n325,190\n")
    assert (result(game), game.rules.target) == ({"Ann": 325, "Bob": 190}, 250)


@pytest.mark.parametrize(
    "title",
    [
        "Sat 4 May, 10 pm",
        "Game 2 - March 2019",
        "Marathon 12 2019",
        "Dec 24-25, 2019",
        "Rematch on 19 Aug 2019",
        "Week 12 March 2019",
    ],
)
def test_no_date_is_made_of_a_title_that_has_none(title):
    assert read(f"{title}\nHand\tAnn\tBob\n1\t85\t75\n2\t20\t-15\n").undated


@pytest.mark.parametrize("pairs", ["Ann & Cy,Bob & Dee", "Ann/Cy,Bob and Dee"])
def test_a_column_may_be_a_pairs(pairs):
    text = f"Hand,{pairs}\n1,180,125\n2,125,110\nMisdeal,-5,-\n3,210,90\nTotal,510,325"
    partners, teams = (each.game for each in every_ending(text))
    assert result(partners) == {"Ann": 510, "Bob": 325, "Cy": 510, "Dee": 325}
    assert standings(partners).winners == [1, 3]
    assert list(result(teams)) == pairs.split(",")
    assert result(read(export_sheet(partners))) == result(partners)


def test_both_who_share_a_column_of_whole_games_get_its_wins_and_points():
    text = "Game,Ann & Cy,Bob & Dee\n1,510,225\n2,180,505\n3,520,400"
    tallies = every_ending(text, holds="games")[0].old_scores
    assert {name: (t.wins, t.games, t.points) for name, t in tallies.items()} == {
        **dict.fromkeys(["Ann", "Cy"], (2, 3, 1210)),
        **dict.fromkeys(["Bob", "Dee"], (1, 3, 1130)),
    }


def test_a_whole_game_with_a_winner_and_no_totals_is_asked_about():
    text = "Game,Ann,Bob,Winner\n1,510,225,Ann\n2,,,Bob\n3,520,400,Ann"
    assert "Row 3 has “2, Bob”" in parse_sheet(text, holds="games").choices.open[0].question


def test_no_game_is_made_up_to_fit_a_total():
    endings = every_ending("Ann,Bob\n515,460\n300,530\nTotal,5320,5400", holds="games")
    assert [[tally.games for tally in each.old_scores.values()] for each in endings] == [[2, 2]]


@pytest.mark.parametrize(
    ("ending", "totals"),
    [
        ("Total,,300,,235", [300, 235]),
        ("4,,300,,235", [300, 235]),
        ("4,110,300,20,215\nFinal,,250,,215", [250, 215]),
        ("4,110,300,20,215\nPenalty,,250,,", [250, 215]),
        ("4,110,300,20,205\n5,5,,10,", [305, 215]),
        ("4,110,300,20,205\nTotal,300,,215,", [300, 205]),
    ],
)
def test_the_last_running_totals_are_checked_wherever_they_stand(ending, totals):
    hands = "1,85,85,60,60\n2,120,205,45,105\n3,-15,190,90,195"
    text = f"Hand,Ann,Total,Bob,Total\n{hands}\n{ending}"
    columns = [each.name for each in parse_sheet(text).choices.made if each.label == "Total"]
    endings = every_ending(text, **dict.fromkeys(columns, "out"))
    outcomes = [list(result(each.game).values()) for each in endings if each.game]
    assert totals in outcomes[1:] and totals != outcomes[0]
