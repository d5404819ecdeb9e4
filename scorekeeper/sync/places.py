"""The hand that some sent entries were meant for, and the others that they could belong in."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple

from scorekeeper.rummy.game.model import Game, Hand, Seat, seat_players
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.rules import Rules, rules_from_text
from scorekeeper.rummy.text import listed, name_key

from .changes import Deal, Player, SaveEntry
from .comparing import ReadEntry, read_for
from .doubts import Answer

NEW_GAME = 0  # This stands in for the number of a game that is still to be started.
_MOST_OFFERED = 3


@dataclass(frozen=True)
class SentHand:
    """One sender's latest entries for one hand, with its ids turned into the server's."""

    entries: Sequence[SaveEntry]
    game: Game | None  # This is None if the game is gone.
    hand_id: int | None  # This is None if the hand, or the one that it follows, is unknown.
    # For each of the sender's seats, this has the saved revision that its entry began from.
    revisions: Mapping[int, int]
    at: datetime
    seats_of: int | None  # The sender's ids for its players are those of this game's seats.
    dealt_on_phone: bool = False  # If so, `hand_id` is only where it would come next.
    began_a_game: bool = False  # The sender started its game, and has kept no hand before it.
    ids_hold: bool = True  # This is false if a restored backup has lost what it builds on.
    follows_placed: bool = False  # The server has placed the hand or the game that it follows.
    later_game: Game | None = None  # Its players have gone on to this game.
    # Other phones began these hands while the sender was away, so it may be one of them.
    unseen: Sequence["Place"] = ()
    later_hands: Collection[int] = ()  # These hands are known to have been played after it.
    own_hands: Collection[int] = ()  # The sender's earlier hands were saved with these ids.
    follows_added: bool = False  # The one just before it was added as another hand.
    # These entries of the same deal were saved earlier. If it is moved, they go with it.
    saved_before: Sequence[SaveEntry] = ()
    # Some of those did not merge but stand in its hand, where others may have added to them.
    is_partly_saved: bool = False

    @property
    def deal(self) -> Deal:
        return self.entries[-1].hand

    @property
    def is_correction(self) -> bool:
        return self.ids_hold and any(revision > 0 for revision in self.revisions.values())

    def seat_in(self, game: Game, player: Player) -> Seat | None:
        """A seat's id holds only in its own game, and no id holds after a backup is restored."""
        if game.number == self.seats_of and player.id in game.seat:
            return game.seat[player.id]
        same_person = (s for s in game.seats if self.ids_hold and s.person == player.person)
        same_name = (s for s in game.seats if name_key(s.name) == name_key(player.name))
        return next(same_person, None) or next(same_name, None)


class Place(NamedTuple):
    game: Game
    hand: Hand
    # "own" is where the sender meant it, "same" is a hand that it may be, and "added" is a new one.
    kind: Literal["own", "same", "added"]

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.game.number}-{self.hand.id}-{self.hand.number}"


def read_all(sent: SentHand, place: Place) -> list[ReadEntry]:
    return list(_read_each(sent, place))


def _read_each(sent: SentHand, place: Place) -> Iterator[ReadEntry]:
    entries = sent.entries if place.kind == "own" else [*sent.saved_before, *sent.entries]
    return (read_for(place.hand, sent.seat_in(place.game, e.player), e) for e in entries)


def is_saved_at(sent: SentHand, place: Place) -> bool:
    return all(read.is_saved_in(place.hand) for read in _read_each(sent, place))


def own_place(sent: SentHand) -> Place | None:
    hand = sent.game.find_hand(sent.hand_id) if sent.game and sent.hand_id else None
    if not (sent.game and hand):
        return None
    return Place(sent.game, _as_dealt(sent, sent.game, hand), "own")


