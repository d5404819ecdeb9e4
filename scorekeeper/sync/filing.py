"""Fitting an unsent hand into a game that may have changed since the phone saw it.

Equal entries merge. Anything else that is in doubt raises a `Question`, and the table's `answers`
come back with the same hand: `place`, `rules`, and `seat-N` for each player.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game, Hand, Seat
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, score_alone
from scorekeeper.rummy.text import listed

from .placing import FURTHER, HERE, Place, doubt_about_place, places_for, seat_of
from .unsent import Answer, Filing, PlayerRow, Question, UnsentEntry, UnsentHand, Version, agree

AS_ENTERED, AS_NOW = "as-entered", "as-now"
# These give no points, but say whether a joker is a card, and whether an empty hand is out.
_DECIDE_READINGS = ("jokers", "jokers_wild", "going_out")
_LEAVE_OUT = Version("out", "Leave it out", "Leave it out")


class _Reading(NamedTuple):
    """An unsent entry, read for one hand."""

    unsent: UnsentEntry
    seat: Seat | None
    entry: Entry | None
    error: str = ""

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else self.unsent.name


def file_hand(
    unsent: UnsentHand, game: Game | None, current: Game | None, answers: Mapping[str, str]
) -> Filing:
    places = places_for(unsent, game, current)
    place = places.get(answers.get("place", "")) or _own_place(unsent, places)
    hand = _under_chosen_rules(unsent, place, answers.get("rules", ""))
    readings = _read_all(unsent, place.game, hand)
    rows = [_row_for(reading, hand, _is_stale(reading, unsent, place)) for reading in readings]
    news, merged = {}, []
    for reading, row in zip(readings, rows, strict=True):
        version = row.settled_by(answers)
        if version is None:
            raise _question_about_players(hand, rows, readings, place, places)
        if not (reading.seat and version.entry):
            continue
        if version.entry != hand.entries.get(reading.seat.id):
            news[reading.seat.id] = version.entry
        elif not row.field:
            merged.append(reading.seat.id)
    players = tuple(sorted({*hand.players, *news}))
    if players != hand.players:
        hand.rules.check_players(len(players))
    return Filing(place.game, replace(hand, players=players), news, merged)


def as_entered(unsent: UnsentHand) -> list[PlayerRow]:
    """The hand as the phone has it, for a question that is not about its entries."""
    rows = []
    for sent in unsent.entries:
        rules = sent.rules or Rules()
        reading = _read(sent, None, rules, None) if sent.rules else _Reading(sent, None, None)
        rows.append(PlayerRow(sent.name, [_phones_version(reading, rules)]))
    return rows


def _own_place(unsent: UnsentHand, places: dict[str, Place]) -> Place:
    doubt = doubt_about_place(unsent, places)
    here = places.get(HERE)
    if here and (not doubt or _is_there(unsent, here)):
        return here
    answers = [place.answer for place in places.values()]
    raise Question(f"Where does hand {unsent.number} go?", doubt, as_entered(unsent), answers)


def _is_there(unsent: UnsentHand, place: Place) -> bool:
    saved = place.hand.entries
    return all(
        seat and entry and seat.id in saved and agree(entry, saved[seat.id], place.hand.rules)
        for _, seat, entry, _ in _read_all(unsent, place.game, place.hand)
    )


def _is_stale(reading: _Reading, unsent: UnsentHand, place: Place) -> bool:
    """Whether the saved entry may be one that the phone never saw."""
    if place.key != HERE or not reading.seat:
        return False
    if not unsent.in_history:
        return reading.seat.id in place.hand.entries
    return reading.unsent.revision != place.hand.revisions.get(reading.seat.id, 0)


def _read_all(unsent: UnsentHand, game: Game, hand: Hand) -> list[_Reading]:
    readings = []
    for sent in unsent.entries:
        seat = seat_of(sent, unsent, game)
        saved = hand.entries.get(seat.id) if seat else None
        readings.append(_read(sent, seat, hand.dealt_rules, saved))
    return readings


def _read(sent: UnsentEntry, seat: Seat | None, rules: Rules, saved: Entry | None) -> _Reading:
    try:
        return _Reading(sent, seat, sent.read(rules, saved))
    except InputError as error:
        return _Reading(sent, seat, None, str(error))


def _under_chosen_rules(unsent: UnsentHand, place: Place, answer: str) -> Hand:
    """The hand to save into. Rules that would score it differently are never assumed."""
    hand = place.hand
    known = next((sent.rules for sent in unsent.entries if _scoring_changes(sent, hand)), None)
    if known is None or answer == AS_NOW or _is_there(unsent, place):
        return hand
    names = [name for name in known.differences(hand.rules) if _decides_scores(name)]
    earlier = replace(hand, rules=replace(hand.rules, **{n: getattr(known, n) for n in names}))
    then, now = (_scored(unsent, place.game, each) for each in (earlier, hand))
    if [version.points for version in then] == [version.points for version in now]:
        return hand
    answers = [Answer("rules", AS_NOW, "Score it by the new rules")]
    # A hand has one set of rules, so they are not for this phone to change under saved entries.
    if not hand.entries:
        if answer == AS_ENTERED:
            return earlier
        answers.append(Answer("rules", AS_ENTERED, "Score it as it was entered"))
    rows = [
        PlayerRow(sent.name, [old._replace(title="As entered"), new._replace(title="New rules")])
        for sent, old, new in zip(unsent.entries, then, now, strict=True)
    ]
    changed = listed(f"“{OPTIONS[name].label}”" for name in names)
    sentence = f"{changed} changed before hand {unsent.number} was sent, and so do its points."
    raise Question("The rules have changed", sentence, rows, answers)


def _scoring_changes(sent: UnsentEntry, hand: Hand) -> bool:
    return bool(sent.rules and any(map(_decides_scores, sent.rules.differences(hand.rules))))


def _decides_scores(name: str) -> bool:
    return OPTIONS[name].affects in ("cards", "hand") or name in _DECIDE_READINGS


def _scored(unsent: UnsentHand, game: Game, hand: Hand) -> list[Version]:
    """Each entry's points once they are all in the hand, where going out may add to them."""
    readings = _read_all(unsent, game, hand)
    scores = hand.with_entries({r.seat.id: r.entry for r in readings if r.seat and r.entry}).scores
    versions = []
    for reading in readings:
        version = _phones_version(reading, hand.rules)
        if reading.seat and reading.entry:
            version = version._replace(points=scores[reading.seat.id].points)
        versions.append(version)
    return versions


