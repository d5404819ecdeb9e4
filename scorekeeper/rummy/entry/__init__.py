"""From what a player typed or tapped to an `Entry`. Start with `read_entry` in `fields.py`.

It calls the others in this order:

1. `notation.py` reads typing as cards, and `ambiguity.py` refuses what could mean two things.
   `sums.py` reads numbers.
2. `pieces.py` cuts the melded cards into melds, from which `inference.py` works out what their
   faces do not show, such as a low ace. `marks.py` records that in the entry.
3. `questions.py` lists what is still open, for the player to answer.

`breakdown.py` gives each meld's subtotal, and `validation.py` checks an entry that is imported,
rescored or brought back by Undo. `Entry` itself is defined in `rummy/scoring.py`.
"""
