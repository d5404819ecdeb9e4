"""The forms. They keep what was typed; the game's own code says what it means."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import wtforms
from flask import request
from wtforms import BooleanField, FileField, RadioField, SelectField, StringField, TextAreaField

from scorekeeper.rummy.entering import NOT_TICKED
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.rules import MAX_PLAYERS, OPTIONS, Option, Rules, choose_rules, form_value
from scorekeeper.rummy.text import read_name, tidy

from .controls import Controls

_NUMBER = {"inputmode": "numeric"}
_CARDS = {"rows": 2, "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


def _tick(label: str) -> BooleanField:
    return BooleanField(label, false_values=NOT_TICKED)


def _choices(labels: Mapping[str, str]) -> list[wtforms.SelectChoice]:
    return [wtforms.SelectChoice(value, label) for value, label in labels.items()]


class Form(wtforms.Form):
    Meta = Controls

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show a fault beside its field, and carry on to render the form again."""
        try:
            yield
        except Fault as fault:
            if fault.field in self:
                self[fault.field].errors = [str(fault)]
            else:
                self.form_errors.append(str(fault))

    @property
    def status(self) -> int:
        return 422 if self.errors else 200

    @property
    def typed(self) -> dict[str, str]:
        return {name: form_value(value) for name, value in self.data.items()}


class EntryForm(Form):
    melded = TextAreaField("Melded", render_kw=_CARDS | {"placeholder": "A 2 3, K K K"})
    held = TextAreaField("Left in hand", render_kw=_CARDS | {"placeholder": "Q 4, or none"})
    melded_total = StringField("Melded total", render_kw=_NUMBER)
    held_total = StringField("In-hand total", render_kw=_NUMBER)
    net = StringField("Net score", render_kw=_NUMBER)
    minus = _tick("Minus")
    playing = _tick("Still playing")

    @property
    def has_sides(self) -> bool:
        return bool(self.melded_total.data or self.held_total.data)


class MeldForm(Form):
    cards = TextAreaField("The meld", render_kw=_CARDS | {"placeholder": "QH KH AH"})
    add = TextAreaField("Lay off on it", render_kw=_CARDS | {"placeholder": "2H"})


class RulesForm(Form):
    preset = StringField(default="standard")
    earlier = _tick("Apply it to earlier hands too, after seeing the new totals")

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
        return StringField(option.label, render_kw=_NUMBER | {"placeholder": "As the variant"})
    choices = {form_value(value): words for value, words in option.choices.items()}
    return SelectField(option.label, choices=_choices({"": "As the variant"} | choices))


for _name, _option in OPTIONS.items():
    setattr(RulesForm, _name, _option_field(_option))


class GameForm(RulesForm):
    partners = _tick("Play as partners, sitting opposite")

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


class LatecomerForm(Form):
    name = StringField("Name")
    total = StringField("Starting total", render_kw=_NUMBER | {"placeholder": "0"})
    minus = _tick("Minus")


class AdjustmentForm(Form):
    points = StringField("Points", render_kw=_NUMBER)
    minus = _tick("Minus")
    note = StringField("What for", render_kw={"placeholder": "Misdeal"})


class NameForm(Form):
    name = StringField("Name")


class HouseRuleForm(Form):
    text = TextAreaField("Write down a house rule or a decision", render_kw={"rows": 3})


class ImportForm(Form):
    file = FileField("File")
    sheet = TextAreaField("Or paste the sheet", render_kw={"rows": 5, "wrap": "off"})
    holds = RadioField(
        "A sheet’s rows hold",
        choices=_choices({"points": "Points for each hand", "running": "Running totals"}),
        default="points",
    )
    target = StringField("Target", render_kw=_NUMBER | {"placeholder": "500"})
    date = StringField("Played on", render_kw={"type": "date"})
    keep = _tick("Keep those rows, shown as played after the win")
