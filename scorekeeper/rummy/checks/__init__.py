"""Checks on cards. They warn or explain, and never change a score.

- `audit.py` finds slips in a complete hand. `arrangement.py` searches for a way to meld everyone's
  cards, and `strays.py` names the cards that do not fit.
- `repeats.py` notices a hand that was entered twice.
- `meld_checker.py` answers "is this a meld?" and "can I lay this off?". `laid_melds.py` models a
  meld on the table, and `objections.py` words each refusal.
- `calls.py` answers "can Rummy be called on that discard?".

Start with `audit` or `check_meld`. What counts as a meld is decided in `rummy/melds.py`.
"""
