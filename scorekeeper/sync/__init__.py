"""What the server and a phone exchange so that the phone can play offline. It is plain Python.

- To the phone go `snapshot.py`, which describes the game, and the points in `card_values.py`.
- From the phone comes an unsent hand, as `unsent.py` describes it. Start with `file_hand` in
  `filing.py`, which merges it into the game or raises a question. `placing.py` finds its hand.

The phone's side is in static/scripts/sync/, and `web/pages/sending.py` receives what it sends.
"""
