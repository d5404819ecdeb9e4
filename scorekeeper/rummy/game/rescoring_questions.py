"""The questions that new rules raise about a saved hand's cards, such as whether an ace was low."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.entry.marks import read_melded
from scorekeeper.rummy.entry.questions import CardQuestion, open_questions, with_marks

from .model import Hand


class OpenQuestion(NamedTuple):
    seat: int
    field: str
    question: CardQuestion


def with_answers(hand: Hand, answers: Mapping[str, str]) -> tuple[Hand, OpenQuestion | None]:
    """Marks the answers on a rescored hand's cards, and returns it with the next question."""
    rules = hand.dealt_rules
    for seat, entry in hand.entries.items():
        asked = set()
        while questions := open_questions(entry, rules):
            question, field = questions[0], f"seat-{seat}-{questions[0].field}"
            chosen = [each for each in question.choices if each.key == answers.get(field)]
            if not chosen or field in asked:
                return hand, OpenQuestion(seat, field, question)
            asked.add(field)
            marked = with_marks(entry.melded, chosen[0].marks)
            read = read_melded(marked, rules)
            entry = replace(
                entry, melded=marked, aces=read.aces, wilds=read.wilds, fours=read.fours
            )
        hand = hand.with_entries({seat: entry})
    return hand, None
