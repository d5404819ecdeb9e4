from dataclasses import replace

from scorekeeper.rummy.records.outcome import outcome_of
from scorekeeper.rummy.records.statistics import combine
from scorekeeper.rummy.records.tally import Rivalry, head_to_head, tally_up
from tests.helpers.games import game_of


def test_a_small_table_worked_out_by_hand():
    # Game 1: Ann 30, −10, 110 and wins. Bob 58, 80, 70: after hand 2 he led by 90.
    first = game_of(
        [[("K K K", ""), ("Q Q Q J J J", "2")], [-40, 22], [120, -10], [999, 999]], target=100
    )
    # Game 2: the stock runs out, and Bob wins 100 to 13.
    second = game_of([[("5 6 7", "5"), {"melded_total": "110", "held_total": "10"}]], target=100)
    # Game 3 has one hand counted and one unfinished. Game 4 has none.
    third, fourth = game_of([[7, 0], [50, None]]), game_of([[1, None]])
    games = [replace(g, number=n) for n, g in enumerate([first, second, third, fourth], 1)]
    outcomes = [outcome_of(game) for game in games]
    ann, bob = (combine(outcome.statistics[person] for outcome in outcomes) for person in (1, 2))

    assert [(t.person, t.games, t.wins) for t in tally_up(outcomes, {})] == [(2, 2, 1), (1, 2, 1)]
    assert ann.average == (30 - 40 + 120 + 13 + 7) / 5
    assert bob.average == (58 + 22 - 10 + 100 + 0) / 5
    assert (ann.best, ann.worst) == ((120, 1, 3), (-40, 1, 2))
    assert (bob.best, bob.worst) == ((100, 2, 1), (-10, 1, 3))
    assert (ann.times_out, ann.known_endings, bob.times_out) == (1, 2, 0)
    assert (ann.card_hands, bob.card_hands, bob.most_melded) == (2, 1, (6, 1, 1))
    assert head_to_head(outcomes, 1) == {2: Rivalry(ahead=1, behind=1)}
    assert (ann.comeback, bob.comeback) == ((90, 1, 2), None)
