"""Changes to a hand as a whole."""

from dataclasses import replace

from scorekeeper.rummy.audit import audit
from scorekeeper.rummy.faults import Fault
from scorekeeper.rummy.game import MAX_HANDS, NOBODY, Game, Hand
from scorekeeper.rummy.rules import MIN_PLAYERS

from .. import rows, schema
from ..tables import Change
from .author import Author


def check_room(game: Game) -> None:
    if len(game.hands) >= MAX_HANDS:
        raise Fault(f"A game can have {MAX_HANDS} hands. Start a new game to play on.")


def store_hand(author: Author, game: Game, before: Hand, after: Hand) -> Hand:
    """Write a hand's own row, as part of a change. The audit runs here, so no page has to."""
    findings = audit(after) if after.complete else ()
    if findings != before.findings:
        after = replace(after, findings=findings, dismissed=False)
    columns = rows.hand_columns(after)
    if after.id > game.hands_dealt:
        author.insert(schema.hands, [columns], game=game.number, id=after.id)
        author.update(schema.games, {"hands_dealt": after.id}, number=game.number)
    elif columns != rows.hand_columns(before):
        author.update(schema.hands, columns, game=game.number, id=after.id)
    return after


def say_who_went_out(author: Author, game: Game, hand: Hand, seat: int) -> None:
    if seat not in (NOBODY, *hand.could_be_out):
        raise Fault("That player has cards left, so cannot have gone out.")
    store_hand(author, game, hand, replace(hand, said_out=seat))
    name = game.seat[seat].name if seat else "nobody"
    author.commit(f"Hand {hand.number}: {name} went out", game.number)


def dismiss_warnings(author: Author, game: Game, hand: Hand) -> None:
    author.update(schema.hands, {"dismissed": True}, game=game.number, id=hand.id)
    author.commit(f"Hand {hand.number}: warnings dismissed", game.number)


def delete_hand(author: Author, game: Game, hand: Hand) -> None:
    author.update(schema.hands, {"deleted": True}, game=game.number, id=hand.id)
    left = [seat for seat in game.seats_in(game.next_hand) if seat.sits_out != hand.id]
    if hand is game.hands[-1] and len(left) >= MIN_PLAYERS:
        # It will most likely be entered again, with the same players.
        skip = {"sits_out": game.next_hand.id}
        author.update(schema.seats, skip, game=game.number, sits_out=hand.id)
    author.commit(f"Hand {hand.number} deleted", game.number, hand=hand.id, undo="deletion")


def restore_hand(author: Author, game: Game, change: Change) -> None:
    hand_id = change.hand or 0
    if game.find_hand(hand_id):
        return
    check_room(game)
    author.update(schema.hands, {"deleted": False}, game=game.number, id=hand_id)
    number = 1 + sum(hand.id < hand_id for hand in game.hands)
    author.commit(f"Hand {number} brought back", game.number)
