"""Turning what a player typed or tapped into an entry, and back."""

from collections.abc import Mapping
from dataclasses import replace

from .cards import JOKER, Pile, cards_in, regroup, write
from .faults import Fault
from .marks import check_marks, read_melded, read_melded_after
from .notation import MAX_TEXT, read_cards
from .options import form_value
from .questions import open_questions, with_marks
from .rules import Rules
from .scoring import Entry, Side, score, score_alone
from .sums import Sum, read_sum
from .text import format_points

FIELDS = ("melded", "held", "melded_total", "held_total", "net")
BLANK = "Nothing is entered for this player. If they scored nothing, type a net score of 0."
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
    """The entry in `typed`, which may still have open questions.

    Beside FIELDS it reads `playing`, `minus` (the sign of `net`), and the field of each open
    question. `saved` is the entry that it replaces, whose melds stay as they were read.
    """
    entry = _read_answered(typed, rules, saved)
    if len(write(entry.melded)) > MAX_TEXT:  # or it could be neither corrected nor imported
        raise Fault(f"Written out, these cards take over {MAX_TEXT:,} characters.", "melded")
    held = _cards(typed, "held", rules)
    held = regroup((card.unmarked for card in cards_in(held)), held)
    entry = replace(entry, held=held, playing=_ticked(typed, "playing"))
    by_cards = score(entry, rules)
    undecided = bool(open_questions(entry, rules))
    if plus := _total(typed, "melded", entry.melded, None if undecided else by_cards.melded_points):
        entry = replace(entry, melded_total=plus.total, melded_sum=plus.text)
    if minus := _total(typed, "held", held, by_cards.held_points):
        entry = replace(entry, held_total=minus.total, held_sum=minus.text)
    net = _sum(typed, "net")
    if net is None or undecided:
        return entry
    if net.total > 0 and _ticked(typed, "minus"):
        net = net.negated()
    if is_blank({**typed, "net": ""}):
        return Entry(net=net.total, net_sum=net.text, playing=entry.playing)
    by_sides = score_alone(entry, rules)
    if net.total != by_sides.points:
        raise Fault(
            f"Melded and in hand make {by_sides}, but the net score says"
            f" {format_points(net.total)}: {abs(net.total - by_sides.points)} apart."
            " Correct one, or clear it.",
            "net",
        )
    return entry


def read_final_entry(typed: Mapping[str, str], rules: Rules, saved: Entry | None = None) -> Entry:
    """An entry that is fit to be saved."""
    if is_blank(typed):
        raise Fault(BLANK)
    entry = read_entry(typed, rules, saved)
    if asked := open_questions(entry, rules):
        raise Fault(_UNANSWERED[asked[0].kind], "melded")
    return entry


def write_entry(entry: Entry) -> dict[str, str]:
    """The fields that would enter it again."""
    return {
        "melded": write(entry.melded),
        "held": write(entry.held),
        "melded_total": entry.melded_sum or form_value(entry.melded_total),
        "held_total": entry.held_sum or form_value(entry.held_total),
        "net": entry.net_sum or form_value(entry.net),
    }


def write_as_read(entry: Entry) -> str:
    """The melded cards with every reading marked, so that nothing is left to be read."""
    return write(regroup(entry.as_read, entry.melded))


def _ticked(typed: Mapping[str, str], name: str) -> bool:
    return typed.get(name, "").lower() not in NOT_TICKED


def _sum(typed: Mapping[str, str], name: str) -> Sum | None:
    text = typed.get(name, "").strip()
    return read_sum(text, name) if text else None


def _cards(typed: Mapping[str, str], side: Side, rules: Rules) -> Pile:
    pile = read_cards(typed.get(side, ""), side, rules)
    if not rules.jokers and any(card.rank == JOKER for card in cards_in(pile)):
        raise Fault("This game has no jokers. Take the joker out, or change the rules.", side)
    return pile


def _read_answered(typed: Mapping[str, str], rules: Rules, saved: Entry | None) -> Entry:
    melded = _cards(typed, "melded", rules)
    entry = _read_melded(melded, rules, saved)
    # An answer counts only for a question that is still open, as the cards may have changed too.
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


def _total(typed: Mapping[str, str], side: Side, pile: Pile, worth: int | None) -> Sum | None:
    """The total to record for a side: none when its cards say it all."""
    name = f"{side}_total"
    given = _sum(typed, name)
    if given and given.total < 0:
        if side == "melded":
            raise Fault("Melded points cannot be negative. A net score can.", name)
        if not given.only_subtracts:
            raise Fault("The cards left in hand cannot add up to less than nothing.", name)
        given = given.negated()
    if not typed.get(side, "").strip():
        return given
    if given and worth is not None and given.total != worth:
        raise Fault(
            f"The cards make {worth}, but the total says {given.total}:"
            f" {abs(given.total - worth)} apart. Correct one, or clear it.",
            name,
        )
    return None if pile else Sum(0)  # "none" says more than a blank does
