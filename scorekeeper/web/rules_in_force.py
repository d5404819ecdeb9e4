"""Finds the rules for the calculator, checker and rulebook, which work with or without a game."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, g, request
from flask.typing import RouteCallable

from scorekeeper.rummy.game.model import Game, Hand
from scorekeeper.rummy.game.standings import standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.records.table_contents import HouseRule
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.storage.tables import load_house_rules

from .urls import GAME, integer_parameter

View = TypeVar("View", bound=RouteCallable)


def with_or_without_game(blueprint: Blueprint, path: str) -> Callable[[View], View]:
    return lambda view: blueprint.get(path)(blueprint.get(GAME + path)(view))


def rules_in_force() -> Rules:
    """The rules of the hand that the reader came from, of the one on the table, or in the query.

    Sets `g.carry` to the query that keeps further links under the same rules, and in a game
    `g.rules_hand` to the hand that they belong to, beside `g.game_is_over`.
    """
    g.carry = {}
    if "game" in g:
        hand = g.rules_hand = _hand_meant(g.game)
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
