"""A plan for saving some entries, and what the table must be asked about its consequences."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.game.story import change_of_winner
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import listed, name_with_score, signed

from .doubts import Answer, Answers, Doubt
from .places import answers_that_move
from .rows import rows_as_entered
from .sent import Place, SentHand


class Plan(NamedTuple):
    """What to save, with nothing left in doubt."""

    place: Place  # Its hand has the players and the rules that were chosen.
    entries: Mapping[int, Entry]  # These differ from the saved ones. The key is a seat's id.
    seats: Mapping[str, int]  # Each sent entry that will stand has its seat here, under its id.
    merged: Collection[int]  # These seats had an equal entry saved already.
    # The table has said of the adjustments with these ids whether they are for the next game.
    for_next_game: Mapping[int, bool] = {}


def check_limits(sent: SentHand, chosen: Plan) -> None:
    game, hand = chosen.place.game, chosen.place.hand
    stored = game.find_hand(hand.id) or hand
    try:
        if stored is game.next_hand:
            game.check_room_for_hand()
        if hand.players != stored.players:
            hand.rules.check_players(len(hand.players))
    except InputError as error:
        heading = f"Hand {hand.number} cannot be saved"
        moves = answers_that_move(sent, chosen.place)
        raise Doubt("limit", heading, str(error), rows_as_entered(sent), moves) from error


def check_one_out(sent: SentHand, chosen: Plan, answers: Answers) -> None:
    hand = chosen.place.hand
    after = hand.with_entries(chosen.entries)
    asked_before = hand.complete and hand.seem_out == after.seem_out
    confirmed = "confirm" in answers or any(entry.fields.get("confirm") for entry in sent.entries)
    if after.complete and len(after.seem_out) > 1 and not (confirmed or asked_before):
        names = listed(
            name for seat, name in _names(chosen.place).items() if seat in after.seem_out
        )
        raise Doubt(
            "two out",
            "Were someone’s cards forgotten?",
            f"{names} have nothing left in hand {hand.number}, but only one player can go out.",
            rows_as_entered(sent),
            [Answer("confirm", "yes", "No, save it as it is")],
        )


def check_winner(sent: SentHand, chosen: Plan, answers: Answers) -> None:
    game, hand = chosen.place.game, chosen.place.hand.with_entries(chosen.entries)
    if all(entry.saw_end for entry in sent.entries) or not standings(game).over:
        return
    sentence = change_of_winner(game, game.with_saved_hand(hand))
    if sentence and answers.get("winner") != sentence:
        buttons = [Answer("winner", sentence, "Save it, and change the result")]
        if chosen.place.kind == "own":
            buttons += answers_that_move(sent, chosen.place)
        raise Doubt(
            "winner", f"Game {game.number} has ended", sentence, rows_as_entered(sent), buttons
        )


def choose_adjustments(sent: SentHand, chosen: Plan, answers: Answers) -> dict[int, bool]:
    """Asks about any that were made after the winning hand, but reached the sheet before it."""
    game, hand = chosen.place.game, chosen.place.hand.with_entries(chosen.entries)
    # One that was made while the hand was half entered comes just after it on the sheet.
    last = hand.position - 1 if chosen.place.hand.complete or hand.goes_before else hand.id
    late = [a for a in game.adjustments if a.after <= last and a.entered and a.entered > sent.at]
    if not late:
        return {}
    others = tuple(each for each in game.adjustments if each not in late)
    result = standings(replace(game.with_saved_hand(hand), adjustments=others))
    if not result.winners or result.counted_hands[-1].id != hand.id:
        return {}
    for each in late:
        if (field := f"next-game-{each.id}") not in answers:
            made = name_with_score(game.seat[each.seat].name, signed(each.points))
            sentence = (
                f"The hand below ends the game. After it was entered, {made} was put on the sheet"
                f" for “{each.note}”."
            )
            buttons = [
                Answer(field, "no", f"{made} was for this game"),
                Answer(field, "yes", f"{made} was for the next game"),
            ]
            raise Doubt(
                "winner", f"Which game was {made} for?", sentence, rows_as_entered(sent), buttons
            )
    return {each.id: answers[f"next-game-{each.id}"] == "yes" for each in late}


def _names(place: Place) -> dict[int, str]:
    return {seat.id: seat.name for seat in place.game.seats_in(place.hand)}
