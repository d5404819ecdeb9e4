"""Who sits where, who deals, and who comes and goes. None of it changes a past score.

Each function takes a game and gives the game as it would then be, or raises an InputError.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.variants import MIN_PLAYERS

from .model import MAX_HANDS, MAX_SEATS, Game, Hand, Seat
from .standings import standings

STARTING_TOTAL = "Starting total"


def add_latecomer(game: Game, person: int, name: str, total: int, partner: Seat | None) -> Game:
    _check_unfinished(game)
    game.rules.check_players(len(game.still_here) + 1)
    if len(game.seats) >= MAX_SEATS:
        raise InputError(f"A score sheet has room for {MAX_SEATS} players. Start a new game.")
    if game.partners and partner is None:
        raise InputError("Choose the pair that they join.", "seat_id")
    if game.rules.target and total >= game.rules.target:
        raise InputError(
            f"A starting total must be below the target, {game.rules.target}.", "total"
        )
    seat_id = max(game.last_removed_seat, *game.seat) + 1
    seat = Seat(seat_id, len(game.seats) + 1, person, name, partner.pair if partner else None)
    joined = replace(game, seats=(*game.seats, seat))
    if total:
        joined = joined.with_adjustment(seat.id, total, STARTING_TOTAL)
    if game.current_hand is game.next_hand:
        # Between hands, the newcomer does not take the deal from whoever was due to deal.
        return _with_next_dealer(joined, game.next_hand.dealer)
    first = first_hand_for_latecomer(game)
    if first is game.current_hand:
        return _set_players(joined, first, {*first.players, seat.id})
    return joined


def first_hand_for_latecomer(game: Game) -> Hand:
    """Returns the first hand with nothing entered, or the one after if that is full."""
    return game.first_blank_hand if _has_room(game.first_blank_hand) else game.next_hand


def has_played(game: Game, seat: Seat) -> bool:
    return any(seat.id in hand.entries for hand in game.hands)


def remove_seat(game: Game, seat: Seat) -> Game:
    """Removes someone who was added by mistake, with their adjustments."""
    if has_played(game, seat):
        raise InputError(
            f"{seat.name} has a score on the sheet, so can leave but cannot be removed."
        )
    others = [other for other in game.seats if other.id != seat.id]
    _check_enough(game.rules, len(others))
    after = game
    for hand in game.hands:
        if seat.id in (hand.dealer, *hand.players):
            after = _set_players(after, hand, set(hand.players) - {seat.id})
    if game.dealer == seat.id:
        after = replace(after, dealer=game.left_of(seat.id, [other.id for other in others]))
    after = replace(
        after,
        seats=_numbered(others),
        adjustments=tuple(
            adjustment for adjustment in game.adjustments if adjustment.seat != seat.id
        ),
        last_removed_seat=max(game.last_removed_seat, seat.id),
    )
    check_hands_to_come(after)
    before = standings(game)
    if before.over and standings(after).winners != before.winners:
        raise InputError(f"This game is over, and removing {seat.name} would change who won it.")
    return after


def move_seat(game: Game, seat: Seat, number: int) -> Game:
    order = [other for other in game.seats if other.id != seat.id]
    order.insert(number - 1, seat)
    return replace(game, seats=_numbered(order))


def choose_dealer(game: Game, seat: Seat) -> Game:
    hand = game.current_hand
    if seat.id not in hand.players:
        raise InputError(f"{seat.name} is not playing hand {hand.number}, so cannot deal it.")
    if hand is game.next_hand:
        return _with_next_dealer(game, seat.id)
    return game.with_hand(replace(hand, dealer=seat.id))


def can_miss(game: Game, seat: Seat, hand_id: int) -> bool:
    """Whether a player can still sit this hand out, because they have no score in it yet."""
    if game.next_hand.id <= hand_id <= game.hands_dealt + MAX_HANDS:
        return True
    return hand_id == game.current_hand.id and seat.id not in game.current_hand.entries


def next_hand_played(game: Game, seat: Seat) -> int:
    """The id of the first hand to come that they are not sitting out."""
    hand_id = game.next_hand.id
    while hand_id in seat.sits_out:
        hand_id += 1
    return hand_id


def sit_out(game: Game, seat: Seat, hand_id: int) -> Game:
    return _mark_absent(
        game, seat._replace(sits_out=tuple(sorted({*seat.sits_out, hand_id}))), hand_id
    )


def leave(game: Game, seat: Seat, hand_id: int) -> Game:
    left_before = min(seat.left_before or hand_id, hand_id, game.next_hand.id)
    return _mark_absent(game, seat._replace(left_before=left_before), hand_id)


def come_back(game: Game, seat: Seat) -> Game:
    """Brings a player back for every later hand, and for this one if they had only just left it."""
    _check_unfinished(game)
    game.rules.check_players(len({seat, *game.still_here}))
    hand = game.current_hand
    missed = tuple(hand_id for hand_id in seat.sits_out if hand_id < hand.id)
    after = _with_seat(game, seat._replace(left_before=None, sits_out=missed))
    just_left = hand.id in (seat.left_before, *seat.sits_out)
    if just_left and hand is not game.next_hand and _has_room(hand):
        return _set_players(after, hand, {*hand.players, seat.id})
    return after


def deal_in(game: Game, seat: Seat, hand: Hand) -> Game:
    """Adds a player to a hand that was recorded without them."""
    players = {*hand.players, seat.id}
    hand.rules.check_players(len(players))
    played = seat._replace(sits_out=tuple(each for each in seat.sits_out if each != hand.id))
    return _set_players(_with_seat(game, played), hand, players)


def take_out(game: Game, seat: Seat, hand: Hand) -> Game:
    """Takes someone out of a hand that they were dealt into by mistake, with any score in it."""
    entries = {other: entry for other, entry in hand.entries.items() if other != seat.id}
    said_out = None if hand.said_out == seat.id else hand.said_out
    hand = replace(hand, entries=entries, said_out=said_out)
    return _set_players(game, hand, set(hand.players) - {seat.id})


def delete_hand(game: Game, hand: Hand) -> Game:
    after = game.with_hands(other for other in game.hands if other.id != hand.id)
    if hand.id != game.hands[-1].id:
        return after
    # A deleted last hand is usually entered again, so whoever sat it out sits out the next one.
    upcoming = game.next_hand.id
    later = {each: each + 1 for seat in game.seats for each in seat.sits_out if each >= upcoming}
    return _move_absences(after, later | {hand.id: upcoming})


def keep_absences(game: Game, used_id: int, seats: Collection[int]) -> Game:
    """Moves these seats' sit-outs on by one id, after a late hand has used up the next."""
    later = {each: each + 1 for seat in game.seats for each in seat.sits_out if each >= used_id}
    return _move_absences(game, later, seats)


