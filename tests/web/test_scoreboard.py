import re
from itertools import product
from pathlib import Path

import pytest

from scorekeeper.web.display.formatting import HUES
from tests.helpers.games import REFERENCE_HAND
from tests.helpers.phones import page, words

OUT, HOLDING = ("K K K", ""), ("5 5 5", "2")  # 30 and 13


def each(game, selector, path=""):
    return [" ".join(part.text.split()) for part in page(game.get(path)).select(selector)]


def test_a_hand_shows_its_story_each_change_and_the_leader(phone):
    game = phone.start(4).play([10, 60, 0, 0], REFERENCE_HAND)
    assert each(game, "h1") == ["Ann went out with 44, and Bob still leads by 37."]
    assert each(game, "[data-change]") == ["+44", "+31", "+11", "−51"]
    assert each(game, "[data-to-go]") == ["446 to go", "409 to go", "489 to go", "551 to go"]
    assert each(game, ".leads h2") == ["Bob"]


def test_the_story_follows_a_correction(game):
    game.play([40, 30]).enter(1, 2, net="50")
    assert each(game, "h1") == ["Bob scored 50 and took the lead."]


def test_nobody_leads_while_the_top_is_shared(game):
    assert each(game, ".leads") == each(game.play([20, 20]), ".leads") == []


def test_a_penalty_before_the_first_hand_crowns_nobody(game):
    game.do("/adjustments", seat_id=2, points=-50, note="Misdeal")
    assert each(game, ".leads") == []
    assert each(game.play([20, 20]), ".leads h2") == ["Ann"]


def test_within_reach_means_that_the_games_best_hand_would_do_it(game):
    game.play([150, 150], [150, 150], [50, 49])
    assert each(game, ".reach") == ["150 to go, within reach"]


def test_a_total_past_the_target_says_when_it_must_still_go_out(phone):
    game = phone.start(finish="must-go-out").play([490, 0], [HOLDING, OUT])
    assert each(game, "[data-to-go]") == ["must go out, within reach", "470 to go"]


def test_without_a_target_each_total_is_measured_from_the_lead(phone):
    game = phone.start(hands=3).play([40, 25])
    assert each(game, "[data-to-go]") == ["", "15 behind"]
    assert each(game, ".game-title") == ["Game 1 · hand 2 of 3"]


def test_in_polish_rummy_the_big_figure_is_the_score_so_far(phone):
    game = phone.start(preset="polish")
    game.do("/hands/1/edit", seat=1, melded="J Q K A", playing="y")
    assert each(game, "[data-total]") == ["45", "0"]
    assert each(game, "#spoken") == ["Ann 0, +45 so far. Bob 0"]


def test_games_won_show_once_somebody_has_won_one(phone, game):
    assert each(game, ".wins") == []
    assert each(game.play([500, 0]), ".places tbody td") == ["500", "1", "0", "0"]
    assert each(phone.at(game.post("/rematch")), ".wins") == ["1 win", "No wins yet"]


def test_the_win_shows_who_pays_whom(phone):
    game = phone.start(3, stake="0.01").play([488, 524, 335])
    assert each(game, ".winner :is(h1, .margin)") == ["Bob wins", "by 36 points"]
    assert each(game, ".settlement") == ["collects 2.25", "pays Bob 0.36", "pays Bob 1.89"]


def test_the_sheet_shows_the_bonus_for_the_lead(phone):
    game = phone.start(hands=1, lead_bonus=50).play([30, 20])
    assert words(game.get(), ".sheet tbody").startswith("Bonus for the lead +50 80")


def test_a_long_game_keeps_its_early_hands_on_the_sheets_own_page(game):
    for hand in range(1, 22):
        game.do(f"/hands/{hand}/totals", **{"seat-1-net": 1, "seat-2-net": 2})
    assert each(game, ".sheet tbody th") == [str(hand) for hand in range(21, 1, -1)]
    assert page(game.get()).find("a", string="All 21 hands")["href"] == game.path + "/sheet"
    first = page(game.get("/sheet")).select_one(".sheet td a")
    assert first["href"] == game.path + "/hands/1/edit?hand_id=1&seat_id=1"


