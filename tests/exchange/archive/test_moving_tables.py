"""Export then import, through the database, for tables made by any run of actions."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rummy.text import name_key, tidy
from scorekeeper.rummy.variants import VARIANTS
from tests.helpers.games import REFERENCE_HAND
from tests.helpers.junk import mangled
from tests.helpers.phones import Phone, words

text = st.text(st.characters(codec="utf-8"), min_size=1, max_size=12).map(tidy).filter(name_key)
seats, points = st.integers(1, 4), st.integers(-200, 400)
cards = st.sampled_from(["", "A 2 3", "AH high, K K K", "A", "7♥ joker 9♥", "none", "QS QS"])
entries = st.one_of(
    st.fixed_dictionaries({"net": points}),
    st.fixed_dictionaries({"melded": cards, "held": cards}, optional={"playing": st.just("y")}),
    st.fixed_dictionaries({"melded_total": points}, optional={"held_total": points}),
)
options = st.fixed_dictionaries(
    {"preset": st.sampled_from(list(VARIANTS))},
    optional={"low_ace": st.just(15), "out_bonus": st.just(25), "partners": st.just("y")},
)
moves = st.sampled_from(["deal", "sit-out", "leave", "come-back"])


def action(path, **fields):
    return st.tuples(st.just(path), st.fixed_dictionaries(fields))


actions = st.one_of(
    *[st.tuples(st.just("hand"), st.lists(entries, min_size=4, max_size=5))] * 3,
    action("/player", seat=seats, move=moves),
    action("/player", seat=seats, to=seats),
    action("/player", seat=seats, name=text),
    action("/players", name=text, total=points, seat=seats),
    action("/adjustments", seat=seats, points=points.map("{:+}".format), note=text),
    st.tuples(st.just("/options"), options),
    action("/hands/1/went-out", seat_id=seats),
    action("house-rules", text=text),
    *map(action, ["/hands/1/delete", "/hands/1/dismiss", "/end", "/resume", "/rematch"]),
)


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.lists(text, min_size=4, max_size=4, unique_by=name_key),
    options,
    st.lists(actions, min_size=4, max_size=14),
)
def test_export_then_import_preserves_any_table(app, names, chosen, steps):
    phone = Phone(app)
    game = phone.start(names, **chosen)
    phone.post(game.table + "/phone", person=0)  # as an import leaves it
    for path, fields in steps:
        if path == "hand":
            number = len(game.json["hands"]) + 1
            for seat, entry in enumerate(fields, 1):
                game.post(f"/hands/{number}/edit", seat=seat, confirm="y", **entry)
        elif path == "house-rules":
            phone.post(f"{game.table}/{path}", **fields)
        else:
            assert game.post(path, **fields).status_code < 500
        game = phone.at(phone.get(game.table))
    exported = phone.get(game.table + ".json")
    moved = phone.at(phone.upload(exported.data))
    assert phone.get(moved.table + ".json").data == exported.data
    for path in (f"/games/{each['number']}.json" for each in exported.json["games"]):
        assert phone.get(moved.table + path).json == phone.get(game.table + path).json
    for path in ("/history", "/statistics", "/house-rules"):
        assert words(phone.get(moved.table + path)) == words(phone.get(game.table + path))
    assert words(moved.get()) == words(game.get())


@pytest.fixture
def exported(phone):
    game = phone.start(4).play([*REFERENCE_HAND[:3], ("", "AC")], [1, 2, 3, 4])
    game.do("/adjustments", seat=1, points="+5", note="Tea")
    return phone.get(game.table + ".json").text


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ('"format":3', '"format":4', "newer Scorekeeper"),
        ('"format":3', '"totals":[],"format":3', "not a table’s JSON"),
        ('"ended_early":false', '"ended_early":fa', "damaged or incomplete"),
        ('"net":4', '"net":4,"bonus":1', "unknown field `bonus`"),
        ("8♥", "8Z", "is not cards"),
        ('["low"]', "[]", "does not say what each melded ace is"),
        ('"name":"Bob"', '"name":"ann"', "same name"),
    ],
)
def test_a_faulty_file_is_refused_whole(app, exported, old, new, sentence):
    phone = Phone(app)
    response = phone.upload(exported.replace(old, new).encode())
    assert response.status_code == 422
    assert sentence in words(response, ".error")
    assert "Welcome back" not in words(phone.get("/"), "header")


def test_a_format_1_hand_of_nine_players_imports_and_exports(phone):
    table = phone.get(phone.start(8).play([5]).table + ".json").json
    [game] = table["games"]
    table["format"] = 1
    table["people"].append({"id": 9, "name": "Ida"})
    game["seats"][7]["left_before"] = 2
    game["seats"].append({"id": 9, "person": 9, "sits_out": 2})
    game["hands"][0]["players"].append(9)
    moved = phone.at(phone.upload(json.dumps(table).encode()))
    for seat in range(2, 10):
        moved.enter(1, seat, net=seat)
    again = phone.at(phone.upload(phone.get(moved.table + ".json").data))
    assert again.play([0] * 7).totals == [5, 2, 3, 4, 5, 6, 7, 8, 9]
    assert [hand["complete"] for hand in again.json["hands"]] == [True, True]


@pytest.mark.slow
def test_a_mangled_file_is_refused_or_makes_a_table_whose_pages_open(phone, exported):
    random, accepted = Random(1), 0
    for _ in range(400):
        response = phone.upload(mangled(exported, random))
        assert response.status_code in (303, 422)
        if response.status_code == 303:
            accepted += 1
            for path in ("", "/hands/1", "/hands/1/edit", "/sheet", ".json", ".csv"):
                assert phone.get(f"{response.location}/games/1{path}").status_code in (200, 404)
    assert accepted > 10
