"""The audit looks at a complete hand for signs of a slip, such as five kings from one deck."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from scorekeeper.rummy.cards import ACE, ENDS, JOKER, Card, Group, cards_in, plural
from scorekeeper.rummy.deck import name_cards, name_some, one_deck, say_surplus, surplus
from scorekeeper.rummy.entry.inference import every_stand_in
from scorekeeper.rummy.game.model import Finding, Hand
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import Entry, ace_gap, score, score_card, scores_as_card
from scorekeeper.rummy.text import count_of

from .arrangement import unplaceable_cards
from .strays import fewest_strays


def audit(hand: Hand) -> tuple[Finding, ...]:
    """Returns at most two warnings about a complete hand.

    One wrong card can fail several checks, so they are tried in order and only the plainest is
    reported. A new check goes into that order.
    """
    melded = melded_cards(hand)
    slip = _too_many_copies(hand) or _lone_low_ace(hand, melded) or _not_melds(hand, melded)
    found = [slip or _too_many_points(hand), _several_out(hand)]
    if not any(found):
        found = [_not_as_dealt(hand)]
    return tuple(finding for finding in found if finding)


def melded_cards(hand: Hand) -> dict[int, Group]:
    """Returns each seat's melded cards, with aces marked as they scored.

    The result is empty if someone typed points for their melds, since those cards are unknown.
    """
    rules = hand.dealt_rules
    entries = dict(sorted(hand.entries.items()))
    if any(_hides_melds(entry, rules) for entry in entries.values()):
        return {}
    # A card without a suit could belong anywhere, so with one of those only ranks are checked.
    suited = all(
        card.suit or card.rank == JOKER or rules.is_wild(card)
        for entry in entries.values()
        for card in cards_in(entry.melded)
    )
    return {
        seat: tuple(
            # If low and high aces score the same, a wrong mark changes no score and is ignored.
            Card(card.rank, card.suit if suited else "", card.end if ace_gap(rules) else None)
            for card in entry.as_read
        )
        for seat, entry in entries.items()
    }


def _hides_melds(entry: Entry, rules: Rules) -> bool:
    """Whether the entry's melded cards are unknown. A lone −15 may have melds counted in it."""
    if not entry.cards and entry.melded_amount is None:
        return True
    return _hides_cards(entry.melded_amount, rules)


def _hides_cards(total: int | None, rules: Rules) -> bool:
    """Whether typed points stand for unknown cards. A 0 does so only if some card is worth 0."""
    return bool(total) or (total == 0 and any(0 in values for values in _deck_values(rules)))


@lru_cache(maxsize=64)
def _deck_values(rules: Rules) -> list[set[int]]:
    """Every value that each card of a deck can have, before any doubling."""
    found = []
    for card in one_deck(rules):
        melded = [card._replace(end=end) for end in ENDS.values()]
        if scores_as_card(card, rules):
            melded = [card._replace(stands_for=named) for named in every_stand_in(rules)]
        card_scores = [score_card(each, "melded", each.end, rules) for each in melded]
        found.append(
            {scored.points for scored in (*card_scores, score_card(card, "held", None, rules))}
        )
    return found


def _seats_with(cards: Iterable[Card], cards_by_seat: Mapping[int, Group]) -> tuple[int, ...]:
    wanted = set(cards)
    return tuple(seat for seat, own in sorted(cards_by_seat.items()) if wanted.intersection(own))


def _too_many_copies(hand: Hand) -> Finding | None:
    cards_by_seat = {seat: entry.cards for seat, entry in hand.entries.items()}
    cards = cards_in(tuple(cards_by_seat.values()))
    if not (over := surplus(cards, hand.dealt_rules)):
        return None
    copies = (c for c in set(cards) if Card(c.rank, c.suit) in over or Card(c.rank) in over)
    return Finding(say_surplus(over, hand.dealt_rules), _seats_with(copies, cards_by_seat), "decks")


def _lone_low_ace(hand: Hand, melded: Mapping[int, Group]) -> Finding | None:
    cards = cards_in(tuple(melded.values()))
    naturals = [card for card in cards if not hand.rules.is_wild(card)]
    for ace in naturals:
        if ace.end == "low":
            needed = Card(2, ace.suit), Card(3, ace.suit)
            missing = [card for card in needed if card not in naturals]
            if len(missing) > len(cards) - len(naturals):
                text = (
                    f"{ace.face if ace.suit else 'An ace'} is counted low, which takes"
                    f" {name_cards(needed)} in its run, but nobody melded"
                    f" {'either' if len(missing) > 1 else f'a {missing[0]}'}."
                )
                return Finding(text, _seats_with([ace], melded), "ace-value")
    return None


