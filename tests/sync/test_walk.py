"""The real outbox and the real server, on a seeded random walk, against an independent model."""

from collections import Counter

import pytest

from tests.sync.walk.walk import Walk


def walk_through(make_app, scripts, seeds, steps):
    seen = Counter()
    for seed in seeds:
        walk = Walk(make_app(), scripts, seed)
        try:
            for _ in range(steps):
                walk.step()
            walk.finish()
        except AssertionError as error:
            error.add_note("\n".join([f"Seed {seed}, after:", *walk.log]))
            raise
        seen += walk.seen
    print(dict(seen))
    return seen


def test_every_entry_is_saved_once_or_waits_or_was_discarded(make_app, scripts):
    seen = walk_through(make_app, scripts, range(2), 60)
    assert seen["lost replies"] and seen["Two phones entered hand N"]


@pytest.mark.slow
@pytest.mark.parametrize("first", [99, 106])
def test_a_long_walk(make_app, scripts, first):
    seen = walk_through(make_app, scripts, range(first, first + 7), 130)
    wanted = {"restores", "games started offline", "answers undone", "Where does hand N go?"}
    assert wanted <= set(seen)
