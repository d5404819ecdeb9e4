"""One game. Start with `model.py`, which has `Game`, `Hand` and `Seat`, and then `standings.py`.

- `standings.py` works out the running totals, the winner and the places.
- `seating.py` changes who plays and who deals, and `rescoring.py` applies new rules to past hands.
- `stranded.py` finds what was entered in one game but may belong in the next.
- `stakes.py` says who pays whom.
- `story.py` puts a game into sentences, with the helpers in `teams.py`.
"""
