"""What must become of every entry, worked out with none of the app's code.

Each entry has a mark of its own, which can be read back from its points.
"""

from collections import Counter
from typing import NamedTuple

STEP = 30  # An entry's points are its mark times this, with at most 24 more for its cards.


def mark_of(points):
    return points // STEP


class Found(NamedTuple):
    game: int
    hand: int
    name: str


class Made(NamedTuple):
    name: str
    game: int | str  # This is text if the phone had started the game itself.
    beside: set  # These marks were in the same hand on its phone's screen.
    apart: set  # These were in that game's other hands.


class Model:
    def __init__(self):
        self.made = {}
        self.given_up = set()  # Someone who was shown these replaced, dropped or deleted them.
        self.moved = {}  # An answer put each of these somewhere else, and has its number here.
        self.changed_game = set()
        self.given_to = set()  # An answer said that this mark's player is the one with this name.

    def check(self, saved, waiting, unsent):
        """`saved` lists each mark on a score sheet, with where it is."""
        twice = [mark for mark, times in Counter(mark for mark, _ in saved).items() if times > 1]
        assert not twice, f"{twice} count twice."
        found = dict(saved)
        lost = set(self.made) - set(found) - waiting - unsent - self.given_up
        assert not lost, f"{lost} are lost."
        for mark, place in found.items():
            made = self.made[mark]
            is_theirs = place.name == made.name or (mark, place.name) in self.given_to
            assert is_theirs, f"{mark} went to another player."
            if isinstance(made.game, int) and mark not in self.changed_game:
                assert place.game == made.game, f"{mark} went to another game."
            for other in (made.beside | made.apart) & set(found):
                if self.moved.get(mark) != self.moved.get(other):
                    continue
                together = found[other][:2] == place[:2]
                assert together == (other in made.beside), f"{mark} and {other} are misfiled."
                if not {mark, other} & self.changed_game:
                    assert found[other].game == place.game, f"{mark} and {other} were one game."
