"""Turning what a player typed or tapped into an entry, and back."""

from collections.abc import Mapping
from dataclasses import replace

from .aces import read_aces
from .cards import ACE, JOKER, Card, End, Pile, cards_in, write
from .faults import Fault
from .notation import read_cards
from .rules import Rules, form_value
from .scoring import Entry, open_aces, score, score_alone
from .text import format_points, read_number

FIELDS = ("melded", "held", "melded_total", "held_total", "net")
BLANK = "Nothing is entered for this player. If they scored nothing, type a net score of 0."
NOT_TICKED = ("", "0", "no", "false", "off")


def is_blank(typed: Mapping[str, str]) -> bool:
    return not any(typed.get(name, "").strip() for name in FIELDS)


def read_entry(typed: Mapping[str, str], rules: Rules) -> Entry:
    """The entry in `typed`, which may still have open aces.

    Beside FIELDS it reads `playing`, `minus` (the sign of `net`), and `ace-0`, `ace-1`...,
    the answers to questions about open aces.
    """
    melded, held = _cards(typed, "melded", rules), _cards(typed, "held", rules)
    held = tuple(tuple(card._replace(mark=None) for card in group) for group in held)
    melded = _mark_answers(melded, typed, rules)
    entry = Entry(melded, held, read_aces(melded, rules), playing=_ticked(typed, "playing"))
    by_cards = score(entry, rules)
    undecided = bool(open_aces(entry, rules))
    entry = replace(
        entry,
        melded_total=_total(typed, "melded", melded, None if undecided else by_cards.melded_points),
        held_total=_total(typed, "held", held, by_cards.held_points),
    )
    net = read_signed(typed, "net")
    if net is None or undecided:
        return entry
    if is_blank({**typed, "net": ""}):
        return Entry(net=net, playing=entry.playing)
    by_sides = score_alone(entry, rules)
    if net != by_sides.points:
        raise Fault(
            f"Melded and in hand make {by_sides}, but the net score says {format_points(net)}:"
            f" {abs(net - by_sides.points)} apart. Correct one, or clear it.",
            "net",
        )
    return entry


def read_final_entry(typed: Mapping[str, str], rules: Rules) -> Entry:
    """An entry that is fit to be saved."""
    if is_blank(typed):
        raise Fault(BLANK)
    entry = read_entry(typed, rules)
    if open_aces(entry, rules):
        raise Fault("The cards do not show whether an ace is low or high. Say which.", "melded")
    return entry


def write_entry(entry: Entry) -> dict[str, str]:
    """The fields that would enter it again. Aces that the app inferred are inferred afresh."""
    written = {name: form_value(getattr(entry, name)) for name in FIELDS[2:]}
    return written | {"melded": write(entry.melded), "held": write(entry.held)}


def read_signed(typed: Mapping[str, str], name: str) -> int | None:
    """A number that the `minus` beside it may make negative. None when blank."""
    number = _number(typed, name)
    return -abs(number) if number and _ticked(typed, "minus") else number


def _ticked(typed: Mapping[str, str], name: str) -> bool:
    return typed.get(name, "").lower() not in NOT_TICKED


def _number(typed: Mapping[str, str], name: str) -> int | None:
    text = typed.get(name, "").strip()
    return read_number(text, name) if text else None


def _cards(typed: Mapping[str, str], side: str, rules: Rules) -> Pile:
    pile = read_cards(typed.get(side, ""), side)
    if not rules.jokers and Card(JOKER) in cards_in(pile):
        raise Fault("This game has no jokers. Take the joker out, or change the rules.", side)
    return pile


def _total(typed: Mapping[str, str], side: str, pile: Pile, worth: int | None) -> int | None:
    """The total to record for a side: none when its cards say it all."""
    name = f"{side}_total"
    total = _number(typed, name)
    if total is not None and total < 0:
        if side == "melded":
            raise Fault("Melded points cannot be negative. A net score can.", name)
        total = -total
    if not typed.get(side, "").strip():
        return total
    if total is not None and worth is not None and total != worth:
        raise Fault(
            f"The cards make {worth}, but the total says {total}: {abs(total - worth)} apart."
            " Correct one, or clear it.",
            name,
        )
    return None if pile else 0  # "none" says more than a blank does


def _mark_answers(melded: Pile, typed: Mapping[str, str], rules: Rules) -> Pile:
    ends: dict[str, End] = {"low": "low", "high": "high"}
    # An answer counts only for an ace that is still open, as the cards may have changed with it.
    answers = (
        None if end else ends.get(typed.get(f"ace-{at}", ""))
        for at, end in enumerate(read_aces(melded, rules))
    )
    return tuple(
        tuple(c._replace(mark=next(answers) or c.mark) if c.rank == ACE else c for c in group)
        for group in melded
    )
