"""The variants. Each is a title and a set of option values, and `preset` is its field in a form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

MIN_PLAYERS, MAX_PLAYERS = 2, 8


class Variant(NamedTuple):
    title: str
    summary: str
    options: Mapping[str, Any]
    min_players: int = MIN_PLAYERS
    max_players: int = MAX_PLAYERS
    partners: bool = False  # It is always played in pairs.
    # Melds are scored as they are laid, and not when the hand ends.
    always_turn_by_turn: bool = False


VARIANTS = {
    "standard": Variant("Rummy 500", "Face values, and two wild jokers.", {}),
    "no-jokers": Variant(
        "Rummy 500 without jokers", "The same game with nothing wild.", {"jokers": 0}
    ),
    "5-10-15": Variant(
        "Rummy 500, scored 5-10-15",
        "2 to 9 score 5, tens and faces 10, aces 15.",
        {"values": "5-10-15"},
    ),
    "floating": Variant(
        "Floating",
        "Meld your last card and you float until you discard.",
        {"going_out": "floating"},
    ),
    "basic": Variant(
        "500 Rum, basic rules",
        "No jokers, no calls, and an empty stock ends the hand.",
        {"jokers": 0, "call": "none", "empty_stock": "end"},
    ),
    "polish": Variant(
        "Polish Rummy",
        "One hand for 2 to 4 players, scored turn by turn.",
        {"jokers": 0, "hands": 1, "deal": 7}
        | {"top_discard": "must-meld", "call": "stop", "empty_stock": "end"},
        max_players=4,
        always_turn_by_turn=True,
    ),
    "persian": Variant(
        "Persian Rummy",
        "Two pairs, two hands, and a set of four counts double.",
        {"decks": 1, "jokers": 4, "jokers_wild": False, "joker_value": 20, "low_ace": 15}
        | {"four_of_a_kind": "double", "out_bonus": 25, "hands": 2, "lead_bonus": 50},
        min_players=4,
        max_players=4,
        partners=True,
    ),
}
