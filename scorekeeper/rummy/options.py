"""Every option that a table can choose, each declared once as a field of `Options`.

Forms, addresses, storage, exports, rescoring and the Our card values screen all follow from a
declaration. docs/architecture.md has the steps for adding one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from .errors import InputError
from .option_text import POINTS, WILD_RANKS, form_value, read_special_cards, read_wild_rank
from .text import listed, quote, read_number

OPTION_GROUPS = {
    "values": "Card values",
    "wild": "Jokers and wild cards",
    "bonuses": "Bonuses and deductions",
    "winning": "Winning",
    "dealing": "Dealing",
    "play": "Melds and play",
}


class ValueCard(NamedTuple):
    """How an option is pictured on the Our card values screen.

    The figure under the picture is what `example` scores, so it cannot disagree with a real hand.
    """

    title: str
    note: "str | Callable[[Options], str]"
    picture: str  # These two are cards as the app writes them, such as "A♥ low".
    example: str
    held: bool = False  # The example is left in hand, and not melded.


@dataclass(frozen=True)
class Option:
    """One option's wording, and the values that it can take.

    It has `choices` with the wording of each, or a `span` of numbers, or a function to `parse` it.
    """

    label: str
    default: Any
    group: str  # This key of OPTION_GROUPS is the section of the form that it appears in.
    choices: Mapping[Any, str] = field(default_factory=dict)
    span: range = range(0)
    parse: Callable[[str], Any] | None = None
    unset: str = "None"  # This is shown when its value is None.
    # It can change the points of "cards", a bonus or deduction in a "hand", or a total in a "game".
    affects: Literal["cards", "hand", "game"] | None = None
    # With a `card`, it is edited by tapping that. The editor shows `about` and offers `usual`.
    card: ValueCard | None = None
    about: str = ""
    usual: tuple[int, ...] = ()

    def wording(self, value: Any) -> str:
        return self.unset if value is None else self.choices.get(value, str(value))

    def read(self, name: str, text: str) -> Any:
        try:
            if self.parse:
                return self.parse(text)
            return self._read_choice(text) if self.choices else self._read_number(text)
        except InputError as error:
            error.field = name
            raise

    def _read_choice(self, text: str) -> Any:
        for value in self.choices:
            if text.lower() in (form_value(value), str(value).lower()):
                return value
        allowed = listed(map(form_value, self.choices), "or")
        raise InputError(f"{self.label} can be {allowed}, not {quote(text)}.")

    def _read_number(self, text: str) -> int:
        number = read_number(text, limit=10**9)
        if number not in self.span:
            raise InputError(f"{self.label} can be from {self.span[0]} to {self.span[-1]:,}.")
        return number


_NO_YES = {False: "No", True: "Yes"}


def _option(label: str, default: Any, group: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(label, default, group, **more)})


def _number_card_note(options: "Options") -> str:
    return "face value" if options.values == "face" else "each"


def _joker_note(options: "Options") -> str:
    if not options.jokers:
        return "none in play"
    if not options.jokers_wild:
        return "not wild"
    return "wild" if options.joker_scores == "value" else "left in hand"


@dataclass(frozen=True)
class Options:
    """Every option's value, each of which JSON can hold. `Rules` adds what follows from them.

    A game that was stored before an option existed gets its default, so a default never changes.
    None means that an option is not set. Test for that with `is None`, since 0 is a real value.
    """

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
        card=ValueCard("2 to 9", _number_card_note, picture="2♣ 9♦", example="2 9"),
        about="Each scores its own number, or all of them score 5.",
    )
    high_ace: int = _option(
        "High ace",
        15,
        "values",
        span=POINTS,
        affects="cards",
        card=ValueCard("High ace", "Q-K-A or a set", picture="A♠", example="A high"),
        about="An ace melded above a king, or in a set of aces.",
        usual=(10, 11, 15, 25),
    )
    low_ace: int = _option(
        "Low ace",
        1,
        "values",
        span=POINTS,
        affects="cards",
        card=ValueCard("Low ace", "in A-2-3", picture="A♥ 2♥ 3♥", example="A low"),
        about="An ace melded below a 2."
        " If it scores the same as a high ace, nobody is asked which it is.",
        usual=(1, 5, 10, 15),
    )
    held_ace: int | None = _option(
        "Ace left in hand",
        None,
        "values",
        span=POINTS,
        unset="Same as a high ace",
        affects="cards",
        card=ValueCard("Held ace", "left in hand", picture="A♣", example="A", held=True),
        about="What an ace costs when it is left in hand.",
        usual=(1, 10, 15, 25),
    )
    joker_value: int = _option(
        "Joker value",
        15,
        "values",
        span=POINTS,
        affects="cards",
        card=ValueCard("Joker", _joker_note, picture="joker", example="joker"),
        about="What a joker or any wild card is worth, melded or left in hand.",
        usual=(15, 20, 25, 50),
    )
    special: str | None = _option(
        "Special cards", None, "values", parse=read_special_cards, affects="cards"
    )

    jokers: int = _option(
        "Jokers per deck", 2, "wild", choices={0: "None", 1: "1", 2: "2", 3: "3", 4: "4"}
    )
    jokers_wild: bool = _option("Jokers are wild", True, "wild", choices=_NO_YES, affects="cards")
    wild: str | None = _option(
        "Wild rank",
        None,
        "wild",
        choices=WILD_RANKS,
        parse=read_wild_rank,
        affects="cards",
        about="Every card of this rank is wild, and scores as a joker, even when played as itself.",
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
        "Decks", None, "dealing", choices={1: "1", 2: "2"}, unset="The usual number"
    )
    deal: int | None = _option(
        "Cards dealt", None, "dealing", span=range(1, 56), unset="The usual number"
    )

    wrap: bool = _option("K-A-2 is a run", False, "play", choices=_NO_YES)
    duplicate_suits: bool = _option("A set may repeat a suit", False, "play", choices=_NO_YES)
    going_out: str = _option(
        "Going out",
        "any",
        "play",
        choices={
            "any": "With or without a discard",
            "must-discard": "Must discard",
            "floating": "Floating",
        },
    )
    top_discard: str = _option(
        "Top discard, once taken",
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
        "When the stock runs out",
        "play-on",
        "play",
        choices={"play-on": "Play on", "end": "The hand ends"},
    )


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Options) if each.metadata
}


def value_cards(options: Options) -> dict[str, ValueCard]:
    """Returns each option's card by name, without the joker's if nothing has a joker's value."""
    has_jokers = options.jokers or options.wild
    declared = {name: option.card for name, option in OPTIONS.items() if option.card}
    return {name: card for name, card in declared.items() if has_jokers or card.example != "joker"}
