"""The record book: figures over many games. Start with `outcome.py`, which summarises one game.

- `tally.py` adds outcomes up into each person's wins, points and streak.
- `statistics.py` has the figures on a person's page, such as their best hand.
- `evenings.py` says which evening each game belongs to, and `dates.py` reads and writes dates.
- `sharing.py` writes the standings as text.
- `table_contents.py` is everything that a table keeps, as it is exported and imported.
"""
