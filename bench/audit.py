"""How the audit does on simulated hands: `python -m bench.audit [hands] [first seed]`."""

import gc
import sys
from statistics import median

from scorekeeper.rummy.checks.arrangement import unplaceable_cards
from scorekeeper.rummy.checks.audit import audit, melded_cards
from tests.helpers.simulation import SLIPS, Played, play, play_family_rules
from tests.helpers.trials import caught, on_side, slip_trial, trial


def report(hands: dict[int, Played], suits: bool) -> None:
    kinds = [kind for kind in SLIPS if suits or kind != "wrong suit"]
    legal = [trial(played.entered(suits)) for played in hands.values()]
    slips = [slip_trial(p, seed, kind, suits) for seed, p in hands.items() for kind in kinds]
    print(f"\n{'With suits' if suits else 'Bare ranks'}")
    print(f"False warnings: {sum(bool(t.findings) for t in legal)} in {len(legal):,} legal hands")
    sides = ("melded", "held", "all")
    print(f"{'Slips caught':14}", *(f"{side:>16}" for side in sides))
    for kind in (*kinds, "overall"):
        cells = [on_side((t for t in slips if kind in (t.kind, "overall")), s) for s in sides]
        print(f"{kind:14}", *(f"{caught(cell):6.1%} of {len(cell):6,}" for cell in cells))
    named = [
        any(t.slipped.seat in finding.seats for finding in t.findings)
        for t in slips
        if t.findings and t.slipped
    ]
    print(f"The player whose card slipped is named in {sum(named) / len(named):.1%} of catches")
    for name, trials in (("Legal hands", legal), ("With a slip", slips)):
        quiet = [t.hand for t in trials if not t.findings]
        spent = sum(
            unplaceable_cards(melded_cards(hand), hand.dealt_rules) is None for hand in quiet
        )
        times = [1000 * t.seconds for t in trials]
        print(
            f"{name}: silent with the budget spent in {spent / len(trials):.2%};"
            f" median {median(times):.2f} ms, worst {max(times):.0f} ms of processor time"
        )


def main(count: int = 2100, first: int = 0) -> None:
    hands = {seed: play(seed) for seed in range(first, first + count)}
    print(f"{count:,} hands from seed {first}, each also entered with one slip of each kind")
    gc.disable()  # sweeping the thousands of hands kept here would be timed as the audit
    report(hands, suits=True)
    report(hands, suits=False)
    family = [play_family_rules(seed) for seed in hands]
    warned = sum(bool(audit(each.entered(suits))) for each in family for suits in (True, False))
    print(f"\nUnder random options: {warned} false warnings in {count:,} hands, entered both ways")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
