"""Score sheets as CSV. `writer.py` exports a game, and the rest import one. Start with `reader.py`.

An import goes through these steps:

1. `decoding.py` turns bytes into text, and `cells.py` splits that into lines of cells.
2. `facts.py` takes out lines such as “Target: 300”, and `dates.py` looks for the game's date.
3. `layout.py` sorts the lines into scores and totals, once `headings.py` has found the header,
   `direction.py` has put the names on top, and `parts.py` has given each player one column.
4. `players.py` chooses the players' columns, as `columns.py` judges each one.
5. `rows.py` chooses the rows that count, `remarks.py` reads the words around them, and
   `holds.py` says what their figures are.
6. `game.py` builds the game or the old scores, with any `pairs.py`, and `ending.py` says how the
   game ended.

The evidence is the labels in `words.py`, figures that add up, and the game itself in `evidence.py`.
Whatever that does not prove is a question in `choices.py`, with no answer until the user gives one.
"""
