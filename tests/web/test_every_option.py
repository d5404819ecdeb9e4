"""Every option can be edited and is told truly. A new one is covered as soon as it is declared."""

import re

import pytest

from scorekeeper.rulebook.book import rulings
from scorekeeper.rulebook.facts import facts_of, holds
from scorekeeper.rummy.option_text import form_value
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.variants import VARIANTS
from tests.helpers.checkout import CHECKOUT
from tests.helpers.phones import page, words
from tests.helpers.random_rules import NEEDS

ODD = 87  # No card, bonus or example has this many points unless the test gives it them.
NUMBERS = [name for name, option in OPTIONS.items() if ODD in option.span]
CARD_VALUES = [name for name in NUMBERS if OPTIONS[name].affects == "cards"]


def values_of(name):
    option = OPTIONS[name]
    every = list(option.choices or option.span[:2] or ["Q♠ 40"])
    return [value for value in every if value not in (None, option.default)][:2]


def set_as_a_player_would(phone, game, name, value):
    """Uses only what is on the screen: a field of that name, or the buttons of its open card."""
    form, text = phone.form(game.path + "/options"), form_value(value)
    if name == "special":
        return form.tap("add_special").send()
    if form.page.select(f"button[name=edit][value={name}]"):
        form = form.tap("edit", name)
        assert form.page.select_one(".editor .muted").text, "its card has no explanation"
        if not OPTIONS[name].span:
            return form.tap("pick", str(value)).send()
    [field] = form.page.select(f"[name={name}]:not([type=hidden])")
    assert field.name == "input" or field.select(f"option[value='{text}']")
    return form.send(**{name: text})


@pytest.mark.parametrize("name", OPTIONS)
def test_it_can_be_edited_and_a_ruling_shows_its_value(phone, name):
    option = OPTIONS[name]
    assert values_of(name)
    for value in values_of(name):
        game = phone.start(**NEEDS.get(name, {}))
        assert set_as_a_player_would(phone, game, name, value).status_code == 303
        assert phone.form(game.path + "/options").send().status_code == 303
        assert game.json["rules"][name] == value
        shown = f"{option.label}: {option.choices.get(value, value)}"
        assert shown in words(game.get("/rulings"), ".options")


@pytest.mark.parametrize("name", NUMBERS)
def test_its_number_is_in_the_words_of_a_ruling_that_names_it(name):
    book = rulings(choose_rules({name: ODD} | NEEDS.get(name, {}))).values()
    naming = [each.headline + each.answer for each in book if name in each.options]
    assert str(ODD) in " ".join(naming), "no ruling lists it in `options` and gives its number"


@pytest.mark.parametrize("points", [0, ODD])
@pytest.mark.parametrize("name", CARD_VALUES)
def test_a_cards_value_is_the_same_on_every_screen(phone, name, points):
    game, card = phone.start(**{name: points}), OPTIONS[name].card
    side, signed = ("held", -points) if card.held else ("melded", points)
    assert game.get(f"/score.json?{side}={card.example}").json["points"] == signed
    assert words(game.get("/options"), f"#{name} strong") == str(signed).replace("-", "−")
    figures = [cell.text for cell in page(game.get("/how-to-play")).select("td.figure")]
    assert str(points) in figures
    start = phone.get(f"/new?preset=standard&{name}={points}")
    for summary in (words(start, "#card-values"), words(game.get("/rules/card-values"), ".ruling")):
        assert re.search(rf"\b{points}\b", summary), summary


@pytest.mark.parametrize("name", [name for name in OPTIONS if OPTIONS[name].usual])
def test_its_usual_values_are_one_tap_each(phone, game, name):
    editor = phone.form(game.path + "/options").tap("edit", name)
    for value in OPTIONS[name].usual:
        assert editor.tap("pick", str(value)).fields[name] == [str(value)]


@pytest.mark.parametrize("name", [name for name in CARD_VALUES if OPTIONS[name].default is None])
def test_a_ruling_can_tell_0_from_not_set(name):
    assert holds(name, facts_of(choose_rules({name: 0})))
    assert not holds(name, facts_of(Rules()))


def test_the_manual_has_a_row_for_every_option_and_variant():
    manual = (CHECKOUT / "docs/rules.md").read_text("utf-8")
    assert {*OPTIONS, *VARIANTS} <= set(re.findall(r"^\| `([\w-]+)` \|", manual, re.MULTILINE))
