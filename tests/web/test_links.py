from types import SimpleNamespace

import pytest

from scorekeeper import network
from tests.helpers.phones import Phone, page, words


def links(game, **request):
    invite = game.phone.get(game.table + "/invite", **request)
    return [link["href"] for link in page(invite).select(".copyable")]


@pytest.fixture
def home_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7", "eth0": "192.168.1.9"}
    inet = network.socket.AF_INET
    addresses = {name: [SimpleNamespace(family=inet, address=a)] for name, a in cards.items()}
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: stats)


@pytest.mark.parametrize(
    ("opened", "invited"),
    [("http://localhost:8500", "http://10.0.0.7:8500"), ("http://den.test", "http://den.test")],
)
def test_an_invitation_works_from_other_phones(home_network, game, opened, invited):
    assert links(game, base_url=opened)[0] == invited + game.table


def test_an_invitation_uses_the_public_url(make_app):
    game = Phone(make_app(public_url="http://rummy.test/")).start()
    assert links(game)[0] == "http://rummy.test" + game.table


def test_the_watch_link_shows_totals_and_never_the_tables_own_link(app, game):
    watch = "/w/" + links(game.play([10, -20]))[1].split("/w/")[1]
    response = app.test_client().get(watch)
    assert words(response, "strong") == "10 −20"
    assert game.table.removeprefix("/t/") not in response.text + str(response.headers)


def test_replacing_the_links_shuts_out_the_old_ones(phone, game):
    watch = "/w/" + links(game)[1].split("/w/")[1]
    invite = phone.post(game.table + "/links").location
    for old in (game.path, game.table + "/version", watch, watch + "/version"):
        assert phone.get(old).status_code == 404
    assert phone.get(invite).status_code == 200


def test_only_the_form_that_replaced_the_links_leads_to_the_new_one(phone, game):
    earlier = phone.form(game.table + "/house-rules")
    earlier.send(text="No sulking")
    replace = phone.form(game.table + "/more", "form[action$=links]")
    new = replace.send().location.removesuffix("/invite")
    assert replace.send().location == new, "a double tap must not lock the table out"
    assert earlier.send(text="No sulking").status_code == 404


def test_deleting_a_table_leaves_the_others(phone, game):
    other = phone.start().play([1, 2])
    phone.post(game.play([5, 5]).table + "/delete")
    assert (game.get().status_code, other.totals) == (404, [1, 2])


def test_a_phone_opens_on_its_own_player(phone, game):
    phone.post(game.shared().table + "/phone", person=2)
    assert page(game.get("/hands/1/edit")).select_one("form:not([hidden])")["data-seat"] == "2"
    assert game.enter(1, 2, net="5").location == game.path


@pytest.mark.parametrize("path", ["/nowhere", "/t/short", f"/t/{'0' * 32}", "/rules/none", "/w/x"])
def test_a_wrong_link_gets_a_friendly_page(phone, path):
    response = phone.get(path)
    assert (response.status_code, words(response, "h1")) == (404, "Page not found")
