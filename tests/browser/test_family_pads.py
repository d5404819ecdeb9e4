"""A family's own rules, played by tapping."""

from playwright.sync_api import expect


def shows_tags(screen, *tags):
    expect(screen.form.locator(".tray .card-tag")).to_have_text(list(tags))


def test_persian_rummy(screen):
    screen.start(4, "persian").tap("Score hand 1")
    screen.cards("joker joker joker joker")
    shows_tags(screen, "×2")
    screen.shows_line("160 + 25 out = +185")
    screen.save()
    screen.cards("9 9 9 9", "2")
    screen.shows_line("72 − 2 = +70")
    screen.tap("Change 9, ×2")
    screen.tap("Not at once")
    shows_tags(screen, "×1")
    screen.enter(("", ""), ("A", "joker"), ("", "K"))
    screen.shows_totals(185 - 5, 34 - 10)

    screen.pause()
    screen.tap("Score hand 2")
    screen.enter(("", "3"), ("K K K K", ""), ("", "4"), ("", "5"))
    screen.shows_totals(180 - 7 + 50, 24 + 105 - 5)
    expect(screen.page.locator(".winner h1")).to_have_text("Ann and Cy win")


def test_wild_twos_and_a_40_point_queen(screen):
    screen.start(2, wild="2", joker_value=20, special="QS 40", target=100).tap("Score hand 1")
    expect(screen.form.locator("[data-side=held] [value='Q♠'] small")).to_have_text("−40")
    expect(screen.form.locator("[data-side=melded] [value='2'] small")).to_have_text("wild")
    screen.cards("7 2 9 Q Q Q Q")
    screen.save()
    expect(screen.page.locator(".asking[open] h2")).to_contain_text("queen of spades")
    screen.answer("Yes")
    expect(screen.form).to_have_attribute("data-seat", "2")
    screen.enter(("A 2 3", "Q♠ 2"))
    screen.shows_totals(36 + 70, 24 - 60)
    expect(screen.page.locator(".winner h1")).to_have_text("Ann wins")


def test_a_wild_card_shows_what_it_stands_for_and_can_be_changed(screen):
    screen.start(2, joker_scores="as-card").tap("Score hand 1")
    screen.cards("7 8 joker")
    shows_tags(screen, "9")
    screen.tap("Change joker")
    screen.tap("Stands for")
    screen.answer("6")
    shows_tags(screen, "6")
    screen.enter(("", ""), ("joker", "5"))
    screen.answer("K")
    screen.shows_totals(21, 5)


def test_a_table_with_none_of_it_has_no_extra_key_or_tag(screen):
    screen.start(2).tap("Score hand 1")
    screen.cards("9 9 9 9 7 joker 9")
    screen.shows_line("67 − 0 = +67")
    expect(screen.form.locator(".keys button")).to_have_count(28)
    expect(screen.form.locator(".card-tag, .choices button")).to_have_count(0)
