"""Reading a table's JSON, and refusing one that does not hang together."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import msgspec

from scorekeeper.rummy.cards import ACE, JOKER, Pile, cards_in, read_written, write
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import Adjustment, Finding, Game, Hand, Seat
from scorekeeper.rummy.notation import MAX_CARDS
from scorekeeper.rummy.record_book import MAX_HOUSE_RULE_TEXT, RecordBook
from scorekeeper.rummy.rescoring import obstacle
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, choose_rules
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import MAX_NOTE, name_key, quote, read_line, read_name, tidy

from . import archive_format as filed


def import_table(text: str) -> RecordBook:
    table = _decode(text)
    people = {person.id: read_name(person.name) for person in table.people}
    _require(len(people) == len(table.people), "Two people have the same id")
    _require(_distinct(map(name_key, people.values())), "Two people have the same name")
    numbers = [game.number for game in table.games]
    _require(_distinct(numbers), "Two games have the same number")
    _require(table.current_game in (None, *numbers), "The current game is not in the file")
    games = []
    for game in table.games:
        try:
            games.append(_game(game, people))
        except Fault as fault:
            raise Fault(f"Game {game.number}: {fault}") from fault
    rules = [read_line(text, "A house rule", MAX_HOUSE_RULE_TEXT) for text in table.house_rules]
    return RecordBook(people, games, rules, table.current_game)


def _decode(text: str) -> filed.Table:
    try:
        header = msgspec.json.decode(text, type=filed.Header)
        if header.format is not None and header.format > filed.FORMAT:
            raise Fault("This file comes from a newer Scorekeeper. Upgrade this one to import it.")
        if header.format != filed.FORMAT or header.totals is not None:
            raise Fault("This is not a table’s JSON. Export the whole table from its History page.")
        return msgspec.json.decode(text, type=filed.Table)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Fault(f"This JSON is damaged or incomplete: {tidy(str(error)[:200])}.") from error


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise Fault(f"{problem}.")


def _distinct(values: Iterable[object]) -> bool:
    every = list(values)
    return len(set(every)) == len(every)


@lru_cache(maxsize=64)
def _rules(*options: tuple[str, object]) -> Rules:
    _require(
        dict(options).keys() == vars(Rules()).keys(), "The rules are not all there, or unknown"
    )
    return choose_rules(dict(options))


def _game(game: filed.Game, people: Mapping[int, str]) -> Game:
    ids = {seat.id for seat in game.seats}
    _require(ids == set(range(1, len(game.seats) + 1)), "Seats must have the ids 1, 2, 3 and so on")
    _require(all(seat.person in people for seat in game.seats), "A seat names nobody at the table")
    _require(_distinct(seat.person for seat in game.seats), "Someone has two seats")
    _require(len({seat.pair is None for seat in game.seats}) == 1, "Only some seats have a pair")
    playing = [s for s in game.seats if s.left_before is None]
    _require(len(playing) <= MAX_PLAYERS, "There are too many players")
    dealt = [hand.id for hand in game.hands]
    _require(dealt == sorted(set(dealt)), "The hands are out of order")
    _require(all(hand_id <= game.hands_dealt for hand_id in dealt), "A hand was never dealt")
    _require({game.dealer, *(a.seat for a in game.adjustments)} <= ids, "A seat is missing")
    _require(all(a.after <= game.hands_dealt for a in game.adjustments), "A hand was never dealt")
    _require(1900 < game.started.year < 9999, "The date is out of range")
    rules = _rules(*game.rules.items())
    seats = tuple(
        Seat(s.id, number, s.person, people[s.person], s.pair, s.left_before, s.sits_out)
        for number, s in enumerate(game.seats, 1)
    )
    ready = sum(s.plays(game.hands_dealt + 1) and s.left_before is None for s in seats)
    _require(ready >= MIN_PLAYERS, "There are too few players")
    return Game(
        game.number,
        game.started,
        rules,
        seats,
        tuple(_hand(hand, number, rules, ids) for number, hand in enumerate(game.hands, 1)),
        tuple(
            Adjustment(at, a.seat, a.after, a.points, read_line(a.note, "A note", MAX_NOTE))
            for at, a in enumerate(game.adjustments, 1)
        ),
        game.hands_dealt,
        game.dealer,
        game.dealer_from,
        game.ended_early,
    )


def _hand(hand: filed.Hand, number: int, rules: Rules, seats: set[int]) -> Hand:
    rules = _rules(*hand.rules.items()) if hand.rules else rules
    entered = [entry.seat for entry in hand.entries]
    named = {hand.dealer, *hand.players, *(s for finding in hand.findings for s in finding.seats)}
    _require(named <= seats and set(entered) <= set(hand.players), f"Hand {number} lacks a seat")
    _require(_distinct(entered) and _distinct(hand.players), f"Hand {number} has a seat twice")
    entries = {
        entry.seat: _entry(entry, rules, f"In hand {number}, an entry") for entry in hand.entries
    }
    findings = tuple(Finding(tidy(f.text[:2000]), f.seats, f.ruling) for f in hand.findings)
    return Hand(
        hand.id,
        number,
        rules,
        hand.dealer,
        hand.players,
        entries,
        hand.said_out,
        findings,
        hand.dismissed,
    )


def _entry(given: filed.Entry, rules: Rules, which: str) -> Entry:
    melded, held = _pile(given.melded), _pile(given.held)
    entry = Entry(
        melded, held, given.aces, given.melded_total, given.held_total, given.net, given.playing
    )
    marks = [card.mark for card in cards_in(melded) if card.rank == ACE]
    _require(
        len(marks) == len(entry.aces)
        and all(mark in (None, end) for mark, end in zip(marks, entry.aces, strict=True)),
        f"{which} does not say what each melded ace is",
    )
    plus = bool(melded) + (entry.melded_total is not None) + (entry.net is not None)
    minus = bool(held) + (entry.held_total is not None) + (entry.net is not None)
    _require(max(plus, minus) == 1, f"{which} is blank, or gives its points twice")
    why = obstacle(entry, rules)
    _require(not why, f"{which} {why}")
    return entry


def _pile(text: str) -> Pile:
    try:
        pile = read_written(text)
    except (ValueError, IndexError):
        pile = ()
    cards = cards_in(pile)
    odd = any((c.mark and c.rank != ACE) or (c.suit and c.rank == JOKER) for c in cards)
    if odd or write(pile) != text or not all(pile) or len(cards) > MAX_CARDS:
        raise Fault(f"{quote(text)} is not cards as Scorekeeper writes them.")
    return pile
