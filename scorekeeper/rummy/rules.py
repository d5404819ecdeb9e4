"""The options that a table can choose, each declared once, and the variants that preset them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from .cards import JOKER, RANKS, Card, plural
from .errors import Fault
from .options import (
    POINTS,
    WILD_RANKS,
    Option,
    form_value,
    read_special_cards,
    read_wild_rank,
    special_values,
)
from .text import count_of, listed, quote

MIN_PLAYERS, MAX_PLAYERS = 2, 8


class Preset(NamedTuple):
    title: str
    summary: str
    options: Mapping[str, Any]
    min_players: int = MIN_PLAYERS
    max_players: int = MAX_PLAYERS
    partners: bool = False  # always played in pairs
    turn_by_turn: bool = False  # the sheet is kept up during play


PRESETS = {
    "standard": Preset("Rummy 500", "Face values, two wild jokers, first to 500.", {}),
    "no-jokers": Preset(
        "Rummy 500 without jokers", "The same game with nothing wild.", {"jokers": 0}
    ),
    "5-10-15": Preset(
        "Rummy 500, scored 5-10-15",
        "2 to 9 score 5, tens and faces 10, aces 15.",
        {"values": "5-10-15"},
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
    "persian": Preset(
        "Persian Rummy",
        "Two pairs, two hands, and a set of four counts double.",
        {"decks": 1, "jokers": 4, "jokers_wild": False, "joker_value": 20, "low_ace": 15}
        | {"four_of_a_kind": "double", "out_bonus": 25, "hands": 2, "lead_bonus": 50},
        min_players=4,
        max_players=4,
        partners=True,
    ),
}

_NO_YES = {False: "No", True: "Yes"}


def _option(label: str, default: Any, group: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(label, default, group, **more)})


@dataclass(frozen=True)
class Rules:
    """Every option's value, each a plain JSON value. Make one with `choose_rules`.

    A stored game without an option has its default, so a default never changes.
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

    @property
    def special_cards(self) -> Mapping[Card, int]:
        """Each one's value. A card with no suit stands for its whole rank."""
        return special_values(self.special)

    @property
    def wild_rank(self) -> int | None:
        return RANKS.index(self.wild) if self.wild else None

    @property
    def has_wild_cards(self) -> bool:
        return bool(self.wild or (self.jokers and self.jokers_wild))

    def is_wild(self, card: Card) -> bool:
        return self.jokers_wild if card.rank == JOKER else RANKS[card.rank] == self.wild

    def for_players(self, players: int) -> "Rules":
        """These rules with `decks` and `deal` settled."""
        decks = self.decks or (1 if players <= 4 else 2)
        return replace(self, decks=decks, deal=self.deal or (13 if players == 2 else 7))

    def check_players(self, players: int) -> None:
        fewest, most = self.variant.min_players, self.variant.max_players
        if not fewest <= players <= most:
            allowed = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
            raise Fault(f"{self.variant.title} takes {allowed} players.")
        dealt = self.for_players(players)
        # One card starts the discards, and the stock needs at least one.
        limit = (dealt.card_count - 2) // players
        if (dealt.deal or 0) > limit:
            raise Fault(
                f"{dealt.card_count} cards can give {players} players at most {limit} each.", "deal"
            )

    def as_options(self) -> dict[str, Any]:
        """The preset and every option, for JSON. `choose_rules` reads it back."""
        return {"preset": self.preset} | {name: getattr(self, name) for name in OPTIONS}

    def changed_options(self) -> dict[str, str]:
        """What to pass to `choose_rules`, beside the preset, to get these rules."""
        usual = replace(choose_rules({"preset": self.preset}), low_ace=self.usual_low_ace)
        return {
            name: form_value(getattr(self, name))
            for name in self.differences(usual)
            if getattr(self, name) is not None
        }

    @property
    def usual_low_ace(self) -> int:
        usual: int = self.variant.options.get("low_ace", 5 if self.values == "5-10-15" else 1)
        return usual

    def as_text(self) -> str:
        """A short query string, which `rules_from_text` reads back."""
        return urlencode({"preset": self.preset} | self.changed_options())

    def differences(self, other: "Rules") -> list[str]:
        return [name for name in OPTIONS if getattr(self, name) != getattr(other, name)]

    def wording(self, name: str) -> str:
        value = getattr(self, name)
        if value is None:
            return OPTIONS[name].unset
        return OPTIONS[name].choices.get(value, str(value))


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Rules) if each.metadata
}


def choose_rules(chosen: Mapping[str, object]) -> Rules:
    """A `preset` with any options on top. Blank or missing means the preset's value."""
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
    values = dict(PRESETS[preset].options)
    if "target" in options:
        values |= {"hands": None, "lead_bonus": 0}  # the variant's own ending gives way
    rules = Rules(preset, **(values | options))
    if rules.hands:
        rules = replace(rules, target=None)
    if "low_ace" not in options:
        rules = replace(rules, low_ace=rules.usual_low_ace)
    _refuse_senseless(rules)
    return rules


@lru_cache(maxsize=256)
def rules_from_text(text: str) -> Rules:
    return choose_rules(dict(parse_qsl(text)))


def _refuse_senseless(rules: Rules) -> None:
    if rules.wild_rank and any(card.rank == rules.wild_rank for card in rules.special_cards):
        raise _clash("special", "wild", f"{plural(rules.wild_rank)} cannot be wild and special")
    if rules.lead_bonus and not rules.hands:
        raise _clash("lead_bonus", "target", "that bonus comes after a fixed number of hands")
    if rules.finish == "must-go-out" and rules.hands:
        raise _clash("finish", "hands", "winning only by going out takes a target to reach")
    if rules.joker_scores == "as-card" and not rules.has_wild_cards:
        other = "jokers_wild" if rules.jokers else "jokers"
        raise _clash("joker_scores", other, "with nothing wild, no card stands for another")


def _clash(name: str, other: str, why: str) -> Fault:
    both = f"“{OPTIONS[name].label}” and “{OPTIONS[other].label}”"
    return Fault(f"{both} do not go together: {why}. Change one.", name)
