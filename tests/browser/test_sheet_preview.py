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
    expect(page.get_by_role("heading", level=1)).to_have_text("£ukasz would win")


def test_a_sheet_is_previewed_read_again_and_saved_without_a_script(new_screen):
    page = new_screen(320, 568, java_script_enabled=False).page
    send_sheet(page)
    page.get_by_label("Encoding").select_option("cp1250")
    page.get_by_label("Target").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Łukasz would win")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".winner")).to_contain_text("Łukasz")


def test_the_preview_fits_a_narrow_phone_and_axe_finds_nothing(new_screen):
    page = new_screen(320, 568).page
    send_sheet(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert Axe().run(page).response["violations"] == []
