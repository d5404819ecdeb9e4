"""The audit's findings on simulated hands, and how many slips they catch."""

from collections.abc import Iterable
from random import Random
from time import thread_time
from typing import NamedTuple

from scorekeeper.rummy.checks.audit import audit
from scorekeeper.rummy.game.model import Finding, Hand
from tests.helpers.simulation import Placed, Played, slip


class Trial(NamedTuple):
    hand: Hand
    findings: tuple[Finding, ...]
    seconds: float
    kind: str = ""
    slipped: Placed | None = None


def trial(hand: Hand, kind: str = "", slipped: Placed | None = None) -> Trial:
    start = thread_time()
    findings = audit(hand)
    return Trial(hand, findings, thread_time() - start, kind, slipped)


def slip_trial(played: Played, seed: int, kind: str, suits: bool = True) -> Trial:
    wrong, slipped = slip(played, kind, Random(f"{seed} {kind}"))
    return trial(wrong.entered(suits), kind, slipped)


def on_side(trials: Iterable[Trial], side: str) -> list[Trial]:
    return [t for t in trials if t.slipped and side in (t.slipped.side, "all")]


def caught(trials: list[Trial]) -> float:
    return sum(bool(t.findings) for t in trials) / len(trials)