def why_not_own_place(sent: SentHand, own: Place | None) -> str:
    """Says why the entries cannot simply go where they were meant. It is blank if they can."""
    if not (sent.ids_hold or sent.follows_placed):
        return "The scores were put back to an earlier copy after this hand was entered."
    if not sent.game:
        return "Its game was deleted before it was sent, or could not be started."
    if not own:
        if sent.hand_id and sent.hand_id <= sent.game.hands_dealt:
            return "That hand was deleted on another phone before this was sent."
        return "The hand before it is not on the score sheet."
    if not sent.dealt_on_phone:
        return ""
    if sent.began_a_game and sent.deal.rules:
        played, rules = rules_from_text(sent.deal.rules), own.game.rules
        if _ending(played) != _ending(rules):
            return (
                f"It was played under other rules for winning (“{played.goal}”) than"
                f" game {own.game.number} has (“{rules.goal}”)."
            )
    if not own.hand.entries:
        if twin := next(_equal_elsewhere(sent), None):
            return f"Hand {twin.hand.number} of game {twin.game.number} has the same scores."
        return "The game had been won already." if _is_first_after_win(sent, own.game) else ""
    if own.hand.number != sent.deal.number or sent.follows_added:
        return f"It may be hand {own.hand.number} on the score sheet, or another hand."
    dealt_to = _seats_dealt(sent, own.game) or own.hand.players
    if others := [own.game.seat[seat].name for seat in own.hand.entries if seat not in dealt_to]:
        return f"It was played without {listed(others)}, but hand {own.hand.number} was not."
    return ""


def other_places(sent: SentHand, own: Place | None) -> list[Place]:
    """Returns the likeliest first. A correction or a shared hand stays, unless it is gone."""
    if own and (sent.is_correction or sent.is_partly_saved):
        return []
    games = [game for game in (sent.game, sent.later_game) if game]
    same = [
        Place(game, hand, "same")
        for game in games
        for hand in game.hands
        if hand.entries and not _is_ruled_out(sent, game, hand)
    ]
    equal = [place for place in same if is_saved_at(sent, place)]
    equal = list({_spot(place): place for place in (*equal, *_equal_elsewhere(sent))}.values())
    possible = [
        place
        for place in same
        if place not in equal and (_fits(sent, place) or _has_its_number(sent, place))
    ]
    added = [place for game in games for place in _as_another_hand(sent, game, own)]
    new_game = game_as_sent(sent)
    if len(new_game.seats) > 1 and _may_be_another_game(sent):
        added.append(Place(new_game, new_game.next_hand, "added"))
    offered = [*equal, *possible][:_MOST_OFFERED] + added
    return [p for p in offered if not (own and _spot(p) == _spot(own))]


def _spot(place: Place) -> tuple[int, int, int]:
    return place.game.number, place.hand.id, place.hand.number


def answer_for(sent: SentHand, place: Place) -> Answer:
    game, hand = place.game, place.hand
    where = f"hand {hand.number}" + ("" if game == sent.game else f" of game {game.number}")
    if game.number == NEW_GAME:
        label = "It is another game: start one with it"
    elif not hand.entries:
        label = "Save it as" if place.kind == "own" else "It is another hand: save it as"
        label += f" {where}" + (", after the win" if _is_after_win(game, hand) else "")
        label += ", which ends the game before later hands" if _ends_early(sent, place) else ""
    elif is_saved_at(sent, place):
        return Answer("place", place.key, f"It is {where}, which has the same scores", True)
    else:
        label = f"It is {where}"
    return Answer("place", place.key, label)


def _equal_elsewhere(sent: SentHand) -> Iterator[Place]:
    """Finds hands with the same scores among those unseen, or saved late in its own game."""
    places = list(sent.unseen)
    if game := sent.game:
        late = (h for h in game.hands if h.goes_before and h.id not in sent.own_hands)
        places += [Place(game, hand, "same") for hand in late]
    return (place for place in places if _has_same_scores(sent, place))


def _has_same_scores(sent: SentHand, place: Place) -> bool:
    """It is enough that two agree, if that hand has nothing for the others, such as a latecomer."""
    agreed, missing = 0, 0
    for read in _read_each(sent, place):
        if not (read.seat and read.seat.id in place.hand.entries):
            missing += 1
        elif read.is_saved_in(place.hand):
            agreed += 1
        else:
            return False
    return agreed > 1 or not missing


