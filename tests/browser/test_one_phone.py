import pytest
from playwright.sync_api import expect

from tests.browser.offline import answer_question
from tests.browser.touching import REFERENCE_RANKS


def within(touches, most):
    print(touches)
    assert {job: count for job, count in touches.items() if count > most[job]} == {}


def correct(screen, hand, seat):
    screen.tap(screen.page.locator(f".sheet a[href$='/edit?hand_id={hand}&seat_id={seat}']"))


def test_a_game_to_500_by_tapping_within_its_touches(screen):
    page, touches = screen.page, {}
    touches["start"] = screen.start().count()
    assert not page.evaluate("isSecureContext")

    screen.tap("Score hand 1")
    screen.enter(*REFERENCE_RANKS)
    screen.shows_totals(44, 31, 11, -51)
    touches["cards"] = screen.count()

    correct(screen, 1, 2)
    screen.tap("Change queen")
    screen.cards(held="3")
    screen.save()
    screen.shows_totals(44, 38, 11, -51)
    touches["correction"] = screen.count()

    screen.tap("Score hand 2")
    screen.tap("Add up")
    screen.enter("420", "0", "0", "0")
    screen.shows_totals(464, 38, 11, -51)
    screen.count()
    screen.tap("Score hand 3")
    screen.enter("44", "31", "11", "-51")
    screen.shows_totals(508, 69, 22, -102)
    touches["net scores"] = screen.count()
    expect(page.locator(".winner h1")).to_have_text("Ann wins")

    screen.tap("Rematch")
    screen.shows_totals(0, 0, 0, 0)
    touches["rematch"] = screen.count()
    within(touches, {"start": 16, "cards": 34, "net scores": 14, "correction": 5, "rematch": 1})


