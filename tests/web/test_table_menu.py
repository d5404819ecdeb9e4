from tests.helpers.phones import page, words


def test_the_table_tab_has_what_an_evening_needs_and_more_has_the_rest(phone, game):
    menu = game.get("/table")
    assert words(menu, "main a b, main summary") == (
        "Players Penalty or adjustment Rules and target End this game early New game More"
    )
    more = phone.get(page(menu).select("main a")[-1]["href"])
    links = [link["href"] for link in page(more).select("main a")]
    assert [phone.get(link).status_code for link in links] == [200] * 8


def test_back_from_a_page_under_more_returns_there(phone, game):
    for path in ("/name", "/home-screen", "/deleting"):
        assert page(phone.get(game.table + path)).select_one(".back")["href"].endswith("/more")
