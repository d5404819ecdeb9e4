"""Turns the ids in a phone's waiting entries into the server's games, hands and revisions.

Start with `locate` in `hands.py`. It finds the game with `game_ids.py` and the hand with
`deals.py`, and gathers what other phones did in `meanwhile.py`. `starts.py` finds the games that
a new one may be a copy of.
"""
