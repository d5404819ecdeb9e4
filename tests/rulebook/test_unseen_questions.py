"""These questions were model-written apart from the search's own. Never tune on them.

Only shares are shown here, so that running the test reveals no question.
"""

from statistics import mean

from scorekeeper.rulebook.search import trained_search
from tests.helpers.games import cases


def measure():
    asked = [(case, trained_search().find(case["question"])) for case in cases("questions")]
    covered = [(case["ruling"], found) for case, found in asked if case["ruling"]]
    uncovered = [found for case, found in asked if case.get("card_table")]
    off_topic = [found for case, found in asked if not (case["ruling"] or case.get("card_table"))]
    print(f"{len(covered)} covered, {len(uncovered)} uncovered, {len(off_topic)} off the topic")
    assert len(uncovered) >= 60
    return {
        "first": mean(found.ids[:1] == [right] for right, found in covered),
        "in three": mean(right in found.ids[:3] for right, found in covered),
        "sure": mean(found.sure for _, found in covered),
        "right when sure": mean(found.ids[0] == right for right, found in covered if found.sure),
        "sure of uncovered": mean(found.sure for found in uncovered),
        "sure of off-topic": mean(found.sure for found in off_topic),
    }


def test_the_search_is_right_when_sure_and_unsure_of_what_the_book_lacks():
    shares = measure()
    print(", ".join(f"{name} {share:.1%}" for name, share in shares.items()))
    assert shares["first"] >= 0.85
    assert shares["in three"] >= 0.95
    assert shares["sure"] >= 0.75
    assert shares["right when sure"] >= 0.95
    assert shares["sure of uncovered"] <= 0.15
