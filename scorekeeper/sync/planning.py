"""Fitting one hand's sent entries into a game that may have changed since their sender saw it.

Entries for different players join, and equal ones merge. Anything else raises a `Doubt`. The same
entries are then planned again with the table's answers, until no doubt is left.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.rummy.text import listed

from .both_melds import with_both_melds
from .comparing import ReadEntry
from .consequences import Plan, check_limits, check_one_out, check_winner, choose_adjustments
from .doubts import LEAVE_OUT, Answer, Answers, Doubt, PlayerRow, Version
from .places import answer_for, answers_that_move, other_places, own_place, why_not_own_place
from .rows import beside_saved, rows_as_entered, saved_version, sent_version, under_both_rules
from .sent import Place, SentHand, is_saved_at, read_all
from .strangers import answers_that_seat, with_seats_given
from .twins import twins

# These give no points, but say whether a joker is a card, and whether an empty hand is out.
_DECIDE_READINGS = ("jokers", "jokers_wild", "going_out")


def plan(sent: SentHand, answers: Answers) -> Plan:
    """Works out what to save, or raises the first Doubt that `answers` leaves open."""
    place = _choose_place(sent, answers)
    if (seated := with_seats_given(sent, place.game, answers)) is not sent:
        return plan(seated, answers)
    place = _choose_rules(sent, place, answers)
    chosen = _choose_entries(sent, place, answers)
    if chosen.entries:
        check_limits(sent, chosen)
        check_one_out(sent, chosen, answers)
        check_winner(sent, chosen, answers)
        chosen = chosen._replace(for_next_game=choose_adjustments(sent, chosen, answers))
    return chosen


def _choose_place(sent: SentHand, answers: Answers) -> Place:
    own = own_place(sent)
    why_not = why_not_own_place(sent, own)
    # One equal score may be chance, so it takes two to settle a doubt about the place.
    if (
        own
        and "place" not in answers
        and (not why_not or (sent.entries[1:] and is_saved_at(sent, own)))
    ):
        return own
    offered = other_places(sent, own)
    if own:
        # It comes after the likelier hands, and any answer that moves one.
        likelier = [p for p in offered if p.moved_from or is_saved_at(sent, p)]
        offered.insert(offered.index(likelier[-1]) + 1 if likelier else 0, own)
    for place in offered:
        if place.key == answers.get("place"):
            return place
    rows = rows_as_entered(sent)
    twin = next(twins(sent), None)
    if saved := own if own and own.hand.entries else twin and twin.place:
        rows = [beside_saved(row, sent, saved) for row in rows]
    buttons = [answer_for(sent, place) for place in offered]
    raise Doubt("place", f"Where does hand {sent.deal.number} go?", why_not, rows, buttons)


def _choose_rules(sent: SentHand, place: Place, answers: Answers) -> Place:
    """Rules that would score an entry differently from how it was entered are never assumed."""
    hand = place.hand
    for text in dict.fromkeys(entry.hand.rules for entry in sent.entries if entry.hand.rules):
        known = rules_from_text(text)
        names = [name for name in known.differences(hand.rules) if _decides_scores(name)]
        if not names or answers.get("rules") == hand.rules.as_text() or is_saved_at(sent, place):
            continue
        earlier = replace(hand, rules=replace(hand.rules, **{n: getattr(known, n) for n in names}))
        rows = under_both_rules(sent, place._replace(hand=earlier), place)
        if all(_points(row.versions[0]) == _points(row.versions[1]) for row in rows):
            continue
        buttons = [Answer("rules", hand.rules.as_text(), "Score it by the new rules")]
        # A hand has one set of rules, so they cannot change under entries that are saved.
        if not hand.entries:
            if answers.get("rules") == "as-entered":
                return place._replace(hand=earlier)
            buttons.append(Answer("rules", "as-entered", "Score it as it was entered"))
        elif place.kind == "own":
            buttons += answers_that_move(sent, place)
        changed = listed(f"“{OPTIONS[name].label}”" for name in names)
        sentence = f"{changed} changed before hand {hand.number} was sent. That changes its points."
        raise Doubt("rules", "The rules have changed", sentence, rows, buttons)
    return place


def _decides_scores(name: str) -> bool:
    return OPTIONS[name].affects in ("cards", "hand") or name in _DECIDE_READINGS


def _choose_entries(sent: SentHand, place: Place, answers: Answers) -> Plan:
    hand, reads = place.hand, read_all(sent, place)
    rows = [_row_for(read, reads, sent, place) for read in reads]
    entries, seats = {}, {}
    for read, row in zip(reads, rows, strict=True):
        version = row.settled_by(answers)
        if version is None:
            raise _doubt_about_players(sent, place, rows)
        if read.seat and version.entry and not version.value.startswith("saved"):
            seats[read.sent.id] = read.seat.id
            if version.entry != hand.entries.get(read.seat.id):
                entries[read.seat.id] = version.entry
    merged = {read.seat.id for read in reads if read.seat and read.is_saved_in(hand)}
    players = tuple(sorted({*hand.players, *entries}))
    return Plan(place._replace(hand=replace(hand, players=players)), entries, seats, merged)


def _row_for(
    read: ReadEntry, reads: Sequence[ReadEntry], sent: SentHand, place: Place
) -> PlayerRow:
    hand, seat, name = place.hand, read.seat, read.name
    mine = sent_version(read, hand, reads)
    if not seat or not read.entry:
        no_seat = f"{name} has no seat in this game. To keep the score, add them under Players."
        error = read.error if seat else InputError(no_seat)
        return PlayerRow(read.sent, name, [mine, LEAVE_OUT], True, error, bool(seat))
    if seat.id not in hand.players:
        if len(hand.players) < hand.rules.variant.max_players:
            mine = mine._replace(value="in", label=f"Deal {name} in")
        error = InputError(f"{name} is not in hand {hand.number}.")
        return PlayerRow(read.sent, name, [mine, LEAVE_OUT], True, error)
    revision = hand.revisions.get(seat.id, 0)
    if place.kind == "own" and sent.ids_are_valid:
        is_unseen = revision != sent.revisions[read.sent.player.id]
    else:
        is_unseen = seat.id in hand.entries
    if not is_unseen:
        return PlayerRow(read.sent, name, [mine])
    if read.is_saved_in(hand):
        fuller = max(hand.entries[seat.id], read.entry, key=lambda entry: len(entry.cards))
        return PlayerRow(read.sent, name, [mine._replace(title="On both phones", entry=fuller)])
    # The revision is in each value, so that an answer cannot apply to a version it never showed.
    saved = saved_version(hand, seat.id)._replace(
        value=f"saved-{revision}", label="Keep the saved one"
    )
    mine = mine._replace(value=f"sent-{revision}", label="Use the new one")
    return PlayerRow(read.sent, name, [saved, mine, *_both(read, sent, place, revision)], True)


def _both(read: ReadEntry, sent: SentHand, place: Place, revision: int) -> list[Version]:
    hand = place.hand
    before = sent.began_from.get(read.sent.player.id) if place.kind == "own" else None
    saved = hand.entries.get(read.seat.id) if read.seat else None
    if not (before and saved and read.entry):
        return []
    if not (both := with_both_melds(before, saved, read.entry, hand.dealt_rules)):
        return []
    version = sent_version(read._replace(entry=both), hand, [])
    return [version._replace(title="Both", value=f"both-{revision}", label="Keep both")]


def _doubt_about_players(sent: SentHand, place: Place, rows: Sequence[PlayerRow]) -> Doubt:
    number = place.hand.number
    lacks_seat = not all(sent.seat_in(place.game, row.sent.player) for row in rows)
    could_move = place.kind == "own" and (place.hand.entries or lacks_seat)
    moves = answers_that_move(sent, place) if could_move else []
    if moves:  # Moving it would copy its earlier entries too, so they must be shown.
        rows = [*rows_as_entered(sent)[: len(sent.saved_before)], *rows]
    moves = [*answers_that_seat(sent, place.game), *moves]
    if differing := [row.name for row in rows if row.in_doubt and not row.error]:
        if not place.hand.entries:
            sentence = f"The score for {listed(differing)} was deleted before this one was sent."
            return Doubt("players", f"Hand {number} has been cleared", sentence, rows, moves)
        sentence = f"The score sheet has different cards or points for {listed(differing)}."
        return Doubt("players", f"Two phones entered hand {number}", sentence, rows, moves)
    return Doubt("players", f"Hand {number} is not saved yet", "", rows, moves)


def _points(version: Version) -> int | None:
    return version.score.points if version.score else None
