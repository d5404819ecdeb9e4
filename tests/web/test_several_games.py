"""A club plays several games at one table, and no phone is dragged out of its own."""

import pytest

from tests.helpers.phones import Game, Phone, page, words


def start_at(table, phone, *names):
    players = {f"players-{at}": name for at, name in enumerate(names)}
    game = phone.at(phone.post(table + "/new", **players))
    game.get()
    return game


def goes_to(game):
    """Where an open scoreboard is told to be, and where the table's link leads."""
    followed = game.get("/live?follow").json["next"]
    assert game.phone.get(game.table).location == followed
    return int(followed.split("/")[-1])


@pytest.fixture
def club(game):
    game.get()
    return game, start_at(game.table, Phone(game.phone.app), "Cy", "Dee")


def test_each_phone_stays_in_its_game_and_a_new_one_gets_the_newest(club):
    first, second = club
    assert (goes_to(first), goes_to(second)) == (1, 2)
    assert first.on_another_phone().phone.get(first.table).location == second.path
    record_book = page(first.phone.get(first.table + "/history"))
    assert record_book.select_one(".sections a")["href"] == first.path
    assert "unfinished" not in words(first.get())


def test_the_table_lists_the_games_in_play_and_each_counts(club):
    first, second = club
    listed = words(first.get("/table"), ".menu:first-child a")
    assert listed == "Ann and BobGame 1 · hand 1 Cy and DeeGame 2 · hand 1"
    first.play([500, 0])
    second.play([0, 500])
    people = first.phone.get(first.table + "/standings.json").json["people"]
    assert {person["name"] for person in people if person["wins"]} == {"Ann", "Dee"}


def test_a_game_that_ends_shows_its_win_and_offers_its_own_rematch(club):
    first, second = club
    first.play([500, 0])
    assert goes_to(first) == 1
    first.phone.form(first.path, "form[action$=rematch]").send()
    assert (goes_to(first), goes_to(second)) == (3, 2)


def test_a_phone_goes_on_when_one_of_its_players_sits_down_in_a_newer_game(club):
    first, second = club
    start_at(first.table, Phone(first.phone.app), "Bob", "Eve")
    assert (goes_to(first), goes_to(second)) == (3, 2)


def test_someone_who_has_left_takes_only_their_own_phone_along(phone):
    game = phone.start(3).shared()
    cys = game.on_another_phone()
    cys.phone.post(game.table + "/phone", person=3)
    cys.get()
    game.do("/player", seat=3, move="leave")
    start_at(game.table, Phone(phone.app), "Cy", "Eve")
    assert (goes_to(game), goes_to(cys)) == (1, 2)


def test_after_its_game_is_over_a_phone_goes_on_to_whatever_starts_next(game):
    game.play([500, 0]).get()
    start_at(game.table, Phone(game.phone.app), "Cy", "Dee")
    assert goes_to(game) == 2


def test_looking_at_an_old_game_leaves_the_phone_in_its_own(club):
    first, second = club
    first.play([500, 0]).do("/rematch")
    Game(second.phone, first.path).get()
    assert goes_to(second) == 2


def test_a_resumed_game_takes_its_players_back(game):
    game.get()
    later = start_at(game.table, Phone(game.phone.app), "Ann", "Bob")
    game.do("/resume")
    assert (goes_to(game), goes_to(later)) == (1, 1)


def test_a_phone_whose_game_is_over_is_not_drawn_into_another_groups_rematch(club):
    first, second = club
    first.play([500, 0])
    second.play([0, 500]).do("/rematch")
    assert (goes_to(first), goes_to(second)) == (1, 3)


def test_the_new_game_form_shows_the_stake_that_it_carries_over(phone):
    game = phone.start(2, stake="0.05")
    [stake] = page(phone.get(game.table + "/new")).select("[name=stake]")
    assert (stake["value"], stake.find_parent("details")) == ("0.05", None)
