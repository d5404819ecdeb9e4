"""A sheet's own date is used, and one that could be two days is not guessed at."""

import pytest

from tests.exchange.sheet.sheets import read

HANDS = "Ann,Bob\n60,40\n35,-20\n"


def in_a_column(first, second):
    return f'Date,Ann,Bob\n"{first}",60,40\n"{second}",35,-20'


@pytest.mark.parametrize(
    "written",
    [
        *("2019-12-25", "2019/12/25", "25/12/2019", "12/25/2019", "12/25/19", "25.12.2019"),
        *("25-12-2019", "25 Dec 2019", "25-Dec-19", "25th December 2019", "December 25, 2019"),
        *("Wed 25 Dec 2019", "2019-12-25 20:15", "2019-12-25T20:15:00", "12/25/2019 8:15 PM"),
    ],
)
def test_a_date_is_found_in_a_column_a_title_or_a_last_line(written):
    for sheet in (
        in_a_column(written, written),
        f'"Rummy night, {written}"\n{HANDS}',
        f'Date:,"{written}"\n{HANDS}',
        f'{HANDS}"Played {written}"',
    ):
        game = read(sheet)
        assert (game.undated, str(game.started.date())) == (False, "2019-12-25"), sheet


@pytest.mark.parametrize(
    ("sheet", "day"),
    [
        (in_a_column("12/3/19", "13/3/19"), "2019-03-13"),
        ("Date: 2019-03-04,Ann,Bob\nOne,60,40\nTwo,35,-20", "2019-03-04"),
        (in_a_column("3/3/2019", ""), "2019-03-03"),
        ("Our club since 1 May 2004\n" + in_a_column("2019-03-04", "2019-03-04"), "2019-03-04"),
        (f"Rummy 25 Dec 2019\n{HANDS}Rematch,2020-01-04", "2019-12-25"),
        (f"{HANDS}2019-12-25", "2019-12-25"),
        (f"Date played,25 Dec 2019\nDate entered,3 Jan 2020\n{HANDS}", "2019-12-25"),
        (f"Date,25 Dec 2019\nClub dinner,8 Jan 2020\n{HANDS}", "2019-12-25"),
        (f"Rummy 25 Dec 1998\n{HANDS}Date entered,3 Jan 2024", "1998-12-25"),
        (f"Date: 30 Dec 2019 - 2 Jan 2020\n{HANDS}", "2020-01-02"),
        (f"Started,30 Dec 2019\n{HANDS}Finished,2 Jan 2020\nWinner: Ann", "2020-01-02"),
        (in_a_column("2019-12-31 22:50", "2020-01-01 00:20"), "2019-12-31"),
        (in_a_column("12/31/2019 11:50 PM", "1/1/2020 12:20 AM"), "2019-12-31"),
        (in_a_column("2019-12-31 00:00:00", "2019-12-31 00:00:00"), "2019-12-31"),
        (in_a_column("12/31/2019 12:00:00 AM", "12/31/2019 03:15 PM"), "2019-12-31"),
        ("Rummy 25 Dec 2019\nAnn Bob\n60 40\n35 -20", "2019-12-25"),
        (",1,2\nDate,2019-03-04,2019-03-05\nAnn,60,35\nBob,40,-20", "2019-03-05"),
    ],
)
def test_the_game_has_the_date_of_its_last_hand(sheet, day):
    game = read(sheet)
    assert (game.undated, str(game.started.date())) == (False, day)


@pytest.mark.parametrize(
    "sheet",
    [
        HANDS,
        "Christmas 2019\n" + HANDS,
        "Grandma’s 80th (b. 4 May 1941)\n" + HANDS,
        '"March 3, 2024 at 9:41 PM"\nChristmas 2019\n' + HANDS,
        "Rummy 25 Dec 2019\nClub dinner,18 Dec 2019\n" + HANDS,
        "Christmas 1998\nTranscribed 3 Jan 2024 from a notebook\n" + HANDS,
        HANDS + "Back here on 25 Dec 2019",
        "# Exported: 2024-05-01\n" + HANDS,
        "Last updated,2024-05-01\n" + HANDS,
        "Date: 3/4/2019\n" + HANDS,
        "Hand,Dealer,Ann,Bob\n1,Jan,60,40\n2,May,35,20",
        in_a_column("3/4/2019", "3/4/2019"),
        in_a_column("19-03-21", "19-03-21"),
        in_a_column("6 Mar", "6 Mar"),
        in_a_column("2019-02-30", "2019-02-30"),
        in_a_column("2019-03-04", "2021-03-04"),
    ],
)
def test_with_no_date_or_an_ambiguous_one_the_game_is_undated(sheet):
    assert read(sheet, holds="points").undated
