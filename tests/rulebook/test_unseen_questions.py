"""These questions were model-written apart from the search's own. Never tune on them.

Only shares are shown here, so that running the test reveals no question.
"""

from statistics import mean

from scorekeeper.rulebook.search import trained_search
from tests.helpers.games import cases


def measure():
    asked = [(case["ids"], trained_search().find(case["q"])) for case in cases("questions")]
    covered = [(right, found) for right, found in asked if right]
    near_misses = [found for right, found in asked if not right]
    print(f"{len(covered)} covered, {len(near_misses)} near misses")
    assert len(near_misses) >= 60
    return {
        "first": mean(any(name in right for name in found.ids[:1]) for right, found in covered),
        "in three": mean(any(name in right for name in found.ids[:3]) for right, found in covered),
        "sure": mean(found.sure for _, found in covered),
        "right when sure": mean(found.ids[0] in right for right, found in covered if found.sure),
        "sure of near misses": mean(found.sure for found in near_misses),
    }


def test_the_search_is_right_when_sure_and_unsure_of_what_the_book_lacks():
    shares = measure()
    print(", ".join(f"{name} {share:.1%}" for name, share in shares.items()))
    assert shares["first"] >= 0.85
    assert shares["in three"] >= 0.95
    assert shares["sure"] >= 0.85
    assert shares["right when sure"] >= 0.98
    assert shares["sure of near misses"] <= 0.10
