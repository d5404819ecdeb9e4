"""Starting, adjusting, ending and deleting games."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_ADJUSTMENTS, Game, Seat, seat_players
from scorekeeper.rummy.rescoring import rescore
from scorekeeper.rummy.rules import OPTIONS, Rules
from scorekeeper.rummy.text import listed, scored, signed

from .. import rows, schema
from ..games import game_numbers
from .author import Author
from .hands import store_hand
from .people import find_or_add


def start_game(
    author: Author, names: Sequence[str], rules: Rules, partners: bool = False, dealer: int = 1
) -> int:
    """Seat these people clockwise, and make theirs the table's current game."""
    rules.check_players(len(names))
    seats = seat_players(find_or_add(author, names), partners)
    number = author.table.games_started + 1
    insert_games(author, [Game(number, datetime.now(UTC), rules, seats, dealer=dealer)])
    text = f"Game {number} started: {listed(seat.name for seat in seats)}"
    author.commit(text, number, games_started=number, current_game=number)
    return number


def add_past_game(author: Author, game: Game) -> int:
    """Add a game from elsewhere, matching its players to the table's people by name."""
    people = find_or_add(author, [seat.name for seat in game.seats])
    seats = tuple(s._replace(person=p) for s, p in zip(game.seats, people, strict=True))
    number = author.table.games_started + 1
    insert_games(author, [replace(game, number=number, seats=seats)])
    current = author.table.current_game or number
    author.commit(f"Game {number} imported", number, games_started=number, current_game=current)
    return number


def insert_games(author: Author, games: Sequence[Game]) -> None:
    """Write whole games, as part of a change."""
    plain = ("number", "hands_dealt", "dealer", "dealer_from", "ended_early")
    author.insert(
        schema.games,
        [
            {name: getattr(game, name) for name in plain}
            | {"started": rows.time_column(game.started), "rules": rows.rules_column(game.rules)}
            for game in games
        ],
    )
    seats = [rows.seat_columns(s) | {"game": game.number} for game in games for s in game.seats]
    author.insert(schema.seats, seats)
    hands = [(game.number, hand) for game in games for hand in game.hands]
    author.insert(schema.hands, [rows.hand_columns(h) | {"game": g, "id": h.id} for g, h in hands])
    entries = [
        rows.entry_columns(entry) | {"game": number, "hand": hand.id, "seat": seat}
        for number, hand in hands
        for seat, entry in hand.entries.items()
    ]
    author.insert(schema.entries, entries, revision=1, change=author.change)
    adjustments = [
        {"game": game.number, "seat": a.seat, "after": a.after, "points": a.points, "note": a.note}
        for game in games
        for a in game.adjustments
    ]
    author.insert(schema.adjustments, adjustments)


def change_rules(author: Author, game: Game, rules: Rules, earlier_hands: bool) -> None:
    rules.check_players(len(game.still_here))
    author.update(schema.games, {"rules": rows.rules_column(rules)}, number=game.number)
    for before, after in zip(game.hands, rescore(game, rules)[0].hands, strict=True):
        if after != before and (earlier_hands or before is game.blank_hand):
            store_hand(author, game, before, after)
    changed = [
        f"{option.label}: {rules.wording(name)} (was {game.rules.wording(name)})"
        for name, option in OPTIONS.items()
        if getattr(rules, name) != getattr(game.rules, name)
    ]
    reach = "for every hand" if earlier_hands else f"from hand {game.blank_hand.number}"
    author.commit(". ".join([f"Rules set to {rules.variant.title} {reach}", *changed]), game.number)


def insert_adjustment(author: Author, game: Game, seat: int, points: int, note: str) -> None:
    if len(game.adjustments) >= MAX_ADJUSTMENTS:
        raise Fault(f"A game can have {MAX_ADJUSTMENTS} adjustments.")
    line = {"seat": seat, "after": game.hands_dealt, "points": points, "note": note}
    author.insert(schema.adjustments, [line], game=game.number)


def adjust(author: Author, game: Game, seat: Seat, points: int, note: str) -> None:
    insert_adjustment(author, game, seat.id, points, note)
    author.commit(f"Adjustment: {scored(seat.name, signed(points))}, {note}", game.number)


def remove_adjustment(author: Author, game: Game, adjustment_id: int) -> None:
    for line in (line for line in game.adjustments if line.id == adjustment_id):
        author.delete(schema.adjustments, id=line.id)
        told = f"{scored(game.seat[line.seat].name, signed(line.points))}, {line.note}"
        author.commit(f"Adjustment removed: {told}", game.number)


def end_game(author: Author, game: Game) -> None:
    author.update(schema.games, {"ended_early": True}, number=game.number)
    author.commit(f"Game {game.number} ended early", game.number)


def resume_game(author: Author, game: Game) -> None:
    author.update(schema.games, {"ended_early": False}, number=game.number)
    author.commit(f"Game {game.number} resumed", game.number, current_game=game.number)


def delete_game(author: Author, game: Game) -> None:
    author.delete(schema.games, number=game.number)
    current = author.table.current_game
    if current == game.number:
        current = next(iter(game_numbers(author.table)), None)
    author.commit(f"Game {game.number} deleted", current_game=current)
