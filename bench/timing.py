"""Timing requests, and printing each figure beside its target."""

import time
from collections.abc import Callable, Mapping
from statistics import median

from tests.helpers.loopback import Reply

ROUNDS, BATCH = 30, 10

Request = Callable[[], Reply]


def timed(request: Request, *statuses: int) -> float:
    """In seconds. Any other answer would mean that something else had been measured."""
    start = time.perf_counter()
    reply = request()
    taken = time.perf_counter() - start
    if reply.status not in statuses:
        raise RuntimeError(f"Expected {statuses}, not {reply.status}: {reply.text[:3000]}")
    return taken


def medians(requests: Mapping[str, Request], before: Mapping[str, Request]) -> dict[str, float]:
    """They take turns, so that a busy moment slows them all alike. `before` is not timed."""
    times: dict[str, list[float]] = {name: [] for name in requests}
    for _ in range(ROUNDS):
        for name, request in requests.items():
            for _ in range(BATCH):
                if name in before:
                    timed(before[name], 303)
                times[name].append(timed(request, 200, 204, 303))
    return {name: median(taken) for name, taken in times.items()}


def report(measure: str, figure: float, target: float | None, unit: str, note: str = "") -> None:
    verdict = "met" if target is not None and figure <= target else "MISSED"
    judged = "" if target is None else f"target {target:g}{unit:4} {verdict}"
    print(f"{measure:44}{figure:8.2f}{unit:4} {judged:22}{note}")
