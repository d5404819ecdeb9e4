"""The options that a table can choose, and the variants that preset them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .faults import Fault
from .text import count_of, listed, quote, read_number

MIN_PLAYERS, MAX_PLAYERS = 2, 8


class Preset(NamedTuple):
    title: str
    summary: str
    options: Mapping[str, Any]
    max_players: int = MAX_PLAYERS
    turn_by_turn: bool = False  # the sheet is kept up during play


PRESETS = {
    "standard": Preset("Rummy 500", "Face values, two wild jokers, first to 500.", {}),
    "no-jokers": Preset(
        "Rummy 500 without jokers", "The same game with nothing wild.", {"jokers": 0}
    ),
    "5-10-15": Preset(
        "5/10/15", "2 to 9 score 5, tens and faces 10, aces 15.", {"values": "5-10-15"}
    ),
    "floating": Preset(
        "Floating",
        "Meld your last card and you float until you discard.",
        {"going_out": "floating"},
    ),
    "basic": Preset(
        "500 Rum, basic rules",
        "No jokers, no calls, and an empty stock ends the hand.",
        {"jokers": 0, "call": "none", "empty_stock": "end"},
    ),
    "polish": Preset(
        "Polish Rummy",
        "One hand for 2 to 4 players, scored turn by turn.",
        {"jokers": 0, "hands": 1, "deal": 7}
        | {"top_discard": "must-meld", "call": "stop", "empty_stock": "end"},
        max_players=4,
        turn_by_turn=True,
    ),
}


@dataclass(frozen=True)
class Option:
    """Either `choices`, each with its wording, or a `span` of numbers."""

    label: str
    choices: Mapping[Any, str] = field(default_factory=dict)
    span: range = range(0)

    def read(self, name: str, text: str) -> Any:
        if self.choices:
            for value in self.choices:
                if text.lower() in (form_value(value), str(value).lower()):
                    return value
            allowed = listed(map(form_value, self.choices), "or")
            raise Fault(f"{self.label} can be {allowed}, not {quote(text)}.", name)
        number = read_number(text, name, limit=10**9)
        if number not in self.span:
            raise Fault(f"{self.label} can be from {self.span[0]} to {self.span[-1]:,}.", name)
        return number


_YES_NO = {False: "No", True: "Yes"}
OPTIONS = {
    "target": Option("Target", span=range(50, 10_001)),
    "hands": Option("Number of hands", span=range(1, 101)),
    "values": Option("Card values", {"face": "Face value", "5-10-15": "5/10/15"}),
    "low_ace": Option("Low ace", {1: "1", 5: "5", 15: "15"}),
    "jokers": Option("Jokers per deck", {0: "None", 1: "1", 2: "2"}),
    "joker_value": Option("Joker value", span=range(101)),
    "decks": Option("Decks", {1: "1", 2: "2"}),
    "deal": Option("Cards dealt", span=range(1, 54)),
    "finish": Option(
        "Winner when several reach the target",
        {"highest": "Highest total", "went-out": "Whoever went out"},
    ),
    "out_bonus": Option("Bonus for going out", span=range(101)),
    "wrap": Option("K-A-2 is a run", _YES_NO),
    "duplicate_suits": Option("A set may repeat a suit", _YES_NO),
    "going_out": Option(
        "Going out",
        {"any": "Discard or not", "must-discard": "Must discard", "floating": "Floating"},
    ),
    "top_discard": Option("Top discard", {"keep": "May be kept", "must-meld": "Must be melded"}),
    "call": Option("Call on a missed play", {"rummy": "Rummy", "stop": "Stop", "none": "No call"}),
    "empty_stock": Option("Empty stock", {"play-on": "Play on", "end": "Ends the hand"}),
}


def form_value(value: object) -> str:
    """An option's value as it appears in a form or an address."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


@dataclass(frozen=True)
class Rules:
    """Every option's value. Make one with `choose_rules`."""

    preset: str = "standard"
    target: int | None = 500  # exactly one of `target` and `hands` is set
    hands: int | None = None
    values: str = "face"
    low_ace: int = 1
    jokers: int = 2
    joker_value: int = 15
    decks: int | None = None  # `decks` and `deal` follow the players unless set
    deal: int | None = None
    finish: str = "highest"
    out_bonus: int = 0
    wrap: bool = False
    duplicate_suits: bool = False
    going_out: str = "any"
    top_discard: str = "keep"
    call: str = "rummy"
    empty_stock: str = "play-on"

    @property
    def variant(self) -> Preset:
        return PRESETS[self.preset]

    @property
    def goal(self) -> str:
        return f"Best after {count_of(self.hands, 'hand')}" if self.hands else f"To {self.target}"

    @property
    def deck_count(self) -> int:
        """Two unless known: without a game, no card that could be there is refused."""
        return self.decks or 2

    @property
    def card_count(self) -> int:
        return self.deck_count * (52 + self.jokers)

    def for_players(self, players: int) -> "Rules":
        """These rules with `decks` and `deal` settled."""
        decks = self.decks or (1 if players <= 4 else 2)
        return replace(self, decks=decks, deal=self.deal or (13 if players == 2 else 7))

    def check_players(self, players: int) -> None:
        most = self.variant.max_players
        if not MIN_PLAYERS <= players <= most:
            raise Fault(f"{self.variant.title} takes {MIN_PLAYERS} to {most} players.")
        dealt = self.for_players(players)
        # One card starts the discards, and the stock needs at least one.
        limit = (dealt.card_count - 2) // players
        if (dealt.deal or 0) > limit:
            raise Fault(
                f"{dealt.card_count} cards can give {players} players at most {limit} each.", "deal"
            )

    def changed_options(self) -> dict[str, str]:
        """What to pass to `choose_rules`, beside the preset, to get these rules."""
        usual = vars(choose_rules({"preset": self.preset}))
        usual = usual | {"low_ace": _usual_low_ace(self.values)}
        mine = vars(self)
        return {
            name: form_value(mine[name])
            for name in OPTIONS
            if mine[name] not in (usual[name], None)
        }

    def wording(self, name: str) -> str:
        value = getattr(self, name)
        if value is None:
            return "By players" if name in ("decks", "deal") else "None"
        return OPTIONS[name].choices.get(value, str(value))


def choose_rules(chosen: Mapping[str, object]) -> Rules:
    """A `preset` with any options on top. Blank means the preset's value."""
    preset = form_value(chosen.get("preset")).strip().lower() or "standard"
    if preset not in PRESETS:
        raise Fault(f"The variant can be {listed(PRESETS, 'or')}, not {quote(preset)}.", "preset")
    options = {
        name: option.read(name, text)
        for name, option in OPTIONS.items()
        if name in chosen and (text := form_value(chosen[name]).strip())
    }
    if "target" in options and "hands" in options:
        raise Fault("Play to a target or for a number of hands, not both. Clear one.", "hands")
    values = {**PRESETS[preset].options, **options}
    if "target" in options:
        values["hands"] = None
    if values.get("hands"):
        values["target"] = None
    values.setdefault("low_ace", _usual_low_ace(values.get("values", "face")))
    return Rules(preset, **values)


def _usual_low_ace(values: str) -> int:
    return 5 if values == "5-10-15" else 1
