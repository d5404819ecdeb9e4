"""A database that fails gives a clear page, and the entry can be sent again from it."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.storage import database
from scorekeeper.storage.database import db
from scorekeeper.web.pages import importing
from tests.helpers.phones import Form, Phone, page, words
from tests.helpers.trouble import full, locked, unreachable


@pytest.mark.parametrize(
    ("trouble", "sentence"),
    [(locked, "is busy"), (unreachable, "cannot reach the saved scores"), (full, "disk is full")],
)
def test_the_input_is_kept(make_app, monkeypatch, trouble, sentence):
    monkeypatch.setattr(database, "TIMEOUT", 1)
    phone = Phone(make_app())
    game = phone.start()
    form = game.form(1, 1)
    with phone.app.app_context():
        engine = db.engine
    with trouble(engine):
        response = form.send(melded="K K K", held="4")
        assert phone.get("/healthz").status_code == (503 if trouble is unreachable else 200)
    assert response.status_code == 503
    assert sentence in words(response)
    assert "K K K" in words(response)
    assert game.json["hands"] == []
    Form(phone, response, "form").send()
    assert game.json["hands"][0]["entries"][0]["points"] == 26


def test_an_import_can_be_tried_again_with_its_choices_kept(make_app):
    phone, sheet = Phone(make_app()), b"Ann,Bob\n10,20\n30,25"
    with phone.app.app_context():
        engine = db.engine
    with full(engine):
        response = phone.upload(sheet, holds="running")
    assert page(response).select_one("form [type=file]")["name"] == "file"
    again = Form(phone, response, "form").send(file=(io.BytesIO(sheet), "sheet.csv"))
    assert phone.at(again).totals == [30, 25]


def test_a_table_can_save_while_a_file_sent_from_it_is_read(game, monkeypatch):
    other, read = game.on_another_phone(), importing.import_table

    def slowly(text):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(other.play, [1, 2]).result()
        return read(text)

    monkeypatch.setattr(importing, "import_table", slowly)
    exported = game.phone.get(game.table + ".json").data
    assert game.phone.at(game.phone.upload(exported, game.table + "/import")).totals == [0, 0]
    assert game.totals == [1, 2]
