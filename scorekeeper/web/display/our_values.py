"""The pictured cards of Our card values, and what each tap on that screen does to the form.

A tap sends the form back as a query, so the screen needs no script and Back undoes it.
"""

from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.cards import Card, plural
from scorekeeper.rummy.entry.fields import read_entry
from scorekeeper.rummy.option_text import MAX_SPECIAL_CARDS
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import score
from scorekeeper.rummy.text import format_points

SPECIAL_KEYS = [f"special-{at}" for at in range(MAX_SPECIAL_CARDS)]
_SUGGESTED = {"Q♠": 40, "J♦": 20, "7": 20, "K♥": 25}
PICTURED = [name for name, option in OPTIONS.items() if option.group == "values"] + ["wild"]


class PicturedCard(NamedTuple):
    key: str  # the option that it changes, "tens", or one of SPECIAL_KEYS
    title: str
    note: str
    figure: str
    changed: bool = False  # from the variant
    special: Card | None = None


def pictured_cards(rules: Rules) -> list[PicturedCard]:
    changed = rules.differences(choose_rules({"preset": rules.preset}))

    def option(name: str, title: str, note: str, figure: object) -> PicturedCard:
        return PicturedCard(name, title, note, str(figure), name in changed)

    held_ace = score(read_entry({"held": "A"}, rules), rules).points
    by_face = rules.values == "face"
    cards = [
        option("values", "2 to 9", "face value" if by_face else "each", "2–9" if by_face else 5),
        PicturedCard("tens", "10 to King", "each", "10"),
        option("high_ace", "High ace", "Q-K-A or a set", rules.high_ace),
        option("low_ace", "Low ace", "in A-2-3", rules.low_ace),
        option("held_ace", "Held ace", "left in hand", format_points(held_ace)),
    ]
    if rules.jokers or rules.wild:
        cards.append(option("joker_value", "Joker", _joker_note(rules), rules.joker_value))
    for key, (card, points) in zip(SPECIAL_KEYS, rules.special_cards.items(), strict=False):
        title, note = (card.name, "") if card.suit else (plural(card.rank), "any suit")
        cards.append(PicturedCard(key, title.capitalize(), note, str(points), True, card))
    if rules.wild:
        cards.append(option("wild", f"Wild {rules.wild}s", "like jokers", rules.joker_value))
    return cards


def _joker_note(rules: Rules) -> str:
    if not rules.jokers:
        return "none in play"
    if not rules.jokers_wild:
        return "not wild"
    return "wild" if rules.joker_scores == "value" else "left in hand"


def after_tap(sent: MultiDict[str, str]) -> MultiDict[str, str]:
    """The form's fields once its button has had effect. `edit` is the card that is then open."""
    fields = sent.copy()
    editing = sent.get("editing", "")
    specials = [part.strip() for part in sent.get("special", "").split(",") if part.strip()]
    if editing in SPECIAL_KEYS and "special_rank" in sent:
        at = SPECIAL_KEYS.index(editing)
        card = sent["special_rank"] + sent.get("special_suit", "")
        points = sent.get("pick") or sent.get("special_points", "")
        specials[at : at + 1] = [] if "remove" in sent else [f"{card} {points}"]
        fields["special"] = ", ".join(specials)
    elif editing in OPTIONS and ("pick" in sent or "remove" in sent):
        fields[editing] = sent.get("pick", "")
    if "add_special" in sent and len(specials) < MAX_SPECIAL_CARDS:
        taken = {part.split()[0] for part in specials}
        card = next(card for card in _SUGGESTED if card not in taken)
        fields["special"] = ", ".join([*specials, f"{card} {_SUGGESTED[card]}"])
        fields["edit"] = SPECIAL_KEYS[len(specials)]
    if "reset" in sent:
        for name in PICTURED:
            fields[name] = ""
    elif "remove" not in sent:
        fields.setdefault("edit", editing)
    return fields
