"""What was tapped is what is saved, whichever way it was entered and whatever happens meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline import answer_question, has_sent_all, on_server, points_on_server, post
from tests.browser.touching import Screen


def remarks(screen):
    return screen.form.locator(".remarks")


def first_entry(screen, server):
    has_sent_all(screen)
    entry = on_server(screen, server)["hands"][0]["entries"][0]
    return entry["melded"], entry["held"], entry["points"]


def test_an_amount_adds_to_cards_with_an_open_ace_and_to_saved_cards(screen, server):
    screen.start(2, "5-10-15").tap("Score hand 1")
    screen.cards("K K K 7 8 9 10 A")
    screen.tap("Add up")
    screen.add_up("-20")
    expect(screen.form.locator(".tape-cards .card")).to_have_count(8)
    screen.save()
    screen.answer("High")
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.enter("5")
    screen.shows_totals(50, 5)
    screen.tap("+50")
    expect(screen.form.locator("[data-side=held] .tray")).to_have_text("−20")
    screen.cards(held="5 A")
    screen.tap("Add up")
    screen.enter("-5")
    assert first_entry(screen, server) == ("K K K 7 8 9 10 A high", "5 A", 25)


def test_typed_sums_and_none_count_in_every_way(screen, server):
    screen.start(2).tap("Score hand 1")
    screen.tap("Type")
    expect(screen.form.get_by_role("textbox")).to_have_count(2)
    screen.type("45+30=75\n45 plus 30")
    screen.form.get_by_role("textbox").last.fill("none")
    for way in ("Add up", "Cards", "Type"):
        screen.tap(way)
        expect(screen.form.locator(".line b")).to_have_text("+150")
    expect(screen.form.get_by_role("textbox").first).to_have_value("45+30=75\n45 plus 30")
    screen.tap("Cards")
    screen.enter(("", "5"))
    screen.tap("Type")
    screen.type("45")
    screen.save()
    screen.answer("Points")
    screen.shows_totals(145, 45)
    assert first_entry(screen, server) == ("", "5", 145)


@pytest.mark.parametrize("forward", [False, True])
def test_a_digit_replaces_a_score_that_was_left_but_not_after_a_reload(screen, server, forward):
    post(screen.start(2), server, "/hands/1/totals", **{"seat-1-net": 60, "seat-2-net": 5})
    screen.tap("+60")
    screen.add_up("7")
    screen.page.go_back()
    screen.page.go_forward() if forward else screen.tap("+60")
    expect(screen.form.locator(".sum .selected")).to_have_text("7")
    screen.add_up("6")
    screen.page.reload()
    screen.enter("5")
    screen.shows_totals(65, 5)


@pytest.mark.parametrize(
    ("preset", "opener", "line"),
    [("standard", "#next .main", "–"), ("polish", "#next .main", "–"), ("standard", "td a", "+60")],
)
def test_a_double_tap_that_opens_a_pad_presses_no_key(screen, server, preset, opener, line):
    page = screen.start(2, preset).page
    if opener == "td a":
        post(screen, server, "/hands/1/totals", **{"seat-1-net": 60, "seat-2-net": 5})
    box = page.locator(opener).first.bounding_box()
    spot = box["x"] + box["width"] * 0.3, box["y"] + 8
    page.mouse.dblclick(*spot, delay=30)
    expect(screen.form.locator(".line b")).to_have_text(line)
    expect(screen.form.locator(".undo")).to_be_disabled()
    page.wait_for_timeout(500)
    page.mouse.click(*spot)
    expect(screen.form.locator(".undo")).to_be_enabled()  # There is a key under that spot.


@pytest.mark.parametrize("emptying", ["Backspace", "Clear", "Undo"])
def test_a_pad_that_is_emptied_still_asks_before_replacing_another_phones(screen, server, emptying):
    screen.start(2).tap("Score hand 1")
    screen.tap("Add up")
    screen.add_up("4")
    post(screen, server, "/hands/1/edit", seat=1, net=51)
    expect(remarks(screen)).to_contain_text("Ann’s score has just been saved as +51")
    screen.tap(emptying)
    screen.page.reload()
    screen.enter("35")
    screen.tap("Back")
    expect(answer_question(screen).locator(".version")).to_contain_text(["+51", "+35"])
    assert points_on_server(screen, server) == [[51]]


def test_keying_the_old_score_again_after_another_phone_changed_it_is_asked_about(screen, server):
    post(screen.start(2), server, "/hands/1/totals", **{"seat-1-net": 60, "seat-2-net": 5})
    screen.tap("+60")
    post(screen, server, "/hands/1/edit", seat=1, net=51, revision=1)
    expect(remarks(screen)).to_contain_text("saved as +51")
    screen.enter("60")
    expect(answer_question(screen).locator(".version")).to_contain_text(["+51", "+60"])


def test_next_moves_on_when_another_phone_has_just_saved_this_player(screen, server):
    screen.start(2).tap("Score hand 1")
    post(screen, server, "/hands/1/edit", seat=1, net=51)
    expect(remarks(screen)).to_contain_text("saved as +51")
    screen.enter(("", ""), ("", "4"))
    screen.shows_totals(51, -4)


@pytest.mark.parametrize("reloads", [False, True])
def test_a_pad_stays_with_its_player_when_the_table_is_reseated(screen, server, reloads):
    screen.start(3).tap("Score hand 1")
    screen.cards("K K")
    post(screen, server, "/player", seat=1, to=3)
    if reloads:
        screen.page.reload()
    expect(screen.form).to_have_attribute("data-seat", "3")
    screen.enter(("K", "2"), ("", "3"), ("", "4"))
    screen.shows_totals(-3, -4, 28)


def test_a_pad_says_that_its_player_was_sat_out_and_stays_theirs(screen, server):
    screen.start(3).tap("Score hand 1")
    screen.tap("Cy")
    post(screen, server, "/player", seat=3, move="sit-out")
    expect(remarks(screen)).to_contain_text("Cy is not in this hand now")
    expect(screen.form.locator("h1")).to_have_text("Cy’s cards")
    expect(screen.form.locator(".players button")).to_have_count(2)
    screen.enter(("", ""), ("5 5 5", ""), ("", "4"))
    screen.shows_totals(15, -4, 0)


def test_unsaved_cards_outlast_a_total_from_another_phone(screen, server):
    screen.start(2).tap("Score hand 1")
    screen.cards("5 5 5")
    screen.tap("Back")
    post(screen, server, "/hands/1/totals", **{"seat-1-net": 80, "seat-2-net": 20})
    screen.shows_totals(80, 20)
    expect(screen.page.locator("#banner")).to_contain_text("Not saved: Ann’s hand 1")
    screen.tap("Open")
    screen.shows_cards("melded", "5 5 5")
    expect(remarks(screen)).to_contain_text("saved as +80")
    screen.tap("Delete mine")
    screen.answer("Delete")
    screen.shows_tape("80 = 80")


@pytest.mark.parametrize("way", ["Cards", "Add up"])
def test_an_abandoned_entry_never_comes_back_over_a_total_typed_on_the_same_phone(screen, way):
    page = screen.start(2).page
    screen.tap("Score hand 1")
    screen.tap(way)
    screen.cards("5 5 5") if way == "Cards" else screen.add_up("45")
    page.goto(screen.game + "/hands/1/totals")
    page.get_by_label("Ann: whole score").focus()
    screen.type("80\n20\n")
    screen.shows_totals(80, 20)
    expect(page.locator("#banner")).to_be_empty()
    screen.tap("+80")
    screen.shows_tape("80 = 80")


def test_a_total_that_was_refused_replaces_no_unsaved_cards(screen, server):
    page = screen.start(2).page
    screen.tap("Score hand 1")
    screen.cards("5 5 5")
    page.goto(screen.game + "/hands/1/totals")
    post(screen, server, "/hands/1/edit", seat=1, net=51)
    page.get_by_label("Ann: whole score").focus()
    screen.type("80\n20\n")
    expect(page.locator(".version")).to_have_count(2)
    page.goto(screen.game)
    expect(page.locator("#banner")).to_contain_text("Not saved: Ann’s hand 1")


@pytest.mark.parametrize(("answer", "points"), [("Points", 25), ("Cards", 33)])
def test_an_x_between_figures_is_asked_about(screen, answer, points):
    screen.start(2).tap("Score hand 1")
    screen.tap("Type")
    screen.type("3x5")
    screen.shows_line("Cards or points ?")
    screen.tap("Cards")
    screen.cards("K")
    screen.save()
    screen.answer(answer)
    expect(screen.form.locator(".players small").first).to_have_text(f"+{points}")


@pytest.mark.parametrize(
    ("options", "went_out", "held", "totals"),
    [
        ({"out_bonus": 25}, "Yes", "No", (90, 10)),
        ({"out_bonus": 25}, "Yes", "Yes", (65, 10)),
        ({"nobody_out": "forgive"}, "Yes", "No", (65, 10)),
        ({"nobody_out": "forgive"}, "No", "No", (65, 10)),
    ],
)
def test_a_minus_in_a_correction_asks_before_it_changes_who_went_out(
    screen, options, went_out, held, totals
):
    screen.start(2, **options).tap("Score hand 1")
    screen.tap("Add up")
    screen.enter("70")
    screen.answer(went_out)
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.enter("30-20")
    has_sent_all(screen)
    screen.tap(screen.page.locator(".sheet td a").first)
    screen.enter("-5")
    screen.answer(held)
    has_sent_all(screen)
    screen.shows_totals(*totals)


def test_a_card_added_to_a_net_score_earns_no_second_bonus(screen, server):
    totals = {"seat-1-net": 95, "seat-2-net": 30}
    post(screen.start(2, out_bonus=25), server, "/hands/1/totals", **totals)
    screen.tap("+95")
    screen.tap("Cards")
    screen.enter(("5", ""))
    screen.answer("No")
    has_sent_all(screen)
    screen.shows_totals(100, 30)
    expect(screen.page.locator("form[action$=went-out]")).to_have_count(0)


def test_points_added_to_a_net_score_leave_it_a_net_score(screen, server):
    totals = {"seat-1-net": 95, "seat-2-net": 30}
    post(screen.start(2, out_bonus=25), server, "/hands/1/totals", **totals)
    screen.tap("+95")
    screen.enter("+5")
    screen.shows_totals(100, 30)


def test_a_double_tap_on_discard_discards_one_entry(screen):
    screen.start(2).tap("Score hand 1")
    screen.cards("5")
    screen.tap("Bob")
    screen.cards("K")
    screen.tap("Back")
    screen.page.get_by_role("button", name="Delete").dblclick(delay=30)
    expect(screen.page.locator("#banner")).to_contain_text("Not saved: Bob’s hand 1")


def test_a_number_typed_beside_a_saved_sum_may_replace_it(screen, server):
    post(screen.start(2), server, "/hands/1/totals", **{"seat-1-net": 60, "seat-2-net": 5})
    screen.tap("+60")
    screen.tap("Type")
    screen.type("70")
    screen.tap("Bob")
    screen.tap("Ann")
    screen.save()
    screen.answer("Replace it")
    screen.shows_totals(70, 5)


def test_typed_points_replace_only_their_own_side(screen, server):
    totals = {"seat-1-melded_total": 45, "seat-1-held_total": 20, "seat-2-net": 5}
    post(screen.start(2), server, "/hands/1/totals", **totals)
    screen.tap("+25")
    screen.tap("Type")
    screen.form.get_by_role("textbox").last.fill("30")
    screen.save()
    screen.answer("Replace it")
    screen.shows_totals(15, 5)


def test_a_number_typed_after_a_change_of_way_does_not_join_the_last(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Type")
    screen.type("30")
    screen.tap("Add up")
    screen.tap("Type")
    screen.type("15")
    expect(screen.form.get_by_role("textbox").first).to_have_value("30 15")
    expect(screen.form.locator(".line b")).to_have_text("?")


def test_cards_entered_again_after_clear_forget_how_the_old_ones_were_read(screen, server):
    post(screen.start(2, "polish"), server, "/hands/1/edit", seat=1, melded="A low", playing="y")
    screen.shows_totals(1, 0)
    screen.tap("Add melds")
    screen.tap("More")
    screen.tap("Clear this score")
    screen.enter(("A A A", ""))
    assert first_entry(screen, server) == ("A A A", "", 45)


def test_a_sum_can_still_earn_the_bonus_once_forgotten_cards_are_added(screen):
    screen.start(2, out_bonus=25).tap("Score hand 1")
    screen.enter(("K K K", ""))
    screen.tap("Add up")
    screen.enter("45")
    screen.shows_totals(55, 45)
    screen.tap("+55")
    screen.enter(("", "4"))
    screen.shows_totals(26, 45)
    screen.tap(screen.page.locator("form[action$=went-out] button").first)
    screen.shows_totals(26, 70)


def test_two_tabs_show_one_pad(screen):
    screen.start(2).tap("Score hand 1")
    screen.cards("K K")
    other = Screen(screen.page.context.new_page())
    other.page.goto(screen.game)
    other.tap("Score hand 1")
    other.cards("K")
    screen.shows_cards("melded", "K K K")
    screen.cards(held="4")
    other.shows_line("30 − 4 = +26")


def test_melds_for_the_wrong_player_come_off_and_the_totals_stay_up(screen, server):
    screen.start(2, "polish").tap("Add melds")
    screen.enter(("K K K", ""))
    screen.shows_totals(30, 0)
    screen.tap("Add melds")
    screen.tap("More")
    screen.tap("Clear this score")
    screen.save()
    screen.shows_totals(0, 0)
    screen.tap("Add melds")
    screen.tap("Bob")
    screen.enter(("K K K", ""))
    screen.shows_totals(0, 30)
    screen.tap("Finish the hand")
    screen.enter(("", "4"))
    screen.tap("Back")
    screen.shows_totals(-4, 30)
    has_sent_all(screen)
    screen.shows_totals(-4, 30)


def test_cards_tapped_while_next_awaits_a_slow_server_are_not_saved_unseen(screen, server):
    screen.start(2).tap("Score hand 1")
    held_back = []
    screen.page.route("**/preview?*", lambda route: held_back.append(route))
    screen.cards("A 2 3")
    screen.save()
    screen.cards("9")
    for route in held_back:
        route.continue_()
    expect(remarks(screen)).to_contain_text("changed before it was saved")
    assert points_on_server(screen, server) == []
