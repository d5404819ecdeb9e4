"""Finds the rules for the calculator, checker and rulebook, which work with or without a game."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Blueprint, g, render_template, request
from flask.typing import RouteCallable

from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Ending, Rules, choose_rules
from scorekeeper.storage.tables import load_house_rules

from .urls import GAME, integer_parameter, wants_part

View = TypeVar("View", bound=RouteCallable)


def with_or_without_game(blueprint: Blueprint, path: str) -> Callable[[View], View]:
    return lambda view: blueprint.get(path)(blueprint.get(GAME + path)(view))


def page_or_answer(page: str, part: str, /, **shown: Any) -> str:
    """Renders a tool's whole page, or only its answer when htmx asks as the reader types."""
    return render_template("parts/fresh_answer.html" if wants_part() else page, part=part, **shown)


def rules_in_force() -> Rules:
    """The rules of the hand that the reader came from, of the one on the table, or in the query.

    Sets `g.carry` to the query that keeps further links under the same rules, and in a game
    `g.rules_hand` to the hand that they belong to, beside `g.game_is_over` and `g.other_hands`.
    """
    g.carry = {}
    if "game" in g:
        hand = g.rules_hand = _hand_meant(g.game)
        g.other_hands = _played_differently(g.game, hand)
        return hand.dealt_rules
    chosen = {name: request.args[name] for name in ("preset", *OPTIONS) if name in request.args}
    g.carry = {name: value for name, value in chosen.items() if value}
    return choose_rules(chosen)


def house_rules_in_force() -> list[HouseRule]:
    if "table" not in g:
        return []
    return [rule for rule in load_house_rules(g.table) if not rule.removed]


def _hand_meant(game: Game) -> Hand:
    result = standings(game)
    g.game_is_over = result.over
    number = integer_parameter("hand")
    for hand in (*game.hands, game.next_hand):
        if hand.number == number:
            g.carry["hand"] = number
            if seat_id := integer_parameter("seat_id"):
                g.carry["seat_id"] = seat_id
            if "playing" in request.args:
                g.carry["playing"] = ""
            return hand
    # A game that is over has no hand on the table, and an argument is about its last.
    return (
        counted[-1] if g.game_is_over and (counted := result.counted_hands) else game.current_hand
    )


def _played_differently(game: Game, shown: Hand) -> list[tuple[Hand, list[str]]]:
    """The other hands that an argument may be about, with the options in which they differ."""
    latest = [hand for hand in game.hands if hand.entries][-1:]
    others = {hand.id: hand for hand in (*latest, game.first_blank_hand, game.next_hand)}
    ignored = () if g.game_is_over else Ending._fields  # A game in play has only one ending.
    return [
        (hand, names)
        for hand in others.values()
        if (names := [n for n in hand.rules.differences(shown.rules) if n not in ignored])
    ]
