"""Reads an `Entry` from the fields of a form, and writes one back as fields."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.rummy.cards import JOKER, Pile, cards_in, regroup, write_cards
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.option_text import form_value
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, Side, score, score_alone
from scorekeeper.rummy.text import format_points, signed

from .marks import check_marks, read_melded, read_melded_after
from .notation import MAX_TEXT, read_cards
from .questions import open_questions, with_marks
from .sums import Sum, read_sum

# A side's total is all that the side is worth, so it must agree with any cards given. A side's
# amount is different: it adds to the cards.
FIELDS = ("melded", "held", "melded_amount", "held_amount", "melded_total", "held_total", "net")
BLANK = "Nothing is entered for this player. If they scored nothing, type 0 as their whole score."
NOT_TICKED = ("", "0", "no", "false", "off")

_UNANSWERED = {
    "ace": "The cards do not show whether an ace is low or high. Say which.",
    "wild": "The cards do not show what a wild card stands for. Say which card.",
    "four": "The cards do not show whether four of a kind were laid at once. Say which.",
    "special": "The cards do not show whether a set holds a special card. Say which.",
}


def is_blank(typed: Mapping[str, str]) -> bool:
    return not any(typed.get(name, "").strip() for name in FIELDS)


def read_entry(typed: Mapping[str, str], rules: Rules, saved: Entry | None = None) -> Entry:
    """Reads one player's entry from form fields. It may still have open questions.

    Beside FIELDS it reads `playing`, and the field of each open question. `saved` is the entry
    that this one replaces. Its melds keep their reading, unless the field `afresh` says that they
    were cleared and entered again.

    >>> entry = read_entry({"melded": "a23, three kings", "held": "9"}, Rules())
    >>> write_cards(entry.melded), entry.aces
    ('A 2 3, K K K', ('low',))
    >>> entry = read_entry({"melded": "K K K A"}, Rules())
    >>> [question.text for question in open_questions(entry, Rules())]
    ['Is the ace low or high?']
    """
    entry = _read_answered(typed, rules, None if _ticked(typed, "afresh") else saved)
    # Longer text could not be corrected or imported later.
    if len(write_cards(entry.melded)) > MAX_TEXT:
        raise InputError(f"Written out, these cards take over {MAX_TEXT:,} characters.", "melded")
    held = _cards(typed, "held", rules)
    held = regroup((card.unmarked for card in cards_in(held)), held)
    entry = replace(entry, held=held, playing=_ticked(typed, "playing"))
    entry = _with_amounts(entry, _amount(typed, "melded"), _amount(typed, "held"))
    undecided = bool(open_questions(entry, rules))
    sides = score(entry, rules)
    _check_total(typed, "melded", None if undecided else sides.melded_points)
    _check_total(typed, "held", sides.held_points)
    net = _sum(typed, "net")
    if net is None or undecided:
        return entry
    if is_blank({**typed, "net": ""}):
        return Entry(net=net.total, net_sum=net.text, playing=entry.playing)
    by_sides = score_alone(entry, rules)
    if net.total != by_sides.points:
        raise InputError(
            f"Melded and in hand make {by_sides}, but the whole score says"
            f" {format_points(net.total)}: {abs(net.total - by_sides.points)} apart."
            " Fix one, or clear it.",
            "net",
        )
    return entry


def read_final_entry(typed: Mapping[str, str], rules: Rules, saved: Entry | None = None) -> Entry:
    """Reads an entry that is to be saved, and refuses one that is blank or has open questions."""
    if is_blank(typed):
        raise InputError(BLANK)
    entry = read_entry(typed, rules, saved)
    if asked := open_questions(entry, rules):
        raise InputError(_UNANSWERED[asked[0].kind], "melded")
    return entry


def write_entry(entry: Entry) -> dict[str, str]:
    """Returns the form fields from which `read_entry` would make this entry again."""
    fields = dict.fromkeys(FIELDS, "") | {"net": entry.net_sum or form_value(entry.net)}
    for side, cards, amount in (
        ("melded", entry.melded, entry.melded_sum or form_value(entry.melded_amount)),
        ("held", entry.held, entry.held_sum or form_value(entry.held_amount)),
    ):
        fields[side] = write_cards(cards)
        fields[f"{side}_amount" if cards else f"{side}_total"] = amount
    return fields


def describe_side(entry: Entry, side: Side) -> str:
    """A side as it was entered, such as “K K K and 15 points”."""
    fields = write_entry(entry)
    if amount := fields[f"{side}_amount"]:
        return f"{fields[side]} and {amount} points"
    return fields[side] or fields[f"{side}_total"] or "none"


def write_as_read(entry: Entry) -> str:
    """Writes the melded cards with every mark spelled out, so that nothing is left to infer."""
    return write_cards(regroup(entry.as_read, entry.melded))


def _ticked(typed: Mapping[str, str], name: str) -> bool:
    return typed.get(name, "").lower() not in NOT_TICKED


def _sum(typed: Mapping[str, str], name: str) -> Sum | None:
    text = typed.get(name, "").strip()
    return read_sum(text, name) if text else None


def _cards(typed: Mapping[str, str], side: Side, rules: Rules) -> Pile:
    pile = read_cards(typed.get(side, ""), side, rules)
    if not rules.jokers and any(card.rank == JOKER for card in cards_in(pile)):
        raise InputError("This game has no jokers. Take the joker out, or change the rules.", side)
    return pile


def _read_answered(typed: Mapping[str, str], rules: Rules, saved: Entry | None) -> Entry:
    melded = _cards(typed, "melded", rules)
    entry = _read_melded(melded, rules, saved)
    # The cards may have changed since a question was answered, so only open ones take an answer.
    answers = [
        choice
        for question in open_questions(entry, rules)
        for choice in question.choices
        if choice.key == typed.get(question.field)
    ]
    if not answers:
        return entry
    for choice in answers:
        melded = with_marks(melded, choice.marks)
    return _read_melded(melded, rules, saved)


def _read_melded(melded: Pile, rules: Rules, saved: Entry | None) -> Entry:
    check_marks(melded, rules)
    return read_melded_after(saved, melded, rules) if saved else read_melded(melded, rules)


def _side_sum(typed: Mapping[str, str], side: Side, name: str) -> Sum | None:
    """Points in hand may be typed with a minus or without one."""
    given = _sum(typed, name)
    if not given or given.total >= 0:
        return given
    if side == "melded":
        raise InputError(
            "Melded points cannot be negative. Type a minus score as the whole score.", name
        )
    if not given.only_subtracts:
        raise InputError("The cards left in hand cannot add up to less than zero.", name)
    return given.negated()


def _amount(typed: Mapping[str, str], side: Side) -> Sum | None:
    """Returns the points that add to a side's cards.

    For a side with no cards, that is its total.
    """
    if amount := _side_sum(typed, side, f"{side}_amount"):
        return amount
    if typed.get(side, "").strip():
        return Sum(0)  # A side typed as "none" is known to be empty, which a blank side is not.
    return _side_sum(typed, side, f"{side}_total")


def _with_amounts(entry: Entry, melded: Sum | None, held: Sum | None) -> Entry:
    """An amount of 0 beside cards says nothing, and is left out."""
    if melded and (melded.total or not entry.melded):
        entry = replace(entry, melded_amount=melded.total, melded_sum=melded.text)
    if held and (held.total or not entry.held):
        entry = replace(entry, held_amount=held.total, held_sum=held.text)
    return entry


def _check_total(typed: Mapping[str, str], side: Side, worth: int | None) -> None:
    name = f"{side}_total"
    given = _side_sum(typed, side, name)
    if given and worth is not None and given.total != worth:
        raise InputError(
            f"The cards make {worth}, but the total says {given.total}:"
            f" {abs(given.total - worth)} apart. Fix one, or clear it.",
            name,
        )


def with_saved_side(typed: Mapping[str, str], saved: Entry | None, name: str) -> Mapping[str, str]:
    """Completes a row of totals that gives only one side, with the other side as it was saved."""
    blank = [side for side in ("melded", "held") if not typed.get(f"{side}_total", "").strip()]
    if saved is None or len(blank) != 1:
        return typed
    if saved.net is not None and not typed.get("net", "").strip():
        raise InputError(
            f"{name}’s {signed(saved.net)} was saved as one number. Type"
            " both totals, or the whole score."
        )
    [side] = blank
    kept = {field: text for field, text in write_entry(saved).items() if field.startswith(side)}
    return {**typed, **kept}