def _has_its_number(sent: SentHand, place: Place) -> bool:
    return place.game is sent.game and place.hand.number == sent.deal.number


def _as_another_hand(sent: SentHand, game: Game, own: Place | None) -> list[Place]:
    """Puts it after the hands that were there when it arrived, and before any begun since.

    Wherever a hand would then not count, there is a second choice.
    """
    at_end = _added_before(sent, game, None)
    if game is not sent.game:
        # An answer that was undone may have started that game with this very hand.
        began_it = game.hands and game.started == sent.at
        return [_added_before(sent, game, game.hands[0]) if began_it else at_end]
    last_own = max((hand.number for hand in game.hands if hand.id in sent.own_hands), default=0)
    later = [
        hand
        for hand in game.hands[last_own:]
        if hand.id in sent.later_hands and hand.entries and not _is_ruled_out(sent, game, hand)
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
    late = replace(game.next_hand, goes_before=following.position, players=following.players)
    late = replace(late, dealer=following.dealer)
    numbered = game.with_saved_hand(late).find_hand(late.id) or late
    return Place(game, _as_dealt(sent, game, numbered), "added")


def _may_be_another_game(sent: SentHand) -> bool:
    game = sent.game
    if not (game and sent.ids_hold) or standings(game).over:
        return True
    return sent.began_a_game or not all(sent.seat_in(game, entry.player) for entry in sent.entries)


def game_as_sent(sent: SentHand) -> Game:
    """Makes a new game for the hand's own players and rules."""
    players = sent.deal.players or [entry.player for entry in sent.entries]
    teams: dict[int, list[Player]] = {}
    for player in players:
        teams.setdefault(player.team, []).append(player)
    in_pairs = len(teams) > 1 and all(len(team) == 2 for team in teams.values())
    if in_pairs:
        players = [team[at] for at in (0, 1) for team in teams.values()]
    # These people have no ids yet, and no real one is negative.
    seats = seat_players({-at: player.name for at, player in enumerate(players, 1)}, in_pairs)
    rules = sent.game.rules if sent.game else Rules()
    rules = rules_from_text(sent.deal.rules) if sent.deal.rules else rules
    usual = replace(rules, decks=None, deal=None)
    return Game(
        NEW_GAME, sent.at, usual if usual.for_players(len(seats)) == rules else rules, seats
    )


def _ending(rules: Rules) -> tuple[object, ...]:
    return rules.target, rules.hands, rules.finish, rules.lead_bonus


def _is_first_after_win(sent: SentHand, game: Game) -> bool:
    """Whether the hand would not count, though its sender did not know that the game was won."""
    if all(entry.saw_end for entry in sent.entries):
        return False
    was_asked = sent.follows_placed and any(row.after_win for row in standings(game).rows[-1:])
    return _is_after_win(game, game.next_hand) and not was_asked


def _is_after_win(game: Game, hand: Hand) -> bool:
    """Whether a new hand would not count. It does in a game that was only ended early."""
    before = game.with_hands(game.hands[: hand.number - 1])
    return bool(standings(replace(before, ended_early=False)).winners)


def _is_ruled_out(sent: SentHand, game: Game, hand: Hand) -> bool:
    """Whether the sender knew of this hand, and so cannot have entered it again by mistake."""
    if game is not sent.game:
        return False
    return hand.id in sent.own_hands or (sent.ids_hold and hand.id < (sent.hand_id or 0))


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
    entries = [*sent.saved_before, *sent.entries]
    scored = {seat.id for entry in entries if (seat := sent.seat_in(game, entry.player))}
    players = dealt_to & {*hand.players, *scored}
    if len(players) < hand.rules.variant.min_players:
        players = dealt_to
    dealer = hand.dealer if hand.dealer in players else game.left_of(hand.dealer, players)
    return replace(hand, players=tuple(sorted(players)), dealer=dealer)
