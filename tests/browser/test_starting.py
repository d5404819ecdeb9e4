from playwright.sync_api import expect


def test_players_are_added_and_removed_a_row_at_a_time(screen):
    page = screen.page
    page.goto("/new")
    rows = page.locator(".names input:visible")
    expect(rows).to_have_count(2)
    screen.tap(rows.first)
    screen.type("Ann\nZed")
    screen.tap("Add player")
    screen.type("Bob")
    screen.tap("Remove seat 2")
    assert [row.input_value() for row in rows.all()] == ["Ann", "Bob"]
    screen.tap(page.locator("summary"))
    screen.tap(page.get_by_label("Polish Rummy"))
    expect(page.locator("#variant b")).to_have_text("Polish Rummy")
    expect(page.locator("#card-values")).not_to_contain_text("Joker")


def test_card_values_are_chosen_without_a_script_and_back_undoes_a_tap(new_screen):
    screen = new_screen(java_script_enabled=False)
    page = screen.page
    page.goto("/new")
    page.get_by_label("Player 1").fill("Ann")
    page.get_by_label("Player 2").fill("Bob")
    for button in ("Change", "Special card", "50"):
        screen.tap(button)
    expect(page.locator("#special-0 strong")).to_have_text("50")
    page.go_back()
    expect(page.locator("#special-0 strong")).to_have_text("40")
    for button in ("Use these values", "Start the game"):
        screen.tap(button)
    page.wait_for_url("**/games/1")
    page.goto(page.url + ".json")
    expect(page.locator("body")).to_contain_text('"special":"Q\\u2660 40"')
