"""Writes a whole table as JSON, in the shape that `schema` describes."""

from typing import Any

import msgspec

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.records.table_contents import TableContents
from scorekeeper.rummy.scoring import Entry

from . import schema


def export_table(contents: TableContents) -> bytes:
    table = schema.Table(
        format=schema.FORMAT,
        people=[_person(person, name, contents) for person, name in contents.people.items()],
        games=[msgspec.Raw(msgspec.json.encode(_game(game))) for game in contents.games],
        house_rules=[
            schema.HouseRule(rule.text, rule.replaces, rule.removed, rule.question)
            for rule in contents.house_rules
        ],
        current_game=contents.current_game,
        name=contents.name,
    )
    return msgspec.json.encode(table)


def _person(person: int, name: str, contents: TableContents) -> schema.Person:
    tally = contents.paper.get(person)
    if tally is None:
        return schema.Person(person, name)
    games = None if person in contents.blank_games else tally.games
    return schema.Person(person, name, schema.PaperTally(tally.wins, games, tally.points))


def _game(game: Game) -> schema.Game:
    return schema.Game(
        number=game.number,
        started=game.started,
        rules=game.rules.as_options(),
        seats=[
            schema.Seat(seat.id, seat.person, seat.pair, seat.left_before, seat.sits_out)
            for seat in game.seats
        ],
        hands=[_hand(game, hand) for hand in game.hands],
        adjustments=[
            schema.Adjustment(
                each.seat, each.after, each.points, each.note, each.entered, each.for_next_game
            )
            for each in game.adjustments
        ],
        hands_dealt=game.hands_dealt,
        dealer=game.dealer,
        dealer_from=game.dealer_from,
        ended_early=game.ended_early,
        stake=str(game.stake) if game.stake else None,
        note=game.note,
        played=game.played,
        undated=game.undated,
        given_date=game.given_date,
        settled=game.settled,
    )


def _hand(game: Game, hand: Hand) -> schema.Hand:
    return schema.Hand(
        id=hand.id,
        dealer=hand.dealer,
        players=hand.players,
        entries=[_entry(seat, entry) for seat, entry in sorted(hand.entries.items())],
        rules=None if hand.rules == game.rules else hand.rules.as_options(),
        said_out=hand.said_out,
        findings=tuple(schema.Finding(**finding._asdict()) for finding in hand.findings),
        dismissed=hand.dismissed,
        goes_before=hand.goes_before,
        entered=hand.entered,
        is_no_repeat=hand.is_no_repeat,
    )


def _entry(seat: int, entry: Entry) -> schema.Entry:
    cards: dict[str, Any] = {"melded": write_cards(entry.melded), "held": write_cards(entry.held)}
    return schema.Entry(seat, **(vars(entry) | cards))
