"""The one question about a sheet's notes. Its answer says which other questions to ask."""

from typing import NamedTuple

from scorekeeper.rummy.text import count_of, quote

from .choices import SheetChoices, name_for
from .headings import IF_SEVERAL_GAMES
from .notes import Note

_MOST_SHOWN, _LONGEST_SHOWN = 20, 200


class Doubts(NamedTuple):
    """What the user says that the notes change."""

    scores: bool = False
    winner: bool = False
    pairs: bool = False


def ask_about_notes(notes: list[Note], could_be_pairs: bool, choices: SheetChoices) -> Doubts:
    if not notes:
        return Doubts()
    options = {"y": "No, go by the scores", "scores": "Yes, a score", "winner": "Yes, who won"}
    if could_be_pairs:
        options["pairs"] = "Yes, they played in pairs"
    options["all"] = "Yes, more than one of these"
    shown = [f"{note.line.location}: {note.text[:_LONGEST_SHOWN]}" for note in notes[:_MOST_SHOWN]]
    if more := len(notes) - len(shown):
        shown.append(f"The sheet below has {count_of(more, 'more note')}.")
    question = "Do these words on the sheet change anything?"
    if any(note.is_between_hands for note in notes):
        question += f" {IF_SEVERAL_GAMES}"
    label = f"Words such as {quote(notes[0].text)}"
    chosen = choices.choose(name_for("words", shown), label, options, "", question, quoted=shown)
    return Doubts(
        scores=chosen in ("scores", "all"),
        winner=chosen in ("winner", "all"),
        pairs=chosen in ("pairs", "all"),
    )
