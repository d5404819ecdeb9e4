"""Each person's wins and points over many games, and who owes whom. Only won games count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorekeeper.rummy.game.stakes import Payment, net_payments, settle_game
from scorekeeper.rummy.text import listed

from .outcome import Outcome
from .table_contents import PaperTally


@dataclass
class Tally:
    person: int
    wins: int = 0
    games: int = 0
    points: int = 0  # Partners each get their pair's points.
    streak: int = 0  # This counts games won in a row. Below zero, it counts games lost in a row.
    longest_streak: int = 0  # This is the most games that they have won in a row.

    def add_game(self, total: int, won: bool) -> None:
        self.games += 1
        self.wins += won
        self.points += total

    def extend_streak(self, won: bool) -> None:
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.longest_streak = max(self.longest_streak, self.streak)

    @property
    def percent_won(self) -> int | None:
        """The nearest whole percent, but 0 only with no wins and 100 only with no losses.

        >>> [Tally(1, wins, 400).percent_won for wins in (0, 1, 50, 399, 400)]
        [0, 1, 13, 99, 100]
        """
        if not self.games:
            return None
        nearest = (200 * self.wins + self.games) // (2 * self.games)
        return min(max(nearest, 1), 99) if 0 < self.wins < self.games else nearest

    @property
    def merit(self) -> tuple[int, bool, int]:
        """The sort key: wins first, then points.

        Somebody with no games is behind all who have played.
        """
        return self.wins, self.games > 0, self.points


@dataclass
class Rivalry:
    """How often somebody finished ahead of an opponent, behind them, and level."""

    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


def tally_up(outcomes: Iterable[Outcome], paper: Mapping[int, PaperTally]) -> list[Tally]:
    """Returns everyone's tally, best first.

    `outcomes` must be in the order played. Everyone in `paper` starts from their old scores.
    Nobody knows where those or undated games came in the order, so streaks leave them out.
    """
    tallies = {
        person: Tally(person, old.wins, old.games, old.points) for person, old in paper.items()
    }
    for outcome in outcomes:
        if not outcome.winners:
            continue
        for team in outcome.teams:
            for person in team.people:
                if person not in tallies:
                    tallies[person] = Tally(person)
                tallies[person].add_game(team.total, team.won)
                if not outcome.undated:
                    tallies[person].extend_streak(team.won)
    by_person = (tallies[person] for person in sorted(tallies))
    return sorted(by_person, key=lambda tally: tally.merit, reverse=True)


def leaders(ranked: list[Tally]) -> list[Tally]:
    return [tally for tally in ranked if tally.wins and tally.merit == ranked[0].merit]


def who_leads(ranked: list[Tally], names: Mapping[int, str]) -> str:
    """Says who leads in a few words, or returns "" before anybody has won."""
    ahead = [names[tally.person] for tally in leaders(ranked)]
    if not ahead:
        return ""
    if len(ahead) > 2:
        return f"{len(ahead)} share the lead"
    if len(ahead) == 2:
        return f"{listed(ahead)} share the lead"
    wins = ranked[0].wins
    next_best = ranked[1].wins if len(ranked) > 1 else 0
    if wins == next_best:
        return f"{ahead[0]} leads on points"
    return f"{ahead[0]} leads, {wins:,} {'game' if wins == 1 else 'games'} to {next_best:,}"


def head_to_head(outcomes: Iterable[Outcome], person: int) -> dict[int, Rivalry]:
    """Returns a person's results against each opponent, most often met first.

    Partners do not count.
    """
    rivalries: dict[int, Rivalry] = defaultdict(Rivalry)
    for outcome in outcomes:
        own = next((team for team in outcome.teams if person in team.people), None)
        if own is None or not outcome.winners:
            continue
        opponents = [(other, t.place) for t in outcome.teams if t != own for other in t.people]
        for other, place in opponents:
            if own.place < place:
                rivalries[other].ahead += 1
            elif own.place > place:
                rivalries[other].behind += 1
            else:
                rivalries[other].level += 1
    return dict(sorted(rivalries.items(), key=lambda item: -item[1].games))


def settle_up(outcomes: Iterable[Outcome]) -> list[Payment]:
    """Who pays whom for all these games together, by person."""
    owed: list[Payment] = []
    for outcome in outcomes:
        if outcome.stake:
            teams = [team.people for team in outcome.teams]
            totals = {person: team.total for team in outcome.teams for person in team.people}
            owed += settle_game(teams, totals, outcome.winners, outcome.stake)
    return net_payments(owed)


def result_in_words(outcome: Outcome, names: Mapping[int, str]) -> str:
    """How a game that is over came out, as in “Bob by 36”."""
    winners = [team for team in outcome.teams if team.won]
    if not winners:
        return "Ended early"
    who = listed(" & ".join(names[person] for person in team.people) for team in winners)
    if len(winners) > 1:
        return f"{who} tie"
    others = [team.total for team in outcome.teams if not team.won]
    if others and winners[0].total > max(others):
        return f"{who} by {winners[0].total - max(others):,}"
    return f"{who} won"
