"""Score sheets as CSV. `writer.py` exports a game, and the rest import one. Start with `reader.py`.

An import goes through these steps:

1. `decoding.py` turns bytes into text, and `cells.py` splits that into lines of cells.
2. `headings.py` finds the header, and `direction.py` turns a sheet with its names down the side.
3. `layout.py` sorts the lines into scores and totals.
4. `players.py` chooses the players' columns, as `columns.py` judges each one.
5. `rows.py` reads each hand's points, and `game.py` builds the game.

`words.py` has the headings and labels that they recognise, such as Total. Whatever the sheet does
not prove goes through `choices.py`, and becomes a question in the preview.
"""
