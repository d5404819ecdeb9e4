"""Lines such as “Target: 300”, in which a sheet says how its game ended and when it was played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.rules import Rules, choose_rules

from .cells import SheetLine
from .dates import write_date

_FACT = re.compile(r"(hands|finish|ended|left|went out last|winner|date): (.+)", re.IGNORECASE)
_TARGET = re.compile(r"(target|(playing|played|first|game) to):? (\d+)( points)?", re.IGNORECASE)


@dataclass
class Facts:
    stated: dict[str, list[str]] = field(default_factory=dict)  # The key is a label in lower case.

    def all(self, label: str) -> list[str]:
        return self.stated.get(label, [])

    def one(self, label: str) -> str:
        return next(iter(self.all(label)), "")

    @property
    def rules(self) -> Rules | None:
        """The rules that the sheet states. One that says “Hands: 7” may only be counting them."""
        goal = "target" if self.one("target") else "hands"
        if not self.one("target") and not (self.one("hands") and self.one("finish")):
            return None
        try:
            return choose_rules({goal: self.one(goal), "finish": self.one("finish")})
        except InputError as error:
            raise InputError(f"The sheet says how the game ends. {error}") from error

    @property
    def are_ours(self) -> bool:
        """Whether the app wrote this sheet. Nobody else writes “Finish: highest”."""
        return bool(self.one("finish"))


def write_facts(game: Game, result: Standings) -> list[str]:
    rules, hands = game.rules, result.counted_hands
    facts = [f"Hands: {rules.hands}" if rules.hands else f"Target: {rules.target}"]
    facts.append(f"Finish: {rules.finish}")
    if game.ended_early:
        facts.append("Ended: early")
    # Someone who has left cannot win, but leaving after the win changes nothing.
    end = hands[-1] if hands and result.over and not game.ended_early else game.next_hand
    left = [seat for seat in game.seats if seat.left_before and seat.left_before <= end.position]
    facts += [f"Left: {seat.name}" for seat in left]
    if rules.finish != "highest" and hands and (out := hands[-1].out_seat):
        facts.append(f"Went out last: {game.seat[out].name}")
    facts += [f"Winner: {game.seat[seat].name}" for seat in result.winners]
    if not game.undated:
        facts.append(f"Date: {write_date(game.played or game.started)}")
    return facts


def take_facts(lines: Sequence[SheetLine]) -> tuple[Facts, list[SheetLine]]:
    """Returns what the sheet states, and its other lines."""
    facts, others = Facts(), []
    for line in lines:
        text = " ".join(line.filled)
        if found := _TARGET.fullmatch(text):
            facts.stated.setdefault("target", []).append(found[3])
        elif len(line.filled) <= 2 and (found := _FACT.fullmatch(text)):
            facts.stated.setdefault(found[1].lower(), []).append(found[2])
        else:
            others.append(line)
    return facts, others
