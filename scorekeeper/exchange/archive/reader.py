"""Reads a table's JSON, and refuses a file whose parts contradict each other."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

import msgspec

from scorekeeper.rummy.cards import Pile, read_written_cards
from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Adjustment, Finding, Game, Hand, Seat
from scorekeeper.rummy.game.seating import fewest_players_to_come
from scorekeeper.rummy.game.stakes import read_stake
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import (
    MAX_HOUSE_RULE_TEXT,
    MAX_HOUSE_RULES,
    HouseRule,
    PaperTally,
    TableContents,
    fill_blank_games,
    read_question,
    read_table_name,
)
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import MAX_NOTE, name_key, quote, read_line, read_name, tidy
from scorekeeper.rummy.variants import MAX_PLAYERS, MIN_PLAYERS

from . import schema

Shape = TypeVar("Shape")


def import_table(text: str) -> TableContents:
    """Returns the table in the file.

    Its games are read one at a time as they are iterated, so iterating can also raise an
    InputError.
    """
    header = _decode(text, schema.Header)
    if header.format is not None and header.format > schema.FORMAT:
        raise InputError("This file comes from a newer Scorekeeper. Upgrade this one to import it.")
    if header.format is None or header.format < 1 or header.totals is not None:
        raise InputError(
            "This is not a table’s JSON. Export the whole table, and import that file."
        )
    table = _decode(text, schema.Table)
    people = {person.id: read_name(person.name) for person in table.people}
    _require(len(people) == len(table.people), "Two people have the same id")
    _require(_distinct(map(name_key, people.values())), "Two people have the same name")
    paper, blank_games = _old_scores(table)
    return TableContents(
        people=people,
        games=_games(table, people),
        house_rules=_house_rules(table),
        current_game=table.current_game,
        paper=paper,
        blank_games=blank_games,
        name=read_table_name(table.name),
    )


def _decode(json: str | msgspec.Raw, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(json, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"This JSON is damaged or incomplete: {tidy(str(error)[:200])}."
        ) from error


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise InputError(f"{problem}.")


def _distinct(values: Iterable[object]) -> bool:
    every = list(values)
    return len(set(every)) == len(every)


def _old_scores(table: schema.Table) -> tuple[dict[int, PaperTally], set[int]]:
    """Returns each person's old scores, and the people whose Games is blank."""
    given = {person.id: person.paper for person in table.people if person.paper}
    blank = {person for person, each in given.items() if each.games is None}
    typed = {
        person: PaperTally(each.wins, each.games or 0, each.points)
        for person, each in given.items()
    }
    paper = fill_blank_games(typed, blank)
    try:
        for tally in paper.values():
            tally.check()
    except InputError as error:
        raise InputError(f"A paper tally is wrong. {error}") from error
    return paper, blank


def _house_rules(table: schema.Table) -> list[HouseRule]:
    rules = []
    for rule_id, given in enumerate(table.house_rules, 1):
        rule = schema.HouseRule(given) if isinstance(given, str) else given
        text = read_line(rule.text, "A house rule", MAX_HOUSE_RULE_TEXT)
        question = read_question(rule.question)
        rules.append(HouseRule(rule_id, text, rule.replaces, rule.removed, question))
    in_force = [rule for rule in rules if not rule.removed]
    _require(len(in_force) <= MAX_HOUSE_RULES, f"A table can keep {MAX_HOUSE_RULES} house rules")
    replaced = (rule.replaces for rule in in_force if rule.replaces)
    _require(_distinct(replaced), "Two house rules replace the same ruling")
    return rules


def _games(table: schema.Table, people: Mapping[int, str]) -> Iterator[Game]:
    numbers = set()
    for position, json in enumerate(table.games, 1):
        name = f"Game {position} in the file"
        try:
            given = _decode(json, schema.Game)
            name = f"Game {given.number}"
            game = _game(given, people)
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        _require(game.number not in numbers, "Two games have the same number")
        numbers.add(game.number)
        yield game
    _require(table.current_game in {None, *numbers}, "The current game is not in the file")


@lru_cache(maxsize=64)
def _rules(*given: tuple[str, object]) -> Rules:
    options = dict(given)
    for name in options:
        _require(name == "preset" or name in OPTIONS, f"There is no option called {quote(name)}")
    return choose_rules(options)


