"""Whether everyone's melded cards can be arranged into melds, lay-offs included.

Each meld began as three cards of one player's, its opening; the rest may be anybody's. The search
is an exact cover. It takes a card not yet placed and tries each way to reach it, from a meld
already begun or from a new opening. Melds grow only that far, because listing every whole meld
takes seconds with two decks and jokers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER, KING, Card, Group, cards_in
from scorekeeper.rummy.melds import LONGEST, SHORTEST, is_set, largest_set, rank_at, run_starts
from scorekeeper.rummy.rules import Rules

BUDGET = 6000  # Counting steps, and not seconds, gives a hand the same answer on any computer.
_FIRST_TRY = 300
_WILD = Card(JOKER)

# A lay-off uses up a card. An opening must be one player's, so it also uses up a (seat, card).
_Use = Card | tuple[int, Card]


class _Meld(NamedTuple):
    suit: str | None  # A set has no suit.
    start: int  # This is a set's rank, or a run's lowest position.
    cards: Group


class _Placement(NamedTuple):
    """One way to place a card: the meld it makes, what it uses up, and the meld it extends."""

    meld: _Meld
    uses: tuple[_Use, ...]
    replaces: _Meld | None = None


class _OutOfSteps(Exception):
    pass


def unplaceable_cards(
    melded: Mapping[int, Group], rules: Rules, budget: int = BUDGET
) -> Group | None:
    """Returns cards that cannot all fit into melds, () if all fit, or None if the budget ran out.

    `melded` has each seat's cards. An ace without a mark may be low or high. Either all the natural
    cards have suits, or none has.
    """
    if not rules.jokers_wild and not _jokers_make_sets(melded, rules):
        return (Card(JOKER),)
    # The search knows only one kind of wild card, so each becomes a joker.
    searched = {
        seat: tuple(
            _WILD if rules.is_wild(card) else card
            for card in cards
            if card.rank != JOKER or rules.jokers_wild
        )
        for seat, cards in melded.items()
    }
    found = _unplaceable(searched, replace(rules, wild=None, jokers_wild=True), budget)
    if found is None:
        return None
    cards = dict.fromkeys(cards_in(tuple(melded.values())))
    return tuple(
        card
        for card in cards
        if (_WILD in found if rules.is_wild(card) else card in found and card.rank != JOKER)
    )


def _jokers_make_sets(melded: Mapping[int, Group], rules: Rules) -> bool:
    counts = [cards.count(Card(JOKER)) for cards in melded.values()]
    openings = sum(count // SHORTEST for count in counts)
    return sum(counts) <= openings * largest_set(rules)


def _unplaceable(melded: Mapping[int, Group], rules: Rules, budget: int) -> Group | None:
    search = _Search(melded, rules, budget)
    wanted = search.cards
    found: list[Card] | None = None
    with suppress(_OutOfSteps):
        while clash := search.clash(wanted):
            found = [*(found or ()), *clash]
            # Drop each card without which the rest still clash, so that the warning names fewer. If
            # the steps run out from here on, what was found still stands.
            for card in clash:
                rest = [other for other in clash if other != card and other in found]
                if search.clash(rest):
                    found.remove(card)
            wanted = [card for card in wanted if card not in found]
        found = found or []
    return None if found is None else tuple(card for card in search.cards if card in found)


class _Search:
    def __init__(self, melded: Mapping[int, Group], rules: Rules, budget: int) -> None:
        self.rules = rules
        self.steps = budget
        self.stop_at = 0
        self.cards = list(dict.fromkeys(card for cards in melded.values() for card in cards))
        self.all: dict[_Use, int] = {_WILD: 0}
        self.all |= Counter(u for s, cards in melded.items() for c in cards for u in (c, (s, c)))
        self.left = self.all
        self.dead_ends = dict.fromkeys(self.cards, 0)
        self.tried: set[Card] = set()
        self.at: dict[tuple[str, int], list[Card]] = defaultdict(list)
        for card in self.cards:
            for position in self._positions(card):
                self.at[card.suit, position].append(card)
        self.openings: dict[tuple[str | None, int], list[_Placement]] = defaultdict(list)
        for seat, cards in melded.items():
            for meld in dict.fromkeys(self._openings(cards)):
                uses: tuple[_Use, ...] = meld.cards
                uses += tuple((seat, card) for card in meld.cards)
                self.openings[meld.suit, meld.start].append(_Placement(meld, uses))

    def clash(self, wanted: list[Card]) -> list[Card]:
        """Returns some of `wanted` that cannot all be placed, or [] if they can.

        Cards that are not in `wanted` may be used, but need not be.
        """
        allowed = _FIRST_TRY
        while True:
            # Each new attempt begins with the cards that got stuck most, which are the hardest.
            order = sorted(wanted, key=lambda card: -self.dead_ends[card])
            self.left, self.tried = dict(self.all), set()
            self.stop_at = max(self.steps - allowed, 0)
            try:
                if self._place(order, ()):
                    return []
                return [card for card in reversed(order) if card in self.tried]
            except _OutOfSteps:
                if self.steps <= 0:
                    raise
                allowed += allowed // 3

    def _place(self, order: list[Card], melds: tuple[_Meld, ...]) -> bool:
        left = self.left
        card = next((card for card in order if left[card] and card != _WILD), None)
        if card is None:
            return _WILD not in order or self._room_for_jokers(melds)
        self.tried.add(card)
        stuck = True
        for meld, uses, replaces in self._placements(card, melds):
            self._step()
            for use in uses:
                left[use] -= 1
            if all(left[use] >= 0 for use in uses):
                stuck = False
                others = list(melds)
                if replaces:
                    others.remove(replaces)
                if self._place(order, (*others, meld)):
                    return True
            for use in uses:
                left[use] += 1
        if stuck:
            self.dead_ends[card] += 1
        return False

    def _room_for_jokers(self, melds: tuple[_Meld, ...]) -> bool:
        """Whether the spare jokers can be laid off.

        Any unplaced card might still make room for them.
        """
        full_set = largest_set(self.rules)
        room = sum((full_set if m.suit is None else LONGEST) - len(m.cards) for m in melds)
        if room >= self.left[_WILD] or any(self.left[c] for c in self.cards if c != _WILD):
            return True
        self.tried.add(_WILD)
        return False

    def _step(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps <= self.stop_at:
            raise _OutOfSteps

    def _placements(self, card: Card, melds: tuple[_Meld, ...]) -> Iterator[_Placement]:
        """Yields every way to place the card, beginning with those that use the fewest jokers."""
        for jokers in range(self.left[_WILD] + 1):
            for placements in (self._in_openings, self._on_sets, self._on_runs):
                yield from placements(card, melds, jokers)

    def _in_openings(self, card: Card, _: tuple[_Meld, ...], jokers: int) -> Iterator[_Placement]:
        starts = [
            self._wrapped(at - back) for at in self._positions(card) for back in range(SHORTEST)
        ]
        for key in ((None, card.rank), *((card.suit, start) for start in starts)):
            for placement in self.openings.get(key, ()):
                if card in placement.meld.cards and placement.meld.cards.count(_WILD) == jokers:
                    yield placement

    def _on_sets(self, card: Card, melds: tuple[_Meld, ...], jokers: int) -> Iterator[_Placement]:
        begun = [_Placement(m, (), m) for m in melds if m.suit is None and m.start == card.rank]
        for meld, uses, replaces in (*begun, *self.openings.get((None, card.rank), ())):
            if uses.count(_WILD) == jokers:
                self._step()
                if is_set(cards := (*meld.cards, card), self.rules):
                    yield _Placement(_Meld(None, card.rank, cards), (*uses, card), replaces)

    def _on_runs(self, card: Card, melds: tuple[_Meld, ...], jokers: int) -> Iterator[_Placement]:
        """Yields each run that the card can extend, directly or after other lay-offs in between."""
        suit = card.suit
        begun = [_Placement(meld, (), meld) for meld in melds if meld.suit == suit]
        for at, step in product(self._positions(card), (-1, 1)):
            paths: list[Group] = [(card,)]
            while paths and len(paths[0]) <= LONGEST - SHORTEST:
                at = self._wrapped(at + step)
                self._step(len(paths))
                below = step < 0  # When the run lies below the card, `at` is the run's top end.
                opening_start = self._wrapped(at + 1 - SHORTEST) if below else at
                new = self.openings.get((suit, opening_start), ())
                for (_, start, cards), uses, replaces in (*begun, *new):
                    near_end = start + len(cards) - 1 if below else start
                    if self._wrapped(near_end) != at:
                        continue
                    for path in paths:
                        size = len(cards) + len(path)
                        if size <= LONGEST and (uses + path).count(_WILD) == jokers:
                            if below:
                                longer = _Meld(suit, start, cards + path[::-1])
                            else:
                                longer = _Meld(suit, self._wrapped(start - len(path)), path + cards)
                            yield _Placement(longer, uses + path, replaces)
                fits = [c for c in self.at.get((suit, at), ()) if self.left[c]]
                paths = [
                    (*path, next_card)
                    for path in paths
                    for next_card in ([*fits, _WILD] if path.count(_WILD) < jokers else fits)
                    if self.rules.wrap or ACE < at <= KING
                ]

    def _openings(self, cards: Group) -> Iterator[_Meld]:
        """Every meld of three among one player's cards."""
        jokers = cards.count(_WILD)
        ranks = defaultdict(list)
        cards_at = defaultdict(list)
        for card in cards:
            for position in self._positions(card):
                cards_at[card.suit, position].append(card)
            if card != _WILD:
                ranks[card.rank].append(card)
        for rank, same in ranks.items():
            for three in dict.fromkeys(combinations(same + [_WILD] * min(jokers, 2), SHORTEST)):
                if is_set(three, self.rules):
                    yield _Meld(None, rank, three)
        starts = run_starts(SHORTEST, self.rules)
        near = [(suit, self._wrapped(at - n)) for suit, at in cards_at for n in range(SHORTEST)]
        for (suit, start), count in Counter(near).items():
            if count + jokers >= SHORTEST and start in starts:
                row = [cards_at.get((suit, self._wrapped(start + n)), []) for n in range(SHORTEST)]
                if jokers:
                    row = [[*fits, _WILD] for fits in row]
                for run in product(*map(dict.fromkeys, row)):
                    if run.count(_WILD) <= min(jokers, SHORTEST - 1):
                        yield _Meld(suit, start, run)

    def _positions(self, card: Card) -> tuple[int, ...]:
        """Returns the positions that a card can take in a run.

        With wrap, an ace's mark does not limit it.
        """
        if card.rank != ACE or self.rules.wrap:
            return () if card == _WILD else (card.rank,)
        return {"low": (ACE,), "high": (KING + 1,), None: (ACE, KING + 1)}[card.end]

    def _wrapped(self, position: int) -> int:
        return rank_at(position) if self.rules.wrap else position
