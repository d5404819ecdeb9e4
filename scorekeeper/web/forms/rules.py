"""Choosing the rules, and starting a game."""

from collections.abc import Mapping
from typing import Any

import wtforms
from flask import request
from wtforms import SelectField, StringField

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.rules import MAX_PLAYERS, OPTIONS, Option, Rules, choose_rules, form_value
from scorekeeper.rummy.text import read_name, tidy

from .base import NUMBER_PAD, Form, choices, tick_field


class RulesForm(Form):
    preset = StringField(default="standard")
    earlier = tick_field("Apply it to earlier hands too, after seeing the new totals")

    @classmethod
    def showing(cls, rules: Rules, **more: Any) -> Any:
        return cls(data={"preset": rules.preset, **rules.changed_options(), **more})

    @property
    def shows_house_rules(self) -> bool:
        """They stay folded away until one is chosen or at fault."""
        return any(self[name].data for name in (*OPTIONS, "partners") if name in self)

    def rules(self) -> Rules:
        # The low ace is offered twice: beside 5/10/15, and among the house rules, which win.
        given = [value for value in self["low_ace"].raw_data or () if value]
        self["low_ace"].data = given[-1] if given else ""
        return choose_rules(self.data)


def _option_field(option: Option) -> wtforms.Field:
    if not option.choices:
        return StringField(option.label, render_kw=NUMBER_PAD | {"placeholder": "As the variant"})
    labels = {form_value(value): words for value, words in option.choices.items()}
    return SelectField(option.label, choices=choices({"": "As the variant"} | labels))


for _name, _option in OPTIONS.items():
    setattr(RulesForm, _name, _option_field(_option))


class GameForm(RulesForm):
    partners = tick_field("Play as partners, sitting opposite")

    @property
    def players(self) -> list[wtforms.Field]:
        return [self[f"players-{at}"] for at in range(MAX_PLAYERS)]

    def names(self, people: Mapping[int, str]) -> list[str]:
        """The ticked people and then the typed names, in seating order."""
        known = {str(person): name for person, name in people.items()}
        names = [known[p] for p in dict.fromkeys(request.form.getlist("people")) if p in known]
        for field in self.players:
            if tidy(field.data or ""):
                names.append(read_name(field.data, names, field.name))
        extra = (key for key in request.form if key.startswith("players-") and key not in self)
        if any(request.form[key].strip() for key in extra):
            raise Fault(f"A game takes up to {MAX_PLAYERS} players.")
        return names


for _at in range(MAX_PLAYERS):
    setattr(GameForm, f"players-{_at}", StringField(f"Player {_at + 1}"))
