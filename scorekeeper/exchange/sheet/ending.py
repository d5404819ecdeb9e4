"""How an imported game ended, as the sheet states it or the user says."""

from dataclasses import replace

from scorekeeper.rummy.game.model import NOBODY, Game
from scorekeeper.rummy.game.standings import LEAD_BONUS, standings
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules, choose_rules
from scorekeeper.rummy.text import count_of, listed, name_key, quote

from .choices import SheetChoices, name_for
from .facts import Facts
from .players import Players
from .rows import SheetRow, sums_of
from .winners import Winners
from .words import ADJUSTMENT

_STOPPED = "The game was stopped there"


def with_its_ending(
    game: Game,
    rows: list[SheetRow],
    players: Players,
    said: Winners,
    facts: Facts,
    rules_given: bool,
    choices: SheetChoices,
) -> Game:
    seat_of = {column: seat.id for column, seat in zip(players.names, game.seats, strict=True)}
    seats = {name_key(heading): seat_of[column] for column, heading in players.headings.items()}
    stated, hinted = (
        {seat_of[column] for column in columns} for columns in (said.stated, said.hinted)
    )
    game = _as_stated(game, facts, seats)
    if stated and not standings(game).over:
        # A sheet that calls its leader the winner, short of the target, is of a game that was over.
        stopped = replace(game, ended_early=True)
        game = stopped if set(standings(stopped).winners) == stated else game
    if not facts.are_ours:
        game = _with_a_closing_bonus(game, choices)
    if _choose_ending(game, rows, rules_given, choices) == "hands":
        game = _under(game, choose_rules({"hands": len(game.hands)}))
    if others := sorted((stated | hinted) - set(standings(game).winners)):
        return _with_winners_settled(game, others, choices)
    if not stated and (facts.all("winner") or (facts.are_ours and standings(game).winners)):
        strangers = listed(map(quote, facts.all("winner")))
        who = f"{strangers}, who is not one of its players" if strangers else "nobody"
        choices.confirm(f"The sheet gives the win to {who}.", "Go by the scores")
    return game if stated or hinted else _with_closing_words(game, said, choices)


def _with_a_closing_bonus(game: Game, choices: SheetChoices) -> Game:
    """Only a hand ends a game here, but on paper a bonus under the last hand may have."""
    result, target = standings(game), game.rules.target
    if result.over or result.tied or not target or max(result.totals.values()) < target:
        return game
    question = f"A bonus takes someone’s total to {target} or more. Did that end the game?"
    options = {"y": "Yes", "n": "No, it was not finished"}
    chosen = choices.choose("bonus", question, options, question=question)
    return replace(game, ended_early=chosen == "y")


def _with_closing_words(game: Game, said: Winners, choices: SheetChoices) -> Game:
    """Asks about words that may decide a game in which nobody, or several, reached the target."""
    result = standings(game)
    lines = said.unread if result.over else said.marked
    if result.over:
        others = [team for team in game.teams if team[0].id not in result.winners]
        endings = {
            f"{listed(seat.name for seat in team)} won, by going out": won
            for team in others
            if team[0].id in standings(won := _won_by_going_out(game, team[0].id)).winners
        }
    else:
        endings = {_STOPPED: replace(game, ended_early=True)}
    if not (lines and endings and game.hands):
        return game
    question = f"{lines[-1].location} has {lines[-1].quoted}. Does that say who won?"
    offered = {str(at): wording for at, wording in enumerate(endings)}
    options = {"y": "No, go by the scores", **offered}
    chosen = choices.choose(name_for("closing", lines), question, options, question=question)
    return endings[offered[chosen]] if chosen in offered else game


def _with_winners_settled(game: Game, claimed: list[int], choices: SheetChoices) -> Game:
    """Asks about winners whom the scores do not show, and offers endings that they would win."""
    endings = {
        "stopped": (_STOPPED, replace(game, ended_early=True)),
        "out": ("It was won by going out", _won_by_going_out(game, claimed[0])),
    }
    fitting = {
        name: wording
        for name, (wording, ended) in endings.items()
        if set(claimed) <= set(standings(ended).winners)
    }
    names = listed(quote(game.seat[seat].name) for seat in claimed)
    question = f"The sheet speaks of {names} winning, but the scores do not show that."
    options = {"y": "Go by the scores", **fitting}
    chosen = choices.choose(name_for("won", claimed), question, options, question=question)
    return endings[chosen][1] if chosen in fitting else game


def _won_by_going_out(game: Game, seat: int) -> Game:
    return _with_last_out(_under(game, replace(game.rules, finish="went-out")), seat)


def _under(game: Game, rules: Rules) -> Game:
    return replace(game, rules=rules, hands=tuple(replace(h, rules=rules) for h in game.hands))


def _with_last_out(game: Game, out: int | None) -> Game:
    # Nobody won by going out of an earlier hand, so who did makes no difference.
    hands = [replace(hand, said_out=NOBODY) for hand in game.hands]
    if hands and out in hands[-1].players:
        hands[-1] = replace(hands[-1], said_out=out)
    return replace(game, hands=tuple(hands))


def _as_stated(game: Game, facts: Facts, seats: dict[str, int]) -> Game:
    """Notes who left, who went out of the last hand, and whether the game was ended early."""
    left = {seats.get(name_key(name)) for name in facts.all("left")}
    last_hand = {seat: hand.id for hand in game.hands for seat in hand.players}
    seated = [
        seat._replace(left_before=last_hand.get(seat.id, 0) + 1) if seat.id in left else seat
        for seat in game.seats
    ]
    if game.rules.finish != "highest":
        game = _with_last_out(game, seats.get(name_key(facts.one("went out last"))))
    return replace(game, seats=tuple(seated), ended_early=facts.one("ended") == "early")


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