def test_a_game_under_5_10_15_is_not_titled_like_a_date(phone):
    game = phone.start(preset="5-10-15")
    assert each(game, "title") == ["Game 1 · Scorekeeper"]
    assert "5/10/15" not in words(game.get(), "header") + words(
        game.get("/sheet"), "header, #result"
    )


def test_a_hand_shows_melds_with_subtotals_and_only_the_reasons_that_matter(phone):
    game = phone.start(4).play([0, 60, 0, 0], REFERENCE_HAND)
    assert each(game, ".part:first-of-type .subtotal", "/hands/2") == ["6", "30", "8"]
    assert each(game, ".part:first-of-type .reason", "/hands/2") == ["Ace, low in A-2-3: 1"]
    places = ["1st Bob 91", "2nd Ann 44", "3rd Cy 11", "4th Dee −51"]
    assert each(game, ".after li", "/hands/2") == places
    assert each(game, ".after small", "/hands/1") == ["1st", "2nd", "2nd", "2nd"]


def test_a_winner_with_fewer_points_is_first_after_the_last_hand(phone):
    game = phone.start(finish="went-out").play([499, 475], [HOLDING, OUT])
    assert each(game, ".after li", "/hands/2") == ["1st Bob 505", "2nd Ann 512"]


def test_a_hand_shows_the_kept_sum_a_doubled_four_and_the_bonus(phone):
    game = phone.start(four_of_a_kind="double", out_bonus=25).play([("9 9 9 9", ""), None])
    game.do("/hands/1/edit", seat=2, net="45+3x10-20")
    assert each(game, ".kept-sum", "/hands/1") == ["45 + 3 × 10 − 20"]
    assert each(game, ".subtotal", "/hands/1") == ["72"]
    assert "doubled in a set of four" in words(game.get("/hands/1"), ".reason")
    assert "Bonus for going out +25" in words(game.get("/hands/1"))


def test_deleting_is_a_step_beyond_the_table_menu(game):
    assert not page(game.get("/more")).select("form[action$=delete]")
    assert page(game.get("/more")).select(f"a[href='{game.path}/deleting']")
    actions = [form["action"] for form in page(game.get("/deleting")).select(".confirm form")]
    assert actions == [game.path + "/delete", game.table + "/delete"]


def test_the_page_to_try_again_shows_what_was_typed_in_a_players_words(game):
    typed = {"seat-2-net": "45", "melded": "K K K", "seat_id": "1", "confirm": "y"}
    refused = game.phone.client.post(game.path + "/hands/1/edit", data=typed)
    assert refused.status_code == 400
    assert words(refused, ".retry tr") == "Score, player 2 45 Melded K K K"


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("ink", "scheme"), [("hue", 0), ("pale", 1)])
def test_every_persons_colour_reads_on_the_paper_by_day_and_by_night(app, ink, scheme):
    styles = Path(app.static_folder, "styles/colours.css").read_text(encoding="utf-8")

    def colours(name):
        return re.findall(rf"--{name}: (#\w{{6}})", styles)

    assert len(set(colours(ink))) == HUES
    grounds = [colours(name)[scheme] for name in ("paper", "panel", "note")]
    for pair in product(colours(ink), grounds):
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


def test_a_games_note_shows_on_it(phone, game):
    phone.form(game.path + "/note").send(note="Walt’s <80th>")
    assert each(game, ".game-note") == each(game, ".game-note", "/sheet") == ["Walt’s <80th>"]


def test_a_pair_wins_though_one_of_them_sat_out(phone):
    game = phone.start(4, partners="y", hands=1)
    game.do("/player", seat=1, move="sit-out")
    game.play([None, 10, 90, 10])
    assert each(game, "h1") == each(game, "h1", "/sheet") == ["Ann and Cy win"]
    assert each(game, ".places .first bdi") == ["Ann & Cy"]


def test_nobody_is_said_to_lead_while_only_one_pair_has_played(phone):
    game = phone.start(4, partners="y")
    for _ in range(2):
        for seat in (2, 4):
            game.do("/player", seat=seat, move="sit-out")
        game.play([10, None, 90, None])
    assert each(game, "h1") == ["Ann & Cy scored 100."]
