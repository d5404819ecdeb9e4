import json
from pathlib import Path
from random import Random

import pytest

from scorekeeper.rummy.text import name_key, tidy
from scorekeeper.web.display.names import short_names
from tests.helpers.phones import page, words

CASES = json.loads((Path(__file__).parents[1] / "cases/short-names.json").read_text("utf-8"))


@pytest.mark.parametrize("table", CASES)
def test_a_name_is_shortened_as_far_as_the_others_allow(table):
    assert short_names(tuple(table)) == table


def test_no_two_people_ever_share_a_short_name():
    random = Random(0)
    for _ in range(300):
        typed = ("".join(random.choices("aaaAb1 ß👵", k=random.randint(1, 9))) for _ in range(30))
        names = tuple({name_key(name): tidy(name) for name in typed if name_key(name)}.values())
        assert len({short.lower() for short in short_names(names).values()}) == len(names)


def test_a_chip_follows_a_new_name_at_the_table(phone):
    game = phone.start(["Grandma", "Bob"])

    def chips():
        return [chip["data-short"] for chip in page(game.get("/players")).select(".chip")]

    assert chips() == ["G", "B"]
    phone.post(game.table + "/people", name="Grandpa")
    assert chips() == ["Gma", "B", "Gpa"]


def test_the_chart_tells_apart_names_that_begin_and_end_alike(phone):
    game = phone.start(["Grandmother Smith", "Grandfather Smith", "Grandmother Jones", "Bo"])
    assert words(game.play([500, 1, 2, 3]).get(), ".race g text") == "GSm Grandfat… GJ Bo"
