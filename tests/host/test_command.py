import pytest

from scorekeeper import create_app
from tests.helpers.command import run
from tests.helpers.loopback import Client, Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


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
    assert "must stay awake" in server.output


def test_a_taken_port_gets_a_plain_message(server, tmp_path):
    told = run("--host", "127.0.0.1", "--port", server.port, "--data-dir", tmp_path)
    assert told.startswith(f"Port {server.port} is already in use")
    assert not (tmp_path / "scorekeeper.db").exists()


def test_tables_finds_a_lost_link_and_prints_names_as_text(server, tmp_path, capsys):
    game = Client(server.port).start_game(["Zoë", "\x1b[2JBob\x9b"])
    assert run("tables", "--data-dir", tmp_path / "data", "--public-url", "https://rummy.test") == 0
    players, link = capsys.readouterr().out.splitlines()
    assert players.startswith("Zoë and [2JBob (game 1, ")
    assert link.strip() == "https://rummy.test" + game.split("/games")[0]


def test_mistakes_get_a_sentence(tmp_path):
    here = "--data-dir", tmp_path
    assert "no database at" in run("backup", tmp_path / "copy.db", *here)
    assert "--port takes a number" in run("tables", "--port", "lots", *here)
    assert "SQLite file or a postgresql" in run("tables", "--database", "mysql://x", *here)
    assert "pg_dump" in run("backup", "copy.db", "--database", "postgres:///rummy", *here)
    assert "pg_restore" in run("restore", "copy.db", "--database", "postgres:///rummy", *here)
    (tmp_path / "scorekeeper.db").write_text("a shopping list, not a database")
    assert "cannot be opened" in run("tables", *here)
    assert "the database itself" in run("backup", tmp_path / "scorekeeper.db", *here)


def test_the_wsgi_entry_point_reads_the_variables(monkeypatch, tmp_path):
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", str(tmp_path))
    assert create_app().test_client().get("/healthz").status_code == 200
    assert (tmp_path / "scorekeeper.db").exists()


@pytest.mark.parametrize(
    ("variable", "arguments"),
    [
        ("right", "tables"),
        ("wrong", "--data-dir right tables"),
        ("wrong", "tables --data-dir=right"),
        ("wrong", "--data-dir wrong tables --data-dir right"),
        ("wrong", "--data-dir right tables --port 9000"),
        ("right", "backup copy.db"),
        ("wrong", "backup --data-dir right copy.db"),
        ("wrong", "backup copy.db --data-dir right"),
    ],
)
def test_flags_go_anywhere_and_override_variables(monkeypatch, tmp_path, variable, arguments):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", variable)
    assert run(*arguments.split()) == f"There is no database at {tmp_path}/right/scorekeeper.db."


@pytest.mark.parametrize("arguments", ["backup", "tables copy.db", "score", "tables --data x"])
def test_a_misused_command_shows_its_usage(capsys, arguments):
    assert run(*arguments.split()) == 2
    assert "Usage: scorekeeper" in capsys.readouterr().err
