"""Choosing the rules, at the start of a game or in the middle of one."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

from wtforms import (
    Field,
    HiddenField,
    StringField,
)

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.stakes import read_stake
from scorekeeper.rummy.option_text import form_value
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.variants import VARIANTS

from .base import Form, ParsedField
from .our_values import PICTURED

StakeField = TypeVar("StakeField", bound=ParsedField[Decimal | None])


def stake_field(kind: type[StakeField]) -> StakeField:
    return kind(
        "Stake per point",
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
    stamp = HiddenField()
