"""One hand's entries as they were sent, and how they read in a place where they might go."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, NamedTuple

from scorekeeper.rummy.game.model import Game, Hand, Seat, seat_players
from scorekeeper.rummy.rules import Rules, rules_from_text
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import name_key

from .changes import Deal, Player, SaveEntry
from .comparing import ReadEntry, read_for

NEW_GAME = 0  # This stands in for the number of a game that is still to be started.


class Place(NamedTuple):
    game: Game
    hand: Hand
    # "own" is where the sender meant it, "same" is a hand that it may be, and "added" is a new one.
    kind: Literal["own", "same", "added"]
    moved_from: "Place | None" = None  # This copy of the hand, in another game, is to be deleted.

    @property
    def key(self) -> str:
        key = f"{self.kind}-{self.game.number}-{self.hand.id}-{self.hand.number}"
        return f"{key}-from-{self.moved_from.key}" if self.moved_from else key


class Intended(NamedTuple):
    """Where the sender meant a hand to go, in the server's numbers."""

    game: int | None
    hand_id: int | None  # This is None if the hand, or the one that it follows, is unknown.
    dealt_on_phone: bool = False  # If so, `hand_id` is only where it would come next.
    began_a_game: bool = False  # The sender started its game, and has kept no hand before it.
    previous_is_saved: bool = False  # The server has placed the hand or the game that it follows.
    previous_was_added: bool = False  # The one just before it was added as another hand.


class Meanwhile(NamedTuple):
    """What else reached the table while the sender was away. A plain form has none of it."""

    # Other phones began these hands, in any game, so the sent hand may be one of them.
    unseen: Sequence[Place] = ()
    # The sender left a game to start this one, but another phone played this hand of it next.
    played_on: Place | None = None
    later_games: Sequence[Game] = ()  # Its players have gone on to these.
    later_hands: Collection[
        int
    ] = ()  # These equal the sender's later hands, so they come after it.
    own_hands: Collection[int] = ()  # The sender's earlier hands were saved with these ids.


@dataclass(frozen=True)
class SentHand:
    """One sender's latest entries for one hand, with its ids turned into the server's."""

    entries: Sequence[SaveEntry]
    game: Game | None  # This is None if the game is gone.
    intended: Intended
    # For each of the sender's seats, this has the saved revision that its entry began from.
    revisions: Mapping[int, int]
    at: datetime
    seats_of: int | None  # The sender's ids for its players are those of this game's seats.
    ids_are_valid: bool  # This is false if a restored backup has lost what it builds on.
    meanwhile: Meanwhile = field(default_factory=Meanwhile)
    # These entries of the same deal were saved earlier. If it is moved, they go with it.
    saved_before: Sequence[SaveEntry] = ()
    # In a hand that is scored turn by turn, these are the entries that `revisions` names.
    began_from: Mapping[int, Entry] = field(default_factory=dict)
    # Part of this hand is on the sheet already, where others may have added to it. It cannot move.
    is_partly_saved: bool = False
    # The table has said who these players are. The key is a game's number and the sender's id.
    seats_given: Mapping[tuple[int, int], Seat] = field(default_factory=dict)

    @property
    def deal(self) -> Deal:
        return self.entries[-1].hand

    @property
    def whole_deal(self) -> list[SaveEntry]:
        return [*self.saved_before, *self.entries]

    @property
    def is_correction(self) -> bool:
        return self.ids_are_valid and any(revision > 0 for revision in self.revisions.values())

    def seat_in(self, game: Game, player: Player) -> Seat | None:
        """A seat's id holds only in its own game, and no id holds after a backup is restored."""
        if given := self.seats_given.get((game.number, player.id)):
            return given
        if game.number == self.seats_of and player.id in game.seat:
            return game.seat[player.id]
        same_person = (s for s in game.seats if self.ids_are_valid and s.person == player.person)
        same_name = (s for s in game.seats if name_key(s.name) == name_key(player.name))
        return next(same_person, None) or next(same_name, None)


def read_all(sent: SentHand, place: Place) -> list[ReadEntry]:
    entries = sent.entries if place.kind == "own" else sent.whole_deal
    return [read_for(place.hand, sent.seat_in(place.game, e.player), e) for e in entries]


def is_saved_at(sent: SentHand, place: Place) -> bool:
    return all(read.is_saved_in(place.hand) for read in read_all(sent, place))


def game_as_sent(sent: SentHand) -> Game:
    """Makes a new game for the hand's own players and rules, at the table's stake."""
    players = sent.deal.players or [entry.player for entry in sent.entries]
    teams: dict[int, list[Player]] = {}
    for player in players:
        teams.setdefault(player.team, []).append(player)
    in_pairs = len(teams) > 1 and all(len(team) == 2 for team in teams.values())
    if in_pairs:
        players = [team[at] for at in (0, 1) for team in teams.values()]
    known = sent.game or next(iter(sent.meanwhile.later_games), None)
    names_now = {seat.person: seat.name for seat in known.seats} if known else {}
    people = {}
    for at, player in enumerate(players, 1):
        if sent.ids_are_valid and player.person in names_now:
            people[player.person] = names_now[player.person]
        else:
            people[-at] = player.name  # No real id is negative.
    seats = seat_players(people, in_pairs)
    rules = known.rules if known else Rules()
    rules = rules_from_text(sent.deal.rules) if sent.deal.rules else rules
    usual = replace(rules, decks=None, deal=None)
    rules = usual if usual.for_players(len(seats)) == rules else rules
    return Game(NEW_GAME, sent.at, rules, seats, stake=known.stake if known else None)
