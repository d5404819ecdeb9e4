"""Lines such as “Target: 300”, in which a sheet says how its game ended and when it was played."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.game.stakes import describe_payments, payments
from scorekeeper.rummy.game.standings import Standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.evenings import when_played
from scorekeeper.rummy.rules import Rules, choose_rules

from .cells import SheetLine
from .choices import SheetChoices
from .dates import date_for_csv

_OUR_MARKS = {f"Finish: {finish}" for finish in OPTIONS["finish"].choices}
_LABELS = "target|hands|finish|ended|left|went out last|winner|date|stake|payment"
_FACT = re.compile(rf"({_LABELS}): (.+)", re.IGNORECASE)
_FIGURE = r"\d{1,2}[,. ]\d{3}|\d{1,9}"
_TARGET = re.compile(
    rf"(?:target|(?:play(?:ing|ed)?|first|game|rummy|up) to):? ({_FIGURE})( points)?( wins)?",
    re.IGNORECASE,
)
_GOAL = r"\b(?:to|target|goal|limit|winning)(?: score| total| points| is| was| of| at)*"
_PLAYED_TO = re.compile(rf"{_GOAL}\W+({_FIGURE})(?![\d/:-])", re.IGNORECASE)
_GOAL_LABEL = re.compile(rf"{_GOAL}\W*$", re.IGNORECASE)
_ROUND_FIGURE = re.compile(rf"(?<![\d/:.])(?<!\d-)({_FIGURE})(?<=[05]0)(?![\d/:-])")


@dataclass
class Facts:
    stated: dict[str, list[str]] = field(default_factory=dict)  # The key is a label in lower case.
    mentioned: list[str] = field(default_factory=list)  # These figures may be the target.
    are_ours: bool = False  # The app wrote this sheet. Nobody else writes “Finish: highest”.

    def all(self, label: str) -> list[str]:
        return self.stated.get(label, [])

    def one(self, label: str) -> str:
        return next(iter(self.all(label)), "")

    @property
    def rules(self) -> Rules | None:
        goal = "target" if self.one("target") else "hands"
        if not self.one(goal):
            return None
        try:
            return choose_rules({goal: self.one(goal), "finish": self.one("finish")})
        except InputError as error:
            raise InputError(f"The sheet says how the game ends. {error}") from error


def choose_target(facts: Facts, choices: SheetChoices) -> Rules | None:
    """Asks about a title such as “Rummy 1000”, if the sheet states no target outright."""
    usual = str(Rules().target)
    others = [each for each in facts.mentioned if each != usual and 100 <= int(each) <= 9999]
    if not others:
        return None
    options = {target: f"To {target}" for target in (*others[:3], usual)}
    question = f"The sheet mentions {others[0]}. What was the game played to?"
    return choose_rules({"target": choices.choose("to", "Played", options, question=question)})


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
    if played := when_played(game):
        facts.append(f"Date: {date_for_csv(played)}")
    if game.stake:
        owed = describe_payments(
            payments(game, result), {seat.id: seat.name for seat in game.seats}
        )
        facts += [f"Stake: {game.stake}", *(f"Payment: {payment}" for payment in owed)]
    return facts


def take_facts(lines: Sequence[SheetLine]) -> tuple[Facts, list[SheetLine]]:
    """Returns what the sheet states, and its other lines."""
    facts, others, is_below_scores = Facts(), [], False
    facts.are_ours = any(line.filled[0] in _OUR_MARKS for line in lines)
    for line, below in zip_longest(lines, lines[1:]):
        if fact := _fact_in(line, facts.are_ours):
            label, value = fact
            facts.stated.setdefault(label, []).append(value)
        else:
            facts.mentioned += map(_digits, _labelled_targets(line, below))
            if len(line.numbers) < 2 and not is_below_scores:
                facts.mentioned += map(_digits, _ROUND_FIGURE.findall(",".join(line.filled)))
            others.append(line)
            is_below_scores = is_below_scores or len(line.numbers) > 1
    return facts, others


def _labelled_targets(line: SheetLine, below: SheetLine | None) -> Iterator[str]:
    """Yields each figure that stands after a word such as Target, or in the cell under one."""
    if len(line.numbers) == len(line.filled):
        return
    yield from _PLAYED_TO.findall(" | ".join(line.filled))
    for at, cell in enumerate(line.cells):
        if below and _GOAL_LABEL.search(cell) and re.fullmatch(_FIGURE, below.cell(at)):
            yield below.cell(at)


def _digits(figure: str) -> str:
    return re.sub(r"\D", "", figure)


def _fact_in(line: SheetLine, is_ours: bool) -> tuple[str, str] | None:
    """On a family's own sheet, such words as “Ended: 10 pm” are only notes."""
    if is_ours and not line.numbers and (found := _FACT.fullmatch(line.filled[0])):
        return found[1].lower(), found[2]
    found = _TARGET.fullmatch(" ".join(line.filled))
    return ("target", _digits(found[1])) if found else None