def test_the_long_hand_is_added_up_within_its_touches_and_its_tape_reopens(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Add up")
    screen.tap("Back")
    screen.page.reload()
    screen.count()
    screen.tap("Score hand 1")
    screen.enter("45+30+15-20", "60+55")
    screen.shows_totals(70, 115)
    within({"long hand": screen.count()}, {"long hand": 19})

    screen.page.reload()
    correct(screen, 1, 1)
    screen.shows_tape("45 + 30 + 15 − 20 = 70")
    screen.tap("Clear")
    screen.tap("Undo")
    screen.tap("Backspace")
    screen.add_up("×3")
    screen.shows_line("0 becomes 84 +84")
    screen.save()
    screen.shows_totals(84, 115)


def test_a_game_without_javascript(new_screen):
    screen = new_screen(java_script_enabled=False)
    page = screen.page
    page.goto("/")
    page.get_by_label("Player 1").fill("Ann")
    page.get_by_label("Player 2").fill("Bob")
    screen.tap("Start the game")
    screen.tap("Score hand 1")
    screen.form.get_by_label("Melded", exact=True).fill("three kings and an ace")
    screen.tap("Save Ann")
    screen.form.get_by_label("Whole score").press("Enter")  # which answers nothing
    screen.tap("Low: 1")
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.form.get_by_label("Melded", exact=True).fill("234")
    screen.form.get_by_label("Left in hand", exact=True).fill("q j")
    screen.tap("Save Bob")
    screen.shows_totals(31, -11)
    screen.tap("Type totals")
    page.get_by_label("Ann: whole score").fill("400+3x23")
    page.get_by_label("Bob: whole score").fill("-9")
    screen.save()
    screen.shows_totals(500, -20)
    expect(page.locator(".winner h1")).to_have_text("Ann wins")


def test_a_hand_by_keyboard_alone(screen):
    keyboard = screen.start(2).page.keyboard

    def press(name):
        for _ in range(60):
            keyboard.press("Tab")
            if screen.page.locator(":focus").and_(name).count():
                return keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    press(screen.page.get_by_role("link", name="Score hand 1"))
    press(screen.form.locator("[data-side=held] [value=K]"))
    press(screen.form.locator("[data-save]"))
    expect(screen.form.locator("h1")).to_have_text("Bob’s cards")
    expect(screen.form.locator("h1")).to_be_focused()
    press(screen.form.get_by_role("button", name="Add up"))
    keyboard.type("3*10+5\n")
    screen.shows_totals(-10, 35)


def test_aces_are_read_switched_and_asked_about(screen):
    screen.start(2).tap("Score hand 1")
    screen.cards("A 2 3")
    screen.shows_line("6 − 0 = +6")
    screen.tap("Change ace, 1")
    screen.tap("Ace high: 15")
    screen.shows_line("20 − 0 = +20")
    screen.tap("Undo")
    screen.cards("K K K A")
    screen.tap("Ace high: 15")
    screen.shows_line("51 − 0 = +51")
    expect(screen.form.locator(".tray .subtotal")).to_have_text(["6", "30", "15"])
    screen.save()
    screen.cards("A", "5")
    screen.save()
    screen.answer("Low")
    screen.shows_totals(51, -4)


def test_a_tapped_card_stays_until_it_is_removed_or_replaced_where_it_lay(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Type")
    screen.type("a24, three kings")
    expect(screen.form.locator(".understood .card")).to_have_text(list("A24KKK"))
    screen.tap("Cards")
    screen.tap("Change 4")
    screen.shows_cards("melded", "A 2 4 K K K")
    screen.tap("Remove")
    screen.shows_cards("melded", "A 2 K K K")
    screen.tap("Undo")
    screen.tap("Change 4")
    screen.cards("3")
    expect(screen.form.locator("[name=melded]")).to_have_value("A 2 3, K K K")


def test_a_late_reply_never_replaces_a_newer_one(screen):
    screen.start(2).tap("Score hand 1")
    held_back = []
    screen.page.route("**/preview?*melded=K", lambda route: held_back.append(route))
    screen.cards("K")
    screen.shows_cards("melded", "K")
    screen.cards("K")
    screen.shows_line("20 − 0 = +20")
    [late] = held_back
    with screen.page.expect_response("**/preview?*melded=K"):
        late.continue_()
    screen.page.wait_for_timeout(200)
    screen.shows_line("20 − 0 = +20")


def test_tapped_cards_outlast_a_question_a_reload_and_rotation(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Bob")
    screen.cards("Q K A", "7")
    screen.tap("More")
    screen.tap("Rules")
    screen.page.wait_for_url("**/rules?*")
    screen.page.get_by_label("Your question").press_sequentially("can i add a 2 to Q K A")
    expect(screen.page.locator("#answers a[href*='/rules/wrap']").first).to_be_visible()
    screen.tap("Back")
    screen.shows_cards("melded", "Q K A")
    screen.page.reload()
    screen.page.set_viewport_size({"width": 664, "height": 390})
    screen.shows_cards("held", "7")
    screen.shows_line("35 − 7 = +28")


def test_suits_dim_used_cards_and_history_shows_them(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("More")
    screen.tap(screen.page.get_by_label("Enter suits"))
    screen.tap("hearts")
    screen.cards("5♥ 6♥ 7♥")
    screen.save()
    expect(screen.form.locator("[data-side=melded] .used")).to_have_text(["5", "6", "7"])
    screen.tap("spades")
    screen.cards(held="Q♠")
    screen.save()
    screen.shows_totals(18, -10)
    screen.tap(screen.page.locator(".sheet th a"))
    for card in ("five of hearts", "six of hearts", "seven of hearts", "queen of spades"):
        expect(screen.page.get_by_role("img", name=card)).to_be_visible()


def test_forgotten_cards_can_be_added_when_two_players_seem_out(screen):
    screen.start(2).tap("Score hand 1")
    screen.enter(("K K K", ""), ("5 6 7", ""))
    screen.answer("Add Ann’s")
    screen.shows_cards("melded", "K K K")
    screen.cards(held="9")
    screen.save()
    screen.shows_cards("melded", "5 6 7")
    screen.save()
    screen.shows_totals(21, 18)


def test_finishing_a_polish_hand_keeps_unsaved_melds_and_shrugs_off_a_double_tap(screen):
    screen.start(2, "polish").tap("Add melds")
    screen.cards("4 5 6")
    screen.tap("Bob")
    screen.cards("K K K")
    screen.tap("Back")
    screen.tap("Finish the hand")
    screen.shows_cards("melded", "4 5 6")
    screen.form.get_by_role("button", name="Next").dblclick()
    screen.shows_cards("melded", "K K K")
    screen.cards(held="9")
    screen.page.wait_for_timeout(500)  # any sooner is a double tap
    screen.save()
    screen.shows_totals(21, 15)


def test_changing_ways_adds_to_what_was_there_and_ends_on_the_totals(screen):
    screen.start(2, "polish").tap("Add melds")
    screen.cards("7 8 9")
    screen.tap("Add up")
    screen.enter("+15")
    screen.shows_totals(39, 0)
    screen.pause()
    screen.page.evaluate("scrollTo(0, 200)")
    screen.tap("Add melds")
    screen.tap("Cards")
    screen.enter(("5 5 5", ""))
    screen.shows_totals(54, 0)
    expect(screen.page.locator(".standing")).to_be_in_viewport(ratio=1)


def test_cards_and_sums_add_up_and_a_digit_replaces_a_saved_sum(screen):
    screen.start(3).tap("Score hand 1")
    screen.cards("K K K")
    screen.tap("Add up")
    screen.enter("-10", "10")
    expect(screen.form).to_have_attribute("data-seat", "3")
    screen.add_up("45+40")
    screen.tap("Cards")
    screen.enter(("", "K"))
    screen.shows_totals(20, 10, 75)
    screen.pause()
    screen.tap(screen.page.locator(".sheet td a").nth(1))
    screen.enter("15")
    screen.shows_totals(20, 15, 75)
    screen.pause()
    screen.tap("Type totals")
    expect(screen.page.locator("input[name$=net]")).to_have_count(3)


def test_away_nobody_is_told_of_a_win_that_takes_going_out(screen):
    screen.start(2, finish="must-go-out").tap("Score hand 1")
    screen.tap("Add up")
    screen.page.context.set_offline(True)
    screen.enter("520-5", "50-0")
    screen.shows_totals(515, 50)
    expect(screen.page.locator("#next")).to_have_text("Score hand 2")
    screen.page.context.set_offline(False)
    expect(screen.page.locator("[data-story]")).not_to_contain_text("not sent")
    expect(screen.page.locator(".winner, form[action$=went-out]")).to_have_count(0)


def test_later_turns_keep_a_saved_ace_and_undo_brings_turns_back(screen):
    screen.start(2, "polish").tap("Add melds")
    screen.enter(("J Q K A", ""))
    screen.shows_totals(45, 0)
    screen.pause()
    screen.tap("Add melds")
    screen.cards("2 3", "9")
    still_playing = screen.form.get_by_label("Still playing")
    expect(still_playing).not_to_be_checked()
    screen.tap("Undo")
    expect(still_playing).to_be_checked()
    screen.shows_line("50 − 0 = +50")
    screen.save()
    screen.shows_totals(50, 0)

    screen.pause()
    screen.tap("Finish the hand")
    screen.tap("Add up")
    screen.shows_tape("50 + = 50")
    screen.enter("-4", "30+15")
    screen.shows_totals(46, 45)
    [hand] = screen.page.evaluate("fetch(location.pathname + '.json').then(r => r.json())")["hands"]
    assert hand["entries"][0]["melded"] == "J Q K A high 2 3"


def test_any_variant_can_be_scored_turn_by_turn(screen):
    screen.start(2).tap("Score hand 1")
    expect(screen.form.get_by_label("Still playing")).to_be_hidden()
    screen.tap("More")
    screen.tap(screen.page.get_by_label("Score this hand turn by turn"))
    screen.cards("7 7 7")
    screen.tap("Save melds")
    expect(screen.page.locator("#next")).to_contain_text("Add melds")


def test_the_tape_asks_who_went_out_when_that_earns_a_bonus(screen):
    screen.start(3, out_bonus=25).tap("Score hand 1")
    screen.tap("Add up")
    screen.enter("30")
    screen.answer("No")
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.enter("60+55")
    screen.answer("Yes")
    expect(screen.form).to_have_attribute("data-seat", "3")
    screen.enter("40-15")
    screen.shows_totals(30, 140, 25)
    correct(screen, 1, 2)
    screen.shows_line("115 + 25 out = +140")


def test_the_tape_keeps_held_points_apart_where_they_may_be_forgiven(screen):
    screen.start(2, nobody_out="forgive").tap("Score hand 1")
    screen.tap("Add up")
    screen.enter("45-20", "30-5")
    screen.shows_totals(45, 30)


def test_typing_outlasts_a_switch_of_ways_and_its_fault_is_named(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Type")
    screen.type("K K Z")
    expect(screen.form.locator(".misread")).to_contain_text("“Z” is not a card")
    screen.tap("Add up")
    screen.save()
    expect(screen.form.locator(".error")).to_contain_text("“Z” is not a card")
    screen.tap("Type")
    expect(screen.form.get_by_role("textbox").first).to_have_value("K K Z")


def test_a_phone_whose_owner_has_saved_says_whose_pad_it_shows(new_screen):
    phone = new_screen().join(new_screen().start(2), "Ann")
    phone.tap("Score hand 1")
    phone.enter(("K K K", ""))
    expect(phone.form).to_be_hidden()
    phone.pause()
    phone.tap("Score hand 1")
    expect(phone.form.locator(".remarks")).to_contain_text(
        "Yours is saved, Ann. This one is for Bob."
    )


def test_cards_tapped_on_a_pad_that_another_phone_just_saved_are_not_added_to_them(new_screen):
    first = new_screen().start(2)
    second = new_screen().join(first, "Ann")
    for phone in (second, first):
        phone.tap("Score hand 1")
    first.enter(("K K K", "2"))
    expect(second.form.locator(".remarks")).to_contain_text(
        "Ann’s score has just been saved as +28"
    )
    second.enter(("5 6 7", "9"))
    expect(answer_question(second).locator(".version")).to_contain_text(["+28", "+9"])