def _not_melds(hand: Hand, melded: Mapping[int, Group]) -> Finding | None:
    if not (cards := unplaceable_cards(melded, hand.dealt_rules)):
        return None
    ways = fewest_strays(melded, cards, hand.dealt_rules)
    if len(ways[0]) == 1:
        strays = [stray for [stray] in ways]
        names = list(dict.fromkeys(_stray_name(stray.card) for stray in strays))
        text = f"The {name_some(names, 'or')} fits no meld."
    else:
        strays = list(ways[0])
        names = [_stray_name(*copies) for copies in Counter(s.card for s in strays).items()]
        text = f"The {name_some(names)} fit no meld."
    # The stray may be left over from a forgotten card, so a player with too few cards is named too.
    seats = {stray.seat for stray in strays}.union(_short(hand))
    return Finding(text, tuple(sorted(seats)), "lay-off")


def _stray_name(card: Card, copies: int = 1) -> str:
    if copies > 1:
        return f"{copies} copies of {card.face}" if card.suit else f"{copies} {plural(card.rank)}"
    name = card.name if card.rank == ACE and not card.suit else card.face
    return f"{card.end} {name}" if card.end else name


def _too_many_points(hand: Hand) -> Finding | None:
    rules = hand.dealt_rules
    if not (
        typed := [seat for seat, entry in sorted(hand.entries.items()) if entry.has_typed_points]
    ):
        return None
    worth = rules.deck_count * sum(map(max, _deck_values(rules)))
    are_worth = "are worth"
    if rules.four_of_a_kind == "double":
        worth, are_worth = 2 * worth, "and doubled are worth"
    least = {seat: _least_points(entry, rules) for seat, entry in hand.entries.items()}
    if (total := sum(least.values())) <= worth:
        return None
    text = (
        f"These scores take cards worth at least {total:,} points, but all"
        f" {rules.card_count} cards together {are_worth} {worth:,}."
    )
    return Finding(text, tuple([s for s in typed if least[s] > worth] or typed), "card-values")


def _least_points(entry: Entry, rules: Rules) -> int:
    """The least that the entry's cards, melded and held together, can be worth."""
    if entry.net is not None:
        return max(entry.net - rules.out_bonus, -entry.net, 0)
    sides = score(entry, rules)
    undecided = max(rules.high_ace - rules.low_ace, 0) * entry.aces.count(None)
    return (sides.melded_points or 0) + (sides.held_points or 0) - undecided


def _several_out(hand: Hand) -> Finding | None:
    out = [
        s for s in hand.seem_out if not _hides_cards(hand.entries[s].held_amount, hand.dealt_rules)
    ]
    if len(out) < 2:
        return None
    text = f"{len(out)} players have nothing left in hand, but only one can go out."
    return Finding(text, tuple(out), "going-out")


def _not_as_dealt(hand: Hand) -> Finding | None:
    """Finds an entry with an impossible number of cards.

    Nobody can end with fewer cards than were dealt, and nobody gains cards without melding.
    """
    if seats := _short(hand):
        text = "The entry has only {} in all, but everyone is dealt {}."
    elif seats := _overfull(hand):
        text = "The entry has {} in hand and no meld, but everyone is dealt only {}."
    else:
        return None
    count = count_of(len(hand.entries[seats[0]].cards), "card")
    return Finding(text.format(count, hand.dealt_rules.deal), seats, "deal")


def _gained(hand: Hand) -> dict[int, int]:
    """How many cards more than the deal each seat has, where all of them are known."""
    rules = hand.dealt_rules
    return {
        seat: len(e.cards) - (rules.deal or 0)
        for seat, e in hand.entries.items()
        if e.cards and not any(_hides_cards(t, rules) for t in (e.melded_amount, e.held_amount))
    }


def _may_pool(hand: Hand, seat: int) -> bool:
    """Whether this player's melds may have been entered under a partner.

    A hand does not record pairs.
    """
    return len(hand.players) in (4, 6, 8) and not hand.entries[seat].melded


def _short(hand: Hand) -> tuple[int, ...]:
    gained = _gained(hand)
    short = tuple(seat for seat in gained if gained[seat] < 0)
    # If several players are short, the table probably deals fewer cards, which changes no score.
    if len(short) != 1 or len(gained) == 1:
        return ()
    partner_may_hold_them = (
        len(gained) < len(hand.players) or max(gained.values()) + gained[short[0]] >= 0
    )
    return () if partner_may_hold_them and _may_pool(hand, short[0]) else short


def _overfull(hand: Hand) -> tuple[int, ...]:
    gained = _gained(hand)
    if 0 not in gained.values():
        return ()  # Nobody has exactly the deal, so the table may simply deal more cards.
    # When an empty stock ends the hand, whoever drew the last card may still hold it.
    most = 1 if hand.dealt_rules.empty_stock == "end" else 0
    unmelded = (s for s in sorted(gained) if not hand.entries[s].melded and not _may_pool(hand, s))
    return tuple(seat for seat in unmelded if gained[seat] > most)[:1]