def restore_hand(game: Game, hand: Hand) -> Game:
    game.check_room_for_hand()
    players = tuple(player for player in hand.players if player in game.seat)
    if len(players) < MIN_PLAYERS or not hand.entries.keys() <= game.seat.keys():
        raise InputError("That hand cannot come back, as one of its players has been removed.")
    dealer = hand.dealer if hand.dealer in game.seat else players[0]
    after = game.with_hands([*game.hands, replace(hand, players=players, dealer=dealer)])
    if hand.id != after.hands[-1].id:
        return after
    # This undoes the shift in who sits out that `delete_hand` made.
    upcoming = game.next_hand.id
    earlier = {each: each - 1 for seat in game.seats for each in seat.sits_out if each > upcoming}
    return _move_absences(after, earlier | {upcoming: hand.id})


def check_variant(game: Game, rules: Rules) -> None:
    """Raises unless the people at the table can play on by these rules."""
    rules.check_players(len(game.still_here))
    check_hands_to_come(replace(game, rules=rules))
    in_pairs = all(len(set(team) & set(game.still_here)) in (0, 2) for team in game.teams)
    if rules.variant.partners and not in_pairs:
        raise InputError(
            f"{rules.variant.title} is played in pairs. Start a new game for it.", "preset"
        )


def check_hands_to_come(game: Game) -> None:
    _check_enough(game.rules, fewest_players_to_come(game))


def fewest_players_to_come(game: Game) -> int:
    missed = {each for seat in game.seats for each in seat.sits_out if each > game.hands_dealt}
    counts = [sum(seat.plays(hand_id) for seat in game.still_here) for hand_id in missed]
    return min(counts, default=len(game.still_here))


def _mark_absent(game: Game, seat: Seat, hand_id: int) -> Game:
    """Stores a seat that now misses this hand, and takes it out of the hand if that has begun."""
    _check_unfinished(game)
    if not can_miss(game, seat, hand_id):
        raise InputError(f"That hand has just been scored. Choose again for {seat.name}.")
    after = _with_seat(game, seat)
    check_hands_to_come(after)
    if hand_id > game.hands_dealt:
        return after
    hand = game.current_hand
    return _set_players(after, hand, set(hand.players) - {seat.id})


def _move_absences(game: Game, moves: dict[int, int], only: Collection[int] = ()) -> Game:
    """Shifts who sits out from one hand id to another, unless too few would be left to play."""
    seats = tuple(
        seat._replace(sits_out=tuple(sorted({moves.get(each, each) for each in seat.sits_out})))
        if not only or seat.id in only
        else seat
        for seat in game.seats
    )
    moved = replace(game, seats=seats)
    return moved if fewest_players_to_come(moved) >= game.rules.variant.min_players else game


def _set_players(game: Game, hand: Hand, players: set[int]) -> Game:
    """Change who plays a hand that has begun."""
    _check_enough(hand.rules, len(players))
    dealer = hand.dealer if hand.dealer in players else game.left_of(hand.dealer, players)
    return game.with_hand(replace(hand, players=tuple(sorted(players)), dealer=dealer))


def _with_seat(game: Game, changed: Seat) -> Game:
    seats = (changed if seat.id == changed.id else seat for seat in game.seats)
    return replace(game, seats=tuple(seats))


def _with_next_dealer(game: Game, seat_id: int) -> Game:
    return replace(game, dealer=seat_id, dealer_from=game.next_hand.id)


def _numbered(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(seat._replace(number=number) for number, seat in enumerate(seats, 1))


def _has_room(hand: Hand) -> bool:
    return len(hand.players) < hand.rules.variant.max_players


def _check_enough(rules: Rules, players: int) -> None:
    variant = rules.variant
    if players < MIN_PLAYERS:
        raise InputError("A hand needs two players. To stop playing, end the game.")
    if players < variant.min_players:
        raise InputError(f"{variant.title} needs {variant.min_players} players in every hand.")


def _check_unfinished(game: Game) -> None:
    if standings(game).over:
        raise InputError(
            "This game is over. Start a new one, or resume it or raise its target first."
        )
