import json
import shutil

import pytest

from scorekeeper import create_app
from scorekeeper.cli import main
from tests.helpers.loopback import Client, Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return str(stopped.value)


def test_after_a_restart_the_banner_links_the_latest_table_and_open_forms_work(server, tmp_path):
    phone = Client(server.port)
    game = phone.start_game(["Ann", "Bob"])
    server.kill()
    server.start()
    phone.connect(server.port)
    assert phone.post(game + "/hands/1/edit", seat=1, net=5).status == 303
    assert f"Latest table: http://127.0.0.1:{server.port}{game.split('/games')[0]}" in server.output
    assert str(tmp_path / "data" / "scorekeeper.db") in server.output
    assert "▄▄▄▄▄" in server.output


def test_a_taken_port_gets_a_plain_message(server, tmp_path):
    told = refusal("--host", "127.0.0.1", "--port", server.port, "--data-dir", tmp_path)
    assert told.startswith(f"Port {server.port} is already in use")


def test_tables_finds_a_lost_link_and_prints_names_as_text(server, tmp_path, capsys):
    game = Client(server.port).start_game(["Zoë", "\x1b[2JBob\x9b"])
    main(["tables", "--data-dir", str(tmp_path / "data"), "--public-url", "https://rummy.test"])
    players, link = capsys.readouterr().out.splitlines()
    assert players.startswith("Zoë and [2JBob (game 1, ")
    assert link.strip() == "https://rummy.test" + game.split("/games")[0]


def test_a_backup_made_while_serving_restores_as_the_manual_says(server, tmp_path):
    data, phone = tmp_path / "data", Client(server.port)
    game = phone.start_game(["Ann", "Bob"])
    phone.post(game + "/hands/1/totals", **{"seat-1-net": 10, "seat-2-net": -20})
    main(["--data-dir", str(data), "backup", str(tmp_path / "copy.db")])
    phone.post(game + "/delete")
    server.kill()
    for file in data.glob("scorekeeper.db*"):
        shutil.move(file, tmp_path)
    shutil.copy(tmp_path / "copy.db", data / "scorekeeper.db")
    assert json.loads(Client(server.start().port).get(game + ".json").text)["totals"] == [10, -20]


def test_mistakes_get_a_sentence(tmp_path):
    here = "--data-dir", tmp_path
    assert "no database at" in refusal("backup", tmp_path / "copy.db", *here)
    assert "--port takes a number" in refusal("tables", "--port", "lots", *here)
    assert "SQLite file or a postgresql" in refusal("tables", "--database", "mysql://x", *here)
    assert "pg_dump" in refusal("backup", "copy.db", "--database", "postgres:///rummy", *here)
    (tmp_path / "scorekeeper.db").write_text("a shopping list, not a database")
    assert "cannot be opened" in refusal("tables", *here)
    assert "the database itself" in refusal("backup", tmp_path / "scorekeeper.db", *here)


def test_the_wsgi_entry_point_reads_the_variables(monkeypatch, tmp_path):
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", str(tmp_path))
    assert create_app().test_client().get("/healthz").status_code == 200
    assert (tmp_path / "scorekeeper.db").exists()
