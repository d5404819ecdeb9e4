"""The hand that some sent entries were meant for, and the others that they could belong in."""

from dataclasses import replace

from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.rules import rules_from_text
from scorekeeper.rummy.text import listed

from .doubts import Answer
from .sent import NEW_GAME, Place, SentHand, game_as_sent, is_saved_at, read_all
from .twins import twins

_MOST_OFFERED = 3


def own_place(sent: SentHand) -> Place | None:
    hand = sent.game.find_hand(sent.intended.hand_id or 0) if sent.game else None
    if not (sent.game and hand):
        return None
    return Place(sent.game, _as_dealt(sent, sent.game, hand), "own")


def why_not_own_place(sent: SentHand, own: Place | None) -> str:
    """Says why the entries cannot simply go where they were meant. It is blank if they can."""
    intended = sent.intended
    if not (sent.ids_are_valid or intended.previous_is_saved):
        return "The scores were restored from a backup after this hand was entered."
    if not sent.game:
        return "Its game was deleted before it was sent, or could not be started."
    if not own:
        if intended.hand_id and intended.hand_id <= sent.game.hands_dealt:
            return "That hand was deleted on another phone before this was sent."
        return "The hand before it is not on the score sheet."
    if not intended.dealt_on_phone:
        return ""
    if intended.began_a_game and sent.deal.rules:
        played, rules = rules_from_text(sent.deal.rules), own.game.rules
        if played.ending != rules.ending:
            return (
                f"It was played under other rules for winning (“{played.goal}”) than"
                f" game {own.game.number} has (“{rules.goal}”)."
            )
    if not own.hand.entries:
        if twin := next(twins(sent), None):
            return twin.reason
        return "The game had been won already." if _is_first_after_win(sent, own.game) else ""
    if own.hand.number != sent.deal.number or intended.previous_was_added:
        return f"It may be hand {own.hand.number} on the score sheet, or another hand."
    dealt_to = _seats_dealt(sent, own.game) or own.hand.players
    if others := [own.game.seat[seat].name for seat in own.hand.entries if seat not in dealt_to]:
        return (
            f"Hand {own.hand.number} has a score for {listed(others)}, who did not play this one."
        )
    return ""


def other_places(sent: SentHand, own: Place | None) -> list[Place]:
    """Returns the likeliest first. A correction or a shared hand stays, unless it is gone."""
    if own and (sent.is_correction or sent.is_partly_saved):
        return []
    games = [game for game in (sent.game, *sent.meanwhile.later_games) if game]
    same = [
        Place(game, hand, "same")
        for game in games
        for hand in game.hands
        if hand.entries and not _is_ruled_out(sent, game, hand)
    ]
    likely = [
        *(place for place in same if is_saved_at(sent, place)),
        *(twin.place for twin in twins(sent)),
        *(place for place in same if _fits(sent, place) or _has_its_number(sent, place)),
        *(place for place in same if place.game is sent.game and _shares_a_score(sent, place)),
    ]
    if played_on := sent.meanwhile.played_on:
        games.append(played_on.game)
    added = [place for game in games for place in _as_another_hand(sent, game, own)]
    new_game = game_as_sent(sent)
    if len(new_game.seats) > 1 and _may_be_another_game(sent):
        added.append(Place(new_game, new_game.next_hand, "added"))
    offered = _each_once(likely)[:_MOST_OFFERED] + _each_once(added)
    offered = [place for place in offered if not (own and _spot(place) == _spot(own))]
    if own and (copy := _copy_to_move(sent, own)):
        offered.insert(1, own._replace(moved_from=copy))
    return offered


def _each_once(places: list[Place]) -> list[Place]:
    return list({place.key: place for place in places}.values())


def _copy_to_move(sent: SentHand, own: Place) -> Place | None:
    """Returns a twin that may be in the wrong game, if the sent hand has all of its players."""
    twin = None if own.hand.entries else next(twins(sent), None)
    if not twin or twin.place.game is own.game or not _shares_a_score(sent, twin.place):
        return None
    seats = {read.seat.id for read in read_all(sent, twin.place) if read.seat}
    return twin.place if seats >= twin.place.hand.entries.keys() else None


def _spot(place: Place) -> tuple[int, int, int]:
    return place.game.number, place.hand.id, place.hand.number


def answers_that_move(sent: SentHand, own: Place | None) -> list[Answer]:
    return [answer_for(sent, place) for place in other_places(sent, own)]


def answer_for(sent: SentHand, place: Place) -> Answer:
    game, hand = place.game, place.hand
    where = f"hand {hand.number}" + ("" if game == sent.game else f" of game {game.number}")
    if game.number == NEW_GAME:
        label = "It is another game: save it as a new game"
    elif copy := place.moved_from:
        label = f"It is that hand, but it belongs in game {game.number}: move it there"
        return Answer("place", place.key, label, _is_after_win(copy.game, copy.hand))
    elif not hand.entries:
        is_only_hand = place.kind == "own" and not any(twins(sent))
        label = "Save it as" if is_only_hand else "It is another hand: save it as"
        label += f" {where}" + (", after the win" if _is_after_win(game, hand) else "")
        if _ends_early(sent, place):
            label += ", which ends the game. You can then move the later hands to the next game"
    elif _is_after_win(game, hand):
        label = f"It is {where}, which is after the win and does not count"
    elif is_saved_at(sent, place):
        return Answer("place", place.key, f"It is {where}, which has the same scores", True)
    else:
        label = f"It is {where}"
    return Answer("place", place.key, label)


