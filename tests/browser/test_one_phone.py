from playwright.sync_api import expect

from tests.browser.touching import REFERENCE_RANKS


def test_a_game_to_500_by_tapping_within_its_touches(screen):
    page, touches = screen.page, {}
    touches["start"] = screen.start().count()
    assert not page.evaluate("isSecureContext")

    screen.tap("Score hand 1")
    screen.enter(*REFERENCE_RANKS)
    screen.shows_totals(44, 31, 11, -51)
    touches["cards"] = screen.count()

    screen.tap("Type totals")
    for name, points in (("Ann", "44"), ("Bob", "31"), ("Cy", "11")):
        screen.tap(page.get_by_label(f"{name}: net score"))
        screen.type(points)
    screen.tap("Plus or minus for Dee")
    screen.type("51")
    screen.save()
    screen.shows_totals(88, 62, 22, -102)
    touches["net scores"] = screen.count()

    screen.tap(page.locator(".sheet tbody tr").last.locator("td a").nth(1))
    screen.tap("Remove queen")
    screen.cards(held="3")
    screen.save()
    screen.shows_totals(88, 69, 22, -102)
    touches["correction"] = screen.count()

    for hand in range(3, 7):
        screen.tap(f"Score hand {hand}")
        screen.enter(("A A A K K K Q Q Q", ""), ("", "2"), ("", "3"), ("", "4"))
    expect(page.locator(".winner h2")).to_have_text("Ann wins!")
    screen.shows_totals(508, 61, 10, -118)
    expect(page.locator(".place")).to_have_text(["1st", "2nd", "3rd", "4th"])

    screen.count()
    screen.tap("Rematch")
    screen.shows_totals(0, 0, 0, 0)
    touches["rematch"] = screen.count()
    print(touches)
    most = {"start": 17, "cards": 35, "net scores": 15, "correction": 5, "rematch": 1}
    assert {job: count for job, count in touches.items() if count > most[job]} == {}


def test_a_game_without_javascript(new_screen):
    screen = new_screen(java_script_enabled=False)
    page = screen.page
    page.goto("/")
    page.get_by_label("Player 1").fill("Ann")
    page.get_by_label("Player 2").fill("Bob")
    screen.tap("Start the game")
    screen.tap("Score hand 1")
    screen.form.get_by_label("Melded: cards").fill("three kings and an ace")
    screen.tap("Save Ann")
    screen.tap(page.get_by_label("Low, below a 2"))
    screen.tap("Save Ann")
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.form.get_by_label("Melded: cards").fill("234")
    screen.form.get_by_label("Left in hand: cards").fill("q j")
    screen.tap("Save Bob")
    screen.shows_totals(31, -11)
    screen.tap("Type totals")
    page.get_by_label("Ann: net score").fill("469")
    page.get_by_label("Bob: net score").fill("9")
    screen.tap(page.get_by_role("checkbox", name="Minus for Bob"))
    screen.save()
    screen.shows_totals(500, -20)
    expect(page.locator(".winner h2")).to_have_text("Ann wins!")


def test_aces_are_read_switched_and_asked_about(screen):
    screen.start(2).tap("Score hand 1")
    screen.cards("A 2 3")
    screen.shows_line("6 − 0 = +6")
    screen.tap("Ace low, 1")
    screen.shows_line("20 − 0 = +20")
    screen.tap("Undo")
    screen.cards("K K K A")
    screen.tap("Count the ace high")
    screen.shows_line("51 − 0 = +51")
    screen.save()
    screen.cards("A", "5")
    screen.save()
    screen.tap("Low, below a 2")
    screen.shows_totals(51, -4)


