"""Helpers that only templates use. `web/app.py` lists the name by which a template calls each.

- `tiles.py` and `chart.py` arrange the scoreboard's totals and the race chart. Start there.
- `our_values.py` makes the pictured cards, and `snapshot.py` the data for the phone's scripts.
- `formatting.py` has small filters, and `retry.py` lists what a failed form held.
- `sentences.py` words a player's status and what a screen reader says. The sentences about a
  game's course are in `rummy/game/story.py`.
"""
