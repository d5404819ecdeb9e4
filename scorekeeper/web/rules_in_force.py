"""The calculator, checker and rulebook are reached with or without a game."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, g, request
from flask.typing import RouteCallable

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.rules import OPTIONS, Rules, choose_rules

from .addresses import GAME, integer_parameter

View = TypeVar("View", bound=RouteCallable)


def with_or_without_game(pages: Blueprint, path: str) -> Callable[[View], View]:
    return lambda view: pages.get(path)(pages.get(GAME + path)(view))


def rules_in_force() -> Rules:
    """The rules of the hand or game that the reader came from, or else those in the query.

    Sets `g.carry` to the query that keeps further links under the same rules.
    """
    g.carry = {}
    if "game" not in g:
        chosen = {name: request.args[name] for name in ("preset", *OPTIONS) if name in request.args}
        rules = choose_rules(chosen)
        g.carry = {name: value for name, value in chosen.items() if value}
        return rules
    game: Game = g.game
    number = integer_parameter("hand")
    for hand in (*game.hands, game.next_hand):
        if hand.number == number:
            g.carry = {"hand": hand.number} | (
                {"seat": seat} if (seat := integer_parameter("seat")) else {}
            )
            g.carry |= {"playing": ""} if "playing" in request.args else {}
            return hand.dealt_rules
    return game.next_hand.dealt_rules
