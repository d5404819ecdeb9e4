"""A release changes with anything that it is made of, and open pages then load afresh."""

import pytest

from tests.helpers.checkout import copy_checkout, server_from
from tests.helpers.loopback import Client
from tests.helpers.phones import fields_of, page


def test_a_change_to_a_ruling_or_to_python_is_a_new_release_and_a_restart_is_not(tmp_path):
    copy = copy_checkout(tmp_path / "copy")

    def release_after_changing(*names):
        for name in names:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            with (copy / name).open("a") as file:
                file.write("\n")
        with server_from(copy, tmp_path / "data") as server:
            found = page(Client(server.port).get("/")).select_one("meta[name=release]")
        return found["content"]

    first = release_after_changing()
    assert release_after_changing("scorekeeper/__pycache__/a.pyc", "static/.cache/1.0/a") == first
    ruling = release_after_changing("scorekeeper/rulebook/topics/4-aces.toml")
    python = release_after_changing("scorekeeper/rummy/scoring.py")
    assert len({first, ruling, python}) == 3


@pytest.mark.parametrize("release", [{}, {"Scorekeeper": "earlier"}])
def test_htmx_on_an_old_page_loads_it_afresh_with_what_was_typed(phone, release):
    headers = {"HX-Current-URL": "http://localhost/score?preset=polish&melded=A", **release}
    response = phone.get("/score?melded=A+2", headers=headers)
    assert (response.status_code, response.text) == (204, "")
    assert response.headers["HX-Redirect"] == "/score?preset=polish&melded=A+2"


def test_an_old_start_page_keeps_its_names_when_a_variant_is_chosen(phone):
    typed = {"players-0": "Ann", "players-1": "Bob", "preset": "polish"}
    headers = {"HX-Current-URL": "http://localhost/", "Scorekeeper": "earlier"}
    address = phone.get("/new", query_string=typed, headers=headers).headers["HX-Redirect"]
    fields = fields_of(page(phone.get(address)).form)
    assert {name: fields[name][0] for name in typed} == typed


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/rules?q=can I wrap an ace", "turn the corner"),
        ("/score?melded=K K K", "+30"),
        ("/score?melded=banana", "is not a card"),
        ("/score?preset=bad", "The variant can be"),
        ("/meld?cards=KH AH 2H", "Not legal"),
        ("/new?preset=polish", "Polish Rummy"),
    ],
)
def test_htmx_on_a_current_page_gets_only_the_part_that_it_swaps(app, phone, address, words):
    headers = {"HX-Request": "true", "HX-Current-URL": "/", "Scorekeeper": app.config["RELEASE"]}
    part = page(phone.get(address, headers=headers))
    assert words in part.text
    assert not part.select("html, form")
