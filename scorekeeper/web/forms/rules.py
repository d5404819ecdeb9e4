"""Choosing the rules, at the start of a game or in the middle of one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from wtforms import (
    Field,
    FieldList,
    HiddenField,
    SelectMultipleField,
    StringField,
    ValidationError,
)

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.stakes import read_stake
from scorekeeper.rummy.option_text import form_value
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.text import read_name, tidy
from scorekeeper.rummy.variants import MAX_PLAYERS, VARIANTS

from .base import Form, ParsedField, tick_field
from .our_values import PICTURED

StakeField = TypeVar("StakeField", bound=ParsedField[Decimal | None])


def stake_field(kind: type[StakeField]) -> StakeField:
    return kind(
        "Stake a point",
        read_stake,
        render_kw={"inputmode": "decimal", "placeholder": "None"},
        description="0.01 is a cent a point. Each loser pays the winner the difference.",
    )


OptionFields: Any = type(
    "OptionFields",
    (Form,),
    {name: StringField(option.label, default="") for name, option in OPTIONS.items()},
)


class RulesForm(OptionFields):  # type: ignore[misc]
    """Once it validates, `rules` is what was chosen."""

    preset = StringField(default="standard")

    rules: Rules

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        try:
            self.rules = choose_rules(self.data)
        except InputError as error:
            self.refuse(error)
        return not self.errors

    @property
    def has_option_errors(self) -> bool:
        return any(self[name].errors for name in OPTIONS)

    def fields_in(self, group: str) -> list[Field]:
        """Returns the fields in one of OPTION_GROUPS, apart from the pictured ones."""
        names = [name for name, option in OPTIONS.items() if option.group == group]
        return [self[name] for name in names if name not in PICTURED]

    def rules_so_far(self, without: str = "") -> Rules:
        """Returns rules to show, from every option that can be read, even if two clash."""
        chosen = self.data | {without: ""}
        with suppress(InputError):
            return choose_rules(chosen)
        values = {}
        for name, option in OPTIONS.items():
            if chosen[name]:
                with suppress(InputError):
                    values[name] = option.read(name, chosen[name])
        preset = self.preset.data if self.preset.data in VARIANTS else "standard"
        return replace(choose_rules({"preset": preset}), **values)

    def choices_for(self, name: str) -> list[tuple[str, str]]:
        """Returns an option's choices.

        The variant's own value comes first, and is sent as a blank.
        """
        usual = self.rules_so_far(without=name)
        others = [
            (form_value(value) or "none", wording)
            for value, wording in OPTIONS[name].choices.items()
            if value != getattr(usual, name) or form_value(value) == self[name].data != ""
        ]
        return [("", usual.wording(name)), *others]


class ChangeRulesForm(RulesForm):
    was = HiddenField()  # These were the rules when the page was rendered.
    earlier = tick_field("Apply it to earlier hands too, after seeing the new totals")


class GameForm(RulesForm):
    """Once it validates, `names` is the ticked people and then the typed ones, clockwise."""

    people = SelectMultipleField(choices=[], validate_choice=False)
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=2 * MAX_PLAYERS)
    partners = tick_field("Play as partners, sitting opposite")
    stake = stake_field(ParsedField)

    def __init__(self, *args: Any, known: Mapping[int, str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.known = {str(person): name for person, name in (known or {}).items()}
        self.names: list[str] = []

    def validate_players(self, players: "FieldList[StringField]") -> None:
        ticked = dict.fromkeys(self.people.data or ())
        self.names = [self.known[person] for person in ticked if person in self.known]
        for player in players:
            if tidy(player.data or ""):
                try:
                    self.names.append(read_name(player.data or "", self.names))
                except InputError as error:
                    player.errors = [str(error)]
                    raise ValidationError(str(error)) from error
        if len(self.names) > MAX_PLAYERS:
            raise ValidationError(f"A game takes up to {MAX_PLAYERS} players.")