def _phones_version(reading: _Reading, rules: Rules) -> Version:
    version = Version("mine", "Mine", "Use mine", reading.entry)
    if reading.entry:
        return version._replace(points=score_alone(reading.entry, rules).points)
    return version._replace(typed=reading.unsent.typed)


def _row_for(reading: _Reading, hand: Hand, stale: bool) -> PlayerRow:
    """With a `field` if the table must choose, and otherwise only what will stand."""
    seat, name = reading.seat, reading.name
    field = f"seat-{reading.unsent.seat}"
    mine = _phones_version(reading, hand.rules)
    if not seat or not mine.entry:
        note = reading.error or f"{name} has no seat in this game."
        return PlayerRow(name, [mine._replace(value=""), _LEAVE_OUT], field, note)
    if seat.id not in hand.players:
        has_room = len(hand.players) < hand.rules.variant.max_players
        dealt_in = mine._replace(value="in" if has_room else "", label=f"Deal {name} in")
        note = f"{name} is not in hand {hand.number}."
        return PlayerRow(name, [dealt_in, _LEAVE_OUT], field, note)
    saved = hand.entries.get(seat.id)
    if not stale:
        return PlayerRow(name, [mine])
    if saved and agree(mine.entry, saved, hand.rules):
        fuller = max(saved, mine.entry, key=lambda entry: len(entry.cards))
        return PlayerRow(name, [mine._replace(title="On both phones", entry=fuller)])
    # The revision is in each value, so that an answer cannot apply to a version never shown.
    revision = hand.revisions.get(seat.id, 0)
    theirs = Version(f"saved-{revision}", "Saved", "Keep the saved one", saved)
    if saved:
        theirs = theirs._replace(points=score_alone(saved, hand.rules).points)
    return PlayerRow(name, [theirs, mine._replace(value=f"mine-{revision}")], field)


def _question_about_players(
    hand: Hand,
    rows: Sequence[PlayerRow],
    readings: Sequence[_Reading],
    place: Place,
    places: dict[str, Place],
) -> Question:
    question = Question(f"Hand {hand.number} is not saved yet", "", rows)
    differing = [row.name for row in rows if row.field and not row.note]
    if differing:
        question.heading = f"Hand {hand.number} was entered twice"
        question.sentence = f"Another phone has something else for {listed(differing)}."
        if FURTHER in places:
            number = places[FURTHER].hand.number
            label = f"It is another hand: save it as hand {number}"
            question.answers = [Answer("place", FURTHER, label)]
    if place.key == HERE:
        question.correct = [r.seat.id for r in readings if r.seat and r.error]
    return question
