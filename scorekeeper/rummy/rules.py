"""The rules of a game: a variant with any options changed, and what follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from .cards import JOKER, RANKS, Card, plural
from .errors import InputError
from .option_text import form_value, special_values
from .options import OPTIONS, Options
from .text import count_of, listed, quote
from .variants import VARIANTS, Variant


class Ending(NamedTuple):
    """The options that decide when a game ends, and who wins it."""

    target: int | None
    hands: int | None
    finish: str
    lead_bonus: int


@dataclass(frozen=True)
class Rules(Options):
    """A value for every option in `Options`.

    Make one with `choose_rules`, which checks the values.
    """

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.preset]

    @property
    def goal(self) -> str:
        return f"Best after {count_of(self.hands, 'hand')}" if self.hands else f"To {self.target}"

    @property
    def ending(self) -> Ending:
        return Ending(self.target, self.hands, self.finish, self.lead_bonus)

    @property
    def deck_count(self) -> int:
        """The number of decks.

        It is two when unknown, so that no card that could be there is refused.
        """
        return self.decks or 2

    @property
    def card_count(self) -> int:
        return self.deck_count * (52 + self.jokers)

    @property
    def special_cards(self) -> Mapping[Card, int]:
        """The points of each special card. A card with no suit stands for its whole rank."""
        return special_values(self.special)

    @property
    def wild_rank(self) -> int | None:
        return RANKS.index(self.wild) if self.wild else None

    @property
    def has_wild_cards(self) -> bool:
        return bool(self.wild or (self.jokers and self.jokers_wild))

    def is_wild(self, card: Card) -> bool:
        return self.jokers_wild if card.rank == JOKER else RANKS[card.rank] == self.wild

    def with_ordinary_cards(self) -> "Rules":
        """Returns these rules with no special card and no wild rank, for scoring examples."""
        return replace(self, special=None, wild=None)

    def for_players(self, players: int) -> "Rules":
        """Returns these rules with the decks and the deal filled in for this many players."""
        decks = self.decks or (1 if players <= 4 else 2)
        return replace(self, decks=decks, deal=self.deal or (13 if players == 2 else 7))

    def check_players(self, players: int) -> None:
        fewest, most = self.variant.min_players, self.variant.max_players
        if not fewest <= players <= most:
            allowed = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
            raise InputError(f"{self.variant.title} takes {allowed} players.")
        dealt = self.for_players(players)
        # One card starts the discards, and the stock needs at least one.
        limit = (dealt.card_count - 2) // players
        if (dealt.deal or 0) > limit:
            raise InputError(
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
        return OPTIONS[name].wording(getattr(self, name))


def choose_rules(chosen: Mapping[str, object]) -> Rules:
    """Returns the variant named by `preset`, with any options on top.

    An option that is blank or missing has the variant's value.

    >>> rules = choose_rules({"preset": "5-10-15", "target": "300"})
    >>> rules.target, rules.low_ace
    (300, 5)
    """
    preset = form_value(chosen.get("preset")).strip().lower() or "standard"
    if preset not in VARIANTS:
        raise InputError(
            f"The variant can be {listed(VARIANTS, 'or')}, not {quote(preset)}.", "preset"
        )
    options = {
        name: option.read(name, text)
        for name, option in OPTIONS.items()
        if name in chosen and (text := form_value(chosen[name]).strip())
    }
    if "target" in options and "hands" in options:
        raise InputError("Play to a target or for a number of hands, not both. Clear one.", "hands")
    values = dict(VARIANTS[preset].options)
    if "target" in options:
        # A target replaces the variant's own way of ending.
        values |= {"hands": None, "lead_bonus": 0}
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


def _clash(name: str, other: str, why: str) -> InputError:
    both = f"“{OPTIONS[name].label}” and “{OPTIONS[other].label}”"
    return InputError(f"{both} do not go together: {why}. Change one.", name)


def as_choices(rules: Rules) -> dict[str, str]:
    """Returns the form fields that would choose these rules."""
    return {"preset": rules.preset, **rules.changed_options()}


def merge_changes(was: Rules, mine: Rules, theirs: Rules) -> tuple[dict[str, str], list[str]]:
    """Merges two phones' changes to the same rules.

    It returns their form fields with my changes on top, and the options on which we clash.
    """
    before, my_choices, their_choices = map(as_choices, (was, mine, theirs))
    merged, clashes = dict(their_choices), []
    for name in ("preset", *OPTIONS):
        old, new = before.get(name, ""), my_choices.get(name, "")
        if new != old:
            if their_choices.get(name, "") not in (old, new):
                clashes.append(name)
            merged[name] = new
    return merged, clashes
