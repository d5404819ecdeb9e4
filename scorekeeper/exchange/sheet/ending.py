"""How an imported game ended, as the sheet states it or the user says."""

from dataclasses import replace

from scorekeeper.rummy.game.model import NOBODY, Game
from scorekeeper.rummy.game.standings import LEAD_BONUS, standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.rummy.text import count_of, listed, name_key, quote

from .choices import SheetChoices
from .facts import Facts
from .remarks import Winners
from .rows import SheetRow, sums_of
from .words import ADJUSTMENT


def with_its_ending(
    game: Game,
    rows: list[SheetRow],
    said: Winners,
    facts: Facts,
    rules_given: bool,
    choices: SheetChoices,
) -> Game:
    # The sheet speaks of players by their headings, which the user may have corrected since.
    headings = (field.heading for field in choices.names)
    seats = {name_key(name): seat.id for name, seat in zip(headings, game.seats, strict=True)}
    named = {seats[name_key(name)]: name for name in said.stated if name_key(name) in seats}
    game = _as_stated(game, facts, seats)
    if named and not standings(game).over:
        # A sheet that calls its leader the winner, short of the target, is of a game that was over.
        stopped = replace(game, ended_early=True)
        game = stopped if set(standings(stopped).winners) == named.keys() else game
    if _choose_ending(game, rows, rules_given, choices) == "hands":
        rules = choose_rules({"hands": len(game.hands)})
        game = replace(game, rules=rules, hands=tuple(replace(h, rules=rules) for h in game.hands))
    winners = standings(game).winners
    claimed = named | {seats[name_key(name)]: name for name in said.hinted}
    if others := [quote(name) for seat, name in claimed.items() if seat not in winners]:
        choices.confirm(
            f"The sheet speaks of {listed(others)} winning, but the scores do not show that.",
            "Go by the scores",
        )
    if facts.are_ours and winners and not named:
        strangers = listed(map(quote, said.stated))
        who = f"{strangers}, who is not one of its players" if strangers else "nobody"
        choices.confirm(f"The sheet gives the win to {who}.", "Go by the scores")
    return game


def _as_stated(game: Game, facts: Facts, seats: dict[str, int]) -> Game:
    """Notes who left, who went out of the last hand, and whether the game was ended early."""
    left = {seats.get(name_key(name)) for name in facts.all("left")}
    last_hand = {seat: hand.id for hand in game.hands for seat in hand.players}
    seated = [
        seat._replace(left_before=last_hand.get(seat.id, 0) + 1) if seat.id in left else seat
        for seat in game.seats
    ]
    hands = list(game.hands)
    if hands and game.rules.finish != "highest":
        out = seats.get(name_key(facts.one("went out last")))
        # Nobody won by going out of an earlier hand, so who did makes no difference.
        hands = [replace(hand, said_out=NOBODY) for hand in hands]
        hands[-1] = replace(hands[-1], said_out=out if out in hands[-1].players else NOBODY)
    ended_early = facts.one("ended") == "early"
    return replace(game, seats=tuple(seated), hands=tuple(hands), ended_early=ended_early)


def _choose_ending(
    game: Game, rows: list[SheetRow], rules_given: bool, choices: SheetChoices
) -> str:
    """Asks how the game ended, if the sheet goes on after a win. One that stops short can say."""
    result = standings(game)
    late = [row for row, kept in zip(rows, result.rows, strict=True) if kept.after_win]
    if result.over and not late:
        return ""
    options = {}
    if len(game.hands) in OPTIONS["hands"].span:
        options["hands"] = f"It was a game of {count_of(len(game.hands), 'hand')}"
    has_lead_bonus = any(row.label == ADJUSTMENT + LEAD_BONUS for row in rows)
    if has_lead_bonus and "hands" in options and not rules_given:
        return "hands"  # Only a game with a fixed number of hands has that bonus.
    if not late:
        options = {"later": "It was not finished", **options}
        return choices.choose("keep", "Nobody has won", options, "later")
    winners = listed(game.seat[seat].name for seat in result.winners)
    question = (
        f"{winners} had won before {late[0].line.where},"
        f" with {count_of(len(late), 'row')} still to come."
    )
    if game.rules.target:
        question += f" If the target was higher than {game.rules.target}, give it below."
    if game.rules.target and max(sums_of(late).values()) >= game.rules.target:
        question += " If the file holds several games, import one game at a time."
    options["y"] = "Keep those rows, shown as played after the win"
    return choices.choose("keep", "Rows after the win", options, question=question)
