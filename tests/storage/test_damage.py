"""A database that breaks under a running server is called damaged, and what was typed is kept."""

import pytest

from scorekeeper.settings import read_settings
from scorekeeper.storage.backup import close_database
from scorekeeper.storage.database import db
from scorekeeper.web.app import build_app
from tests.helpers.phones import Phone, words


@pytest.mark.parametrize("sound_bytes", [0, 4096])
def test_pages_name_the_damage_rather_than_ask_for_patience(tmp_path, sound_bytes):
    settings = read_settings({"data_dir": str(tmp_path)})
    phone = Phone(build_app(settings))
    game = phone.start()
    form = game.form(1, 1)
    with phone.app.app_context():
        close_database(db.engine)
    whole = settings.sqlite_file.read_bytes()
    settings.sqlite_file.write_bytes(whole[:sound_bytes].ljust(len(whole), b"?"))
    saving = form.send(melded="K K K")
    for response in (saving, game.get()):
        assert response.status_code == 503
        assert "is damaged" in words(response)
        assert "in a moment" not in words(response)
    assert "K K K" in words(saving)
