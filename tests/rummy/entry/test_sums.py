from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.entry.fields import read_final_entry, write_entry
from scorekeeper.rummy.entry.sums import read_sum
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score
from tests.helpers.games import cases


@pytest.mark.parametrize("case", cases("sums"), ids=str)
def test_sum_case(case):
    if "refused" in case:
        with pytest.raises(InputError, match=f"(?i){case['refused']}"):
            read_final_entry(case, Rules())
    else:
        assert score(read_final_entry(case, Rules()), Rules()).points == case["points"]


@pytest.mark.parametrize(
    ("typed", "reopened"),
    [
        ({"net": "45 + 3x10 - 20 = 55"}, {"net": "45+3×10−20"}),
        ({"net": "-45-30"}, {"net": "−45−30"}),
        ({"net": "−1" * 99 + "−11"}, {"net": "−1" * 99 + "−11"}),
        ({"net": "(51)"}, {"net": "-51"}),
        ({"net": "1,000 plus ５"}, {"net": "1000+5"}),
        ({"held_total": "-10-5"}, {"held_total": "10+5"}),
        (
            {"melded_total": "30+25", "held_total": "0"},
            {"melded_total": "30+25", "held_total": "0"},
        ),
    ],
)
def test_a_sum_is_kept_with_its_entry(typed, reopened):
    entry = read_final_entry(typed, Rules())
    assert {name: text for name, text in write_entry(entry).items() if text} == reopened
    assert read_final_entry(reopened, Rules()) == entry


@pytest.mark.parametrize(
    ("field", "text", "words"),
    [
        ("net", "45+-5", "number missing"),
        ("net", "5, 100", "could be a sum, or one number"),
        ("melded_total", "45 ,00", "could be a sum, or one number"),
        ("net", "x5", "number missing"),
        ("net", "2x(10+5)", "brackets"),
        ("net", "4.5+1", "not a whole number"),
        ("net", "45+K", "not a whole number"),
        ("net", "=5", "not a whole number"),
        ("net", "1+" * 100 + "1", "200 characters"),
        ("held_total", "10-25", "less than zero"),
    ],
)
def test_a_refusal_names_the_cause(field, text, words):
    with pytest.raises(InputError, match=words) as caught:
        read_final_entry({field: text}, Rules())
    assert caught.value.field == field


terms = st.tuples(st.sampled_from([1, -1]), st.lists(st.integers(0, 30), min_size=1, max_size=2))


@given(st.lists(terms, min_size=1, max_size=10))
def test_multiplication_binds_first(terms):
    text = "".join(("+" if sign > 0 else "-") + "*".join(map(str, row)) for sign, row in terms)
    found = read_sum(text)
    assert found.total == sum(sign * prod(row) for sign, row in terms)
    assert read_sum(found.negated().text or str(-found.total)).total == -found.total