def test_a_removed_card_can_be_put_back_or_replaced_where_it_lay(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Type")
    screen.type("a24, three kings")
    screen.tap("Tap")
    screen.tap("Remove 4")
    screen.tap("Undo")
    screen.shows_cards("melded", "A 2 4 K K K")
    screen.tap("Remove 4")
    screen.cards("3")
    expect(screen.form.locator("[name=melded]")).to_have_value("A 2 3, K K K")


def test_nothing_moves_under_the_thumb(screen):
    screen.start(2).tap("Score hand 1")
    screen.shows_line("No cards yet")
    fixed = screen.form.locator(".ranks button, [data-save]")
    places = "keys => keys.map(key => JSON.stringify(key.getBoundingClientRect()))"
    before = fixed.evaluate_all(places)
    screen.cards("A A A 2 3 4 5 6 7 8 9 10 J Q K 7 7 7 joker A")
    expect(screen.form.locator(".line")).to_contain_text("ace low or high")
    assert fixed.evaluate_all(places) == before
    assert screen.form.locator(".tray").first.evaluate("t => t.scrollWidth <= t.clientWidth")


def test_a_late_reply_never_replaces_a_newer_one(screen):
    screen.start(2).tap("Score hand 1")
    held_back = []
    screen.page.route("**/preview?*melded=K&*", lambda route: held_back.append(route))
    screen.cards("K")
    screen.shows_cards("melded", "K")
    screen.cards("K")
    screen.shows_line("20 − 0 = +20")
    [late] = held_back
    late.continue_()
    screen.page.wait_for_timeout(200)
    screen.shows_line("20 − 0 = +20")


def test_tapped_cards_outlast_a_question_a_reload_and_rotation(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Bob")
    screen.cards("Q K A", "7")
    screen.tap("Rules")
    screen.page.get_by_label("Your question").press_sequentially("can i add a 2 to Q K A")
    expect(screen.page.locator(".ruling h2 a[href*='/rules/wrap']")).to_be_visible()
    screen.tap("Back")
    screen.shows_cards("melded", "Q K A")
    screen.page.reload()
    screen.page.set_viewport_size({"width": 664, "height": 390})
    screen.shows_cards("held", "7")
    screen.shows_line("35 − 7 = +28")


def test_the_deck_pad_dims_used_cards_and_history_shows_them(screen):
    screen.start(2).tap("Score hand 1")
    screen.tap("Suits")
    for card in ("5 of hearts", "6 of hearts", "7 of hearts"):
        screen.tap(card)
    screen.save()
    expect(screen.form.locator(".deck .used")).to_have_text(["5♥", "6♥", "7♥"])
    screen.tap("Tap cards into Left in hand")
    screen.tap("queen of spades")
    screen.save()
    screen.shows_totals(18, -10)
    screen.tap(screen.page.locator(".sheet th a"))
    expect(screen.page.locator(".card")).to_have_text(["5♥", "6♥", "7♥", "Q♠"])


def test_the_checker_answers_as_cards_are_tapped(screen):
    screen.page.goto("/meld")
    for card in ("queen of hearts", "king of hearts", "ace of hearts"):
        screen.tap(card)
    expect(screen.page.locator(".verdict")).to_contain_text("✓ Legal")
    screen.tap("Tap cards into Lay off")
    screen.tap("2 of hearts")
    expect(screen.page.locator(".verdict")).to_contain_text("✗ Not legal")


def test_forgotten_cards_can_be_added_when_two_players_seem_out(screen):
    screen.start(2).tap("Score hand 1")
    screen.enter(("K K K", ""), ("5 6 7", ""))
    screen.tap("Add Ann’s")
    screen.cards(held="9")
    screen.save()
    screen.shows_cards("melded", "5 6 7")
    screen.page.wait_for_timeout(500)  # any sooner is a double tap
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
    screen.form.get_by_text("Next: Bob").dblclick()
    screen.cards(held="9")
    screen.save()
    screen.shows_totals(21, 15)


def test_typing_outlasts_a_switch_between_totals_and_cards(screen):
    screen.start(2).tap("Type totals")
    screen.page.get_by_label("Ann: net score").fill("40")
    screen.tap("Tap cards")
    screen.shows_line("No cards yet")
    screen.tap("Type")
    screen.type("K K Z")
    screen.tap("Totals")
    expect(screen.page.get_by_label("Ann: net score")).to_have_value("40")
    screen.tap("Tap cards")
    expect(screen.form.get_by_label("Melded: cards")).to_be_visible()
    expect(screen.form.get_by_label("Melded: cards")).to_have_value("K K Z")