def _has_its_number(sent: SentHand, place: Place) -> bool:
    return place.game is sent.game and place.hand.number == sent.deal.number


def _shares_a_score(sent: SentHand, place: Place) -> bool:
    return any(read.is_saved_in(place.hand) for read in read_all(sent, place))


def _as_another_hand(sent: SentHand, game: Game, own: Place | None) -> list[Place]:
    """Puts it before the hands that were entered after it.

    If that would put any hand after the win, it also offers another position.
    """
    at_end = _added_before(sent, game, None)
    if game is not sent.game:
        following = (hand for hand in game.hands if hand.was_entered_after(sent.at))
        return [_added_before(sent, game, next(following, None))]
    last_own = max(
        (hand.number for hand in game.hands if hand.id in sent.meanwhile.own_hands), default=0
    )
    later = [
        hand
        for hand in game.hands[last_own:]
        if (hand.was_entered_after(sent.at) or hand.id in sent.meanwhile.later_hands)
        and not _is_ruled_out(sent, game, hand)
    ]
    place = _added_before(sent, game, later[0]) if later else at_end
    if own and own.hand.entries and _is_after_win(game, place.hand):
        earlier = _added_before(sent, game, own.hand)
        if not _is_after_win(game, earlier.hand):
            return [earlier, place]
    return [place, at_end] if _ends_early(sent, place) else [place]


def _ends_early(sent: SentHand, place: Place) -> bool:
    """Whether saving it there would leave hands after the win that count now."""
    if place.kind != "added" or not place.hand.goes_before:
        return False
    entries = {
        read.seat.id: read.entry for read in read_all(sent, place) if read.seat and read.entry
    }
    after = standings(place.game.with_saved_hand(place.hand.with_entries(entries)))
    counted = {hand.id for hand in after.counted_hands}
    return any(hand.id not in counted for hand in standings(place.game).counted_hands)


def _added_before(sent: SentHand, game: Game, following: Hand | None) -> Place:
    if following is None:
        return Place(game, _as_dealt(sent, game, game.first_blank_hand), "added")
    return Place(game, _as_dealt(sent, game, game.late_hand(following, sent.at)), "added")


def _may_be_another_game(sent: SentHand) -> bool:
    game = sent.game
    if not (game and sent.ids_are_valid) or standings(game).over:
        return True
    return sent.intended.began_a_game or not all(
        sent.seat_in(game, entry.player) for entry in sent.entries
    )


def _is_first_after_win(sent: SentHand, game: Game) -> bool:
    """Whether the hand would not count, though its sender did not know that the game was won."""
    if all(entry.saw_end for entry in sent.entries):
        return False
    was_asked = sent.intended.previous_is_saved and any(
        row.after_win for row in standings(game).rows[-1:]
    )
    return _is_after_win(game, game.next_hand) and not was_asked


def _is_after_win(game: Game, hand: Hand) -> bool:
    """Whether a new hand would not count. It does in a game that was only ended early."""
    before = game.with_hands(game.hands[: hand.number - 1])
    return bool(standings(replace(before, ended_early=False)).winners)


def _is_ruled_out(sent: SentHand, game: Game, hand: Hand) -> bool:
    """Whether the sender knew of this hand, and so cannot have entered it again by mistake."""
    if game is not sent.game:
        return False
    return hand.id in sent.meanwhile.own_hands or (
        sent.ids_are_valid and hand.id < (sent.intended.hand_id or 0)
    )


def _fits(sent: SentHand, place: Place) -> bool:
    reads = read_all(sent, place)
    return all(read.is_saved_in(place.hand) or read.is_awaited_in(place.hand) for read in reads)


def _seats_dealt(sent: SentHand, game: Game) -> set[int]:
    return {seat.id for player in sent.deal.players if (seat := sent.seat_in(game, player))}


def _as_dealt(sent: SentHand, game: Game, hand: Hand) -> Hand:
    """Gives a hand with nothing saved the players that it was played with.

    Someone who joined meanwhile is left out. So is someone who was sat out, unless they scored.
    """
    dealt_to = _seats_dealt(sent, game)
    if hand.entries or len(dealt_to) < hand.rules.variant.min_players:
        return hand
    scored = {seat.id for entry in sent.whole_deal if (seat := sent.seat_in(game, entry.player))}
    players = dealt_to & {*hand.players, *scored}
    if len(players) < hand.rules.variant.min_players:
        players = dealt_to
    dealer = hand.dealer if hand.dealer in players else game.left_of(hand.dealer, players)
    return replace(hand, players=tuple(sorted(players)), dealer=dealer)
