from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# The blank first line and the line ends are what a browser rewrites in a text box.
SHEET = "\nId;Łukasz;Małgosia\r201;285;75\n202;220;-15\r\n".encode("cp1250")


def send_sheet(page):
    page.goto("/import")
    page.get_by_label("File").set_input_files(
        {"name": "sheet.csv", "mimeType": "text/csv", "buffer": SHEET}
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("One question")


def choose(page, answer, button):
    page.get_by_role("radio", name=answer).check()
    page.get_by_role("button", name=button, exact=True).click()


def test_questions_are_answered_and_a_name_corrected_without_a_script(new_screen):
    page = new_screen(320, 568, java_script_enabled=False).page
    send_sheet(page)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("Which of these is spelled right?")).to_be_visible()
    choose(page, "Łukasz, Małgosia", "Next")
    choose(page, "Leave it out", "Preview")
    expect(page.get_by_role("heading", level=1)).to_have_text("Łukasz would win")
    page.get_by_label("Player 1").fill("Łucja")
    page.get_by_label("Player 1").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Łucja would win")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".winner")).to_contain_text("Łucja")


def test_each_step_fits_a_narrow_phone_and_axe_finds_nothing(new_screen):
    page = new_screen(320, 568).page
    send_sheet(page)
    for answer, then in (
        ("Łukasz, Małgosia", "“Id” heads"),
        ("Leave it out", "How the sheet was read"),
    ):
        check(page)
        page.get_by_role("radio", name=answer).check()
        page.get_by_label("Target").press("Enter")
        expect(page.get_by_text(then)).to_be_visible()
    check(page)


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert Axe().run(page).response["violations"] == []
