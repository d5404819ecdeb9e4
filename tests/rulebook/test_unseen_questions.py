"""These questions were model-written apart from the search's own. Never tune on them."""

from scorekeeper.rulebook.search import search
from tests.records import cases


def test_the_right_ruling_comes_first_or_in_the_first_three():
    asked = [(c["ruling"], search(c["question"])) for c in cases("questions") if c["ruling"]]
    first = sum(found[:1] == [right] for right, found in asked) / len(asked)
    in_three = sum(right in found[:3] for right, found in asked) / len(asked)
    print(f"{len(asked)} questions: {first:.1%} first, {in_three:.1%} in the first three")
    assert first >= 0.85
    assert in_three >= 0.95
