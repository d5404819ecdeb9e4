"""The game itself, in plain Python. Start with `scoring.py`, which alone says what a card is worth.

- `cards.py`, `card_words.py`, `deck.py` and `melds.py`: cards, their names, and what is a meld.
- `options.py`, `variants.py` and `rules.py`: what a table can choose, and the result of choosing.
  `option_text.py` parses the options that are more than a number or a choice.
- `text.py` and `errors.py`: reading names and numbers, and refusing bad input.
- `entry/`: from what a player typed to an `Entry`.
- `game/`: one game, from its hands to its winner.
- `checks/`: the audit of a finished hand, and the meld checker.
- `records/`: figures over many games.
"""