def _game(given: schema.Game, people: Mapping[int, str]) -> Game:
    seats = _seats(given.seats, people)
    seat_ids = {seat.id for seat in seats}
    named = {given.dealer, *(adjustment.seat for adjustment in given.adjustments)}
    _require(named <= seat_ids, "A seat is missing")
    dealt = [hand.id for hand in given.hands]
    late = (hand.goes_before < hand.id for hand in given.hands if hand.goes_before)
    _require(_distinct(dealt) and all(late), "The hands are out of order")
    followed = [adjustment.after for adjustment in given.adjustments]
    _require(max(dealt + followed, default=0) <= given.hands_dealt, "A hand was never dealt")
    entered = [each.entered for each in given.hands] + [each.entered for each in given.adjustments]
    dates = (given.started, given.played, given.given_date, given.settled, *entered)
    for moment in filter(None, dates):
        _require(1900 < moment.year < 9999, "The date is out of range")
    _require(not (given.undated and given.given_date), "An undated game has a date")
    rules = _rules(*given.rules.items())
    game = Game(
        number=given.number,
        started=given.started,
        rules=rules,
        seats=seats,
        hands=tuple(
            _hand(hand, number, rules, seat_ids) for number, hand in enumerate(given.hands, 1)
        ),
        adjustments=tuple(
            Adjustment(
                adjustment_id,
                adjustment.seat,
                adjustment.after,
                adjustment.points,
                _note(adjustment.note),
                adjustment.entered,
                adjustment.for_next_game,
            )
            for adjustment_id, adjustment in enumerate(given.adjustments, 1)
        ),
        hands_dealt=given.hands_dealt,
        dealer=given.dealer,
        dealer_from=given.dealer_from,
        ended_early=given.ended_early,
        stake=read_stake(given.stake or ""),
        note=_note(given.note) if given.note else "",
        played=given.played,
        undated=given.undated,
        given_date=given.given_date,
        settled=given.settled,
    )
    _require(game.with_hands(game.hands) == game, "The hands are out of order")
    _require(len(game.still_here) <= MAX_PLAYERS, "There are too many players")
    _require(fewest_players_to_come(game) >= MIN_PLAYERS, "There are too few players")
    return game


def _note(text: str) -> str:
    return read_line(text, "A note", MAX_NOTE)


def _seats(given: list[schema.Seat], people: Mapping[int, str]) -> tuple[Seat, ...]:
    _require(_distinct(seat.id for seat in given), "Two seats have the same id")
    _require(all(seat.person in people for seat in given), "A seat names nobody at the table")
    _require(_distinct(seat.person for seat in given), "Someone has two seats")
    _require(len({seat.pair is None for seat in given}) == 1, "Only some seats have a pair")
    return tuple(
        Seat(
            id=seat.id,
            number=number,
            person=seat.person,
            name=people[seat.person],
            pair=seat.pair,
            left_before=seat.left_before,
            sits_out=(seat.sits_out,) if isinstance(seat.sits_out, int) else seat.sits_out or (),
        )
        for number, seat in enumerate(given, 1)
    )


def _hand(given: schema.Hand, number: int, rules: Rules, seat_ids: set[int]) -> Hand:
    rules = _rules(*given.rules.items()) if given.rules else rules
    entered = [entry.seat for entry in given.entries]
    to_check = (seat for finding in given.findings for seat in finding.seats)
    _require({given.dealer, *given.players, *to_check} <= seat_ids, f"Hand {number} lacks a seat")
    _require(set(entered) <= set(given.players), f"Hand {number} lacks a seat")
    _require(_distinct(entered) and _distinct(given.players), f"Hand {number} has a seat twice")
    try:
        entries = {entry.seat: _entry(entry, rules) for entry in given.entries}
    except InputError as error:
        raise InputError(f"Hand {number}: {error}") from error
    return Hand(
        id=given.id,
        number=number,
        rules=rules,
        dealer=given.dealer,
        players=given.players,
        entries=entries,
        said_out=given.said_out,
        findings=tuple(
            Finding(tidy(finding.text[:2000]), finding.seats, finding.ruling)
            for finding in given.findings
        ),
        dismissed=given.dismissed,
        goes_before=given.goes_before,
        entered=given.entered,
        is_no_repeat=given.is_no_repeat,
    )


def _entry(given: schema.Entry, rules: Rules) -> Entry:
    fields = msgspec.structs.asdict(given)
    fields.update(melded=_pile(given.melded), held=_pile(given.held))
    del fields["seat"]
    entry = Entry(**fields)
    check_entry(entry, rules)
    return entry


def _pile(text: str) -> Pile:
    try:
        return read_written_cards(text)
    except ValueError as error:
        raise InputError(f"{quote(text)} is not cards as Scorekeeper writes them.") from error
