"""Starting, changing, ending and deleting games."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

from scorekeeper.rummy.game.model import Game, seat_players
from scorekeeper.rummy.game.rescoring import rescore
from scorekeeper.rummy.game.seating import check_variant
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import MAX_NOTE, listed, name_key, read_line, tidy

from ..games import game_numbers
from ..models import ChangeRow, GameRow
from .author import Author
from .people import find_or_add
from .storing import insert_games, store_game


def start_game(
    author: Author,
    names: Sequence[str],
    rules: Rules,
    partners: bool = False,
    dealer: int = 1,
    stake: Decimal | None = None,
) -> int:
    """Seat these people clockwise, and make theirs the table's current game."""
    rules.check_players(len(names))
    seats = seat_players(find_or_add(author, names), partners or rules.variant.partners)
    number = author.table.games_started + 1
    game = Game(number, datetime.now(UTC), rules, seats, dealer=dealer, stake=stake)
    insert_games(author, [game])
    author.update_table(games_started=number, current_game=number)
    author.commit(f"Game {number} started: {listed(seat.name for seat in seats)}", number)
    return number


def add_past_game(author: Author, game: Game) -> int:
    """Add a game from elsewhere, matching its players to the table's people by name."""
    people = find_or_add(author, [seat.name for seat in game.seats])
    seats = tuple(
        seat._replace(person=person) for seat, person in zip(game.seats, people, strict=True)
    )
    number = author.table.games_started + 1
    insert_games(author, [replace(game, number=number, seats=seats)])
    author.update_table(games_started=number, current_game=author.table.current_game or number)
    author.commit(f"Game {number} imported", number)
    return number


def change_rules(author: Author, game: Game, rules: Rules, earlier_hands: bool) -> None:
    check_variant(game, rules)
    rescored, _ = rescore(game, rules)
    if not earlier_hands:
        hands = (
            new if old is game.first_blank_hand else old
            for old, new in zip(game.hands, rescored.hands, strict=True)
        )
        rescored = replace(rescored, hands=tuple(hands))
    store_game(author, game, rescored)
    changed = [
        f"{OPTIONS[name].label}: {rules.wording(name)} (was {game.rules.wording(name)})"
        for name in rules.differences(game.rules)
    ]
    reach = "for every hand" if earlier_hands else "from this hand on"
    text = ". ".join([f"Rules set to {rules.variant.title} {reach}", *changed])
    author.commit(text, game.number, hand=None if earlier_hands else game.first_blank_hand.id)


def set_note_and_stake(author: Author, game: Game, note: str, stake: Decimal | None) -> None:
    """Sets a game's note and stake. A blank note clears it."""
    note = read_line(note, "A note", MAX_NOTE, "note") if name_key(tidy(note)) else ""
    descriptions = []
    if note != game.note:
        descriptions.append(f"Note: {note}" if note else "Note removed")
    if stake != game.stake:
        descriptions.append(f"Stake set to {stake} a point" if stake else "Stake removed")
    if descriptions:
        author.update(GameRow, {"note": note, "stake": stake}, number=game.number)
        author.commit(". ".join(descriptions), game.number)


def end_game(author: Author, game: Game) -> None:
    author.update(GameRow, {"ended_early": True}, number=game.number)
    author.commit(f"Game {game.number} ended early", game.number)


def resume_game(author: Author, game: Game) -> None:
    author.update(GameRow, {"ended_early": False}, number=game.number)
    author.update_table(current_game=game.number)
    author.commit(f"Game {game.number} resumed", game.number)


def delete_game(author: Author, game: Game) -> None:
    # The game's changes are blanked and not deleted, since `is_in_history` needs their times.
    nothing = dict.fromkeys(["game", "hand", "adjustment", "undo", "submission"])
    author.update(ChangeRow, nothing | {"text": "", "who": ""}, game=game.number)
    author.delete(GameRow, number=game.number)
    if author.table.current_game == game.number:
        author.update_table(current_game=next(iter(game_numbers(author.table)), None))
    author.commit(f"Game {game.number} deleted")
