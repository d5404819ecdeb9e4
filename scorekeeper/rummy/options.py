"""What an option is, and how its value is read from a form or an address."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from .errors import Fault
from .option_text import POINTS, WILD_RANKS, form_value, read_special_cards, read_wild_rank
from .text import listed, quote, read_number

GROUPS = {
    "values": "Card values",
    "wild": "Jokers and wild cards",
    "bonuses": "Bonuses and deductions",
    "winning": "Winning",
    "dealing": "Dealing",
    "play": "Melds and play",
}


@dataclass(frozen=True)
class Option:
    """Has `choices`, each with its wording, or a `span` of numbers, or a parser for its text."""

    label: str
    default: Any
    group: str  # a key of GROUPS
    choices: Mapping[Any, str] = field(default_factory=dict)
    span: range = range(0)
    parse: Callable[[str], Any] | None = None
    unset: str = "None"  # the wording of None
    # The points that it can change: those of a card, a hand's beyond its cards, or a game's total.
    affects: Literal["cards", "hand", "game"] | None = None

    def read(self, name: str, text: str) -> Any:
        try:
            if self.parse:
                return self.parse(text)
            return self._read_choice(text) if self.choices else self._read_number(text)
        except Fault as fault:
            fault.field = name
            raise

    def _read_choice(self, text: str) -> Any:
        for value in self.choices:
            if text.lower() in (form_value(value), str(value).lower()):
                return value
        allowed = listed(map(form_value, self.choices), "or")
        raise Fault(f"{self.label} can be {allowed}, not {quote(text)}.")

    def _read_number(self, text: str) -> int:
        number = read_number(text, limit=10**9)
        if number not in self.span:
            raise Fault(f"{self.label} can be from {self.span[0]} to {self.span[-1]:,}.")
        return number


_NO_YES = {False: "No", True: "Yes"}


def _option(label: str, default: Any, group: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(label, default, group, **more)})


@dataclass(frozen=True)
class Options:
    """Every option's value. A game that was stored without an option has its default."""

    preset: str = "standard"

    # Exactly one of `target` and `hands` is set.
    target: int | None = _option("Target", 500, "winning", span=range(50, 10_001))
    hands: int | None = _option("Number of hands", None, "winning", span=range(1, 101))
    finish: str = _option(
        "Who wins at the target",
        "highest",
        "winning",
        choices={
            "highest": "Highest total",
            "went-out": "Whoever went out",
            "must-go-out": "Only by going out",
        },
    )

    values: str = _option(
        "Card values",
        "face",
        "values",
        choices={"face": "Face value", "5-10-15": "5/10/15"},
        affects="cards",
    )
    high_ace: int = _option("High ace", 15, "values", span=POINTS, affects="cards")
    low_ace: int = _option("Low ace", 1, "values", span=POINTS, affects="cards")
    held_ace: int | None = _option(
        "Ace left in hand", None, "values", span=POINTS, unset="As a high ace", affects="cards"
    )
    joker_value: int = _option("Joker value", 15, "values", span=POINTS, affects="cards")
    special: str | None = _option(
        "Special cards", None, "values", parse=read_special_cards, affects="cards"
    )

    jokers: int = _option(
        "Jokers per deck", 2, "wild", choices={0: "None", 1: "1", 2: "2", 3: "3", 4: "4"}
    )
    jokers_wild: bool = _option("Jokers are wild", True, "wild", choices=_NO_YES, affects="cards")
    wild: str | None = _option(
        "Wild rank", None, "wild", choices=WILD_RANKS, parse=read_wild_rank, affects="cards"
    )
    joker_scores: str = _option(
        "A melded wild card scores",
        "value",
        "wild",
        choices={"value": "The joker value", "as-card": "As the card it stands for"},
        affects="cards",
    )

    four_of_a_kind: str = _option(
        "Four of a kind laid at once",
        "single",
        "bonuses",
        choices={"single": "Counts once", "double": "Counts double"},
        affects="cards",
    )
    out_bonus: int = _option("Bonus for going out", 0, "bonuses", span=POINTS, affects="hand")
    lead_bonus: int = _option("Bonus for the leader", 0, "bonuses", span=POINTS, affects="game")
    nobody_out: str = _option(
        "Cards in hand when nobody goes out",
        "deduct",
        "bonuses",
        choices={"deduct": "Count against you", "forgive": "Do not count"},
        affects="hand",
    )

    decks: int | None = _option(
        "Decks", None, "dealing", choices={1: "1", 2: "2"}, unset="By players"
    )
    deal: int | None = _option(
        "Cards dealt", None, "dealing", span=range(1, 56), unset="By players"
    )

    wrap: bool = _option("K-A-2 is a run", False, "play", choices=_NO_YES)
    duplicate_suits: bool = _option("A set may repeat a suit", False, "play", choices=_NO_YES)
    going_out: str = _option(
        "Going out",
        "any",
        "play",
        choices={"any": "Discard or not", "must-discard": "Must discard", "floating": "Floating"},
    )
    top_discard: str = _option(
        "Top discard",
        "keep",
        "play",
        choices={"keep": "May be kept", "must-meld": "Must be melded"},
    )
    call: str = _option(
        "Call on a missed play",
        "rummy",
        "play",
        choices={"rummy": "Rummy", "stop": "Stop", "none": "No call"},
    )
    empty_stock: str = _option(
        "Empty stock", "play-on", "play", choices={"play-on": "Play on", "end": "Ends the hand"}
    )


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Options) if each.metadata
}
