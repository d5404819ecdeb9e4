"""What a phone and the server exchange, so that the phone can play offline. It is plain Python.

- To the phone go `snapshot.py`, which describes the game, and the points in `card_values.py`.
- From the phone come the changes in `changes.py`. A plain form builds the same ones.
  `announced.py` checks the wins that it showed offline.
- Start with `plan` in `planning.py`, which fits one hand's entries (`sent.py`) into a game. It
  chooses among `places.py`, looks for a copy of the hand with `twins.py`, compares entries with
  `comparing.py`, joins added melds with `both_melds.py`, seats `strangers.py`, and checks the
  `consequences.py`. If it cannot be sure, it raises one of the `doubts.py`, which shows the
  entries as `rows.py`.

`storage/ledger/receiving.py` stores the changes, and the phone's side is in static/scripts/sync/.
"""
