"""Real processes: saving at once, being killed, and sharing a database."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest

from tests.helpers.games import NAMES
from tests.helpers.loopback import Client, Server


def points(client, game):
    hands = json.loads(client.get(game + ".json").text)["hands"]
    return [[entry["points"] for entry in hand["entries"]] for hand in hands]


@pytest.mark.slow
def test_eight_seats_saving_at_once_lose_and_double_nothing(new_database, tmp_path):
    with Server(tmp_path, "--database", new_database()) as server:
        phones = [Client(server.port) for _ in NAMES]
        game = phones[0].start_game(NAMES, target=10_000)

        def save(seat, hand):
            path = f"{game}/hands/{hand}/edit"
            return [phones[seat - 1].post(path, seat=seat, net=hand + seat).status for _ in "12"]

        with ThreadPoolExecutor(8) as pool:
            for hand in range(1, 51):
                assert list(pool.map(save, range(1, 9), [hand] * 8)) == [[303, 303]] * 8
        assert points(phones[0], game) == [list(range(h + 1, h + 9)) for h in range(1, 51)]
        assert phones[0].get(game.split("/games")[0] + "/version").text.startswith("401-")


def test_two_processes_migrate_at_once_and_then_share_a_game(new_database, tmp_path):
    database, key = new_database(), {"SCOREKEEPER_SECRET_KEY": "shared"}
    servers = [Server(tmp_path / name, "--database", database, env=key) for name in "ab"]
    try:
        for server in servers:
            server.launch()
        for server in servers:
            server.wait()
        phone = Client(servers[0].port)
        game = phone.start_game(NAMES[:2])
        for turn in range(20):
            hand, seat = divmod(turn, 2)
            phone.connect(servers[seat].port)
            assert (
                phone.post(f"{game}/hands/{hand + 1}/edit", seat=seat + 1, net=turn).status == 303
            )
            phone.connect(servers[1 - seat].port)
            assert points(phone, game)[-1][-1] == turn
    finally:
        for server in servers:
            server.kill()


@pytest.mark.slow
def test_every_acknowledged_entry_survives_fifty_kills(new_database, tmp_path):
    random, acknowledged = Random(500), []
    with Server(tmp_path, "--database", new_database()) as server:
        phone = Client(server.port)
        games = [phone.start_game(NAMES, target=10_000) for _ in range(20)]

        def stream():
            """Saves until the server dies, beginning with the one that went unanswered."""
            for turn in count(len(acknowledged)):
                place, table = divmod(turn, len(games))
                hand, seat = divmod(place, 8)
                path = f"{games[table]}/hands/{hand + 1}/edit"
                try:
                    assert phone.post(path, seat=seat + 1, net=-place).status == 303
                except ConnectionError:
                    return
                acknowledged.append(turn)

        with ThreadPoolExecutor(1) as pool:
            for _ in range(50):
                before, saving = len(acknowledged), pool.submit(stream)
                while len(acknowledged) == before and not saving.done():
                    time.sleep(0.002)
                time.sleep(random.uniform(0, 0.03))
                server.kill()
                saving.result()
                server.start()
        assert len(acknowledged) >= 50
        for table, game in enumerate(games):
            stored = [p for hand in points(phone, game) for p in hand]
            assert stored == [-place for place in range(len(stored))]
            # The very last save may have been stored without being acknowledged.
            assert len(stored) - len(acknowledged[table :: len(games)]) in (0, 1)
            stamp = phone.get(game.split("/games")[0] + "/version").text
            assert stamp.startswith(f"{1 + len(stored)}-")
