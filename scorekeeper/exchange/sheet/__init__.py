"""Score sheets as CSV. `writer.py` exports a game, and the rest import one. Start with `reader.py`.

An import goes through these steps:

1. `decoding.py` turns bytes into text, and `cells.py` splits that into lines of cells.
2. `facts.py` takes out lines such as “Target: 300”, and `dates.py` looks for the game's date.
3. `layout.py` sorts the lines into scores and totals, once `headings.py` has found the header,
   `direction.py` has put the names on top, and `parts.py` has given each player one column.
4. `players.py` chooses the players' columns, as `roles.py` judges each of the `columns.py`,
   and `derived.py` finds those that were worked out from the others. `names.py` names them.
5. `counting.py` chooses which of the `rows.py` count, with `totals.py` to find those that add up
   others, and `holds.py` says what their figures are. `checks.py` asks about odd ones.
6. `notes.py` finds the words that are left, and `doubts.py` asks once whether they change anything.
   `extras.py` counts any column of bonuses, and offers what `mentions.py` finds in the notes.
   Any total row is checked after that.
7. `game.py` or `old_scores.py` builds the result, with any `pairs.py`, and `ending.py` says how the
   game ended, given what `winners.py` finds. `at_table.py` fits it to a table.

The evidence is the labels in `words.py`, figures that add up, and the game itself in `evidence.py`.
Whatever that does not prove is a question in `choices.py`, with no answer until the user gives one.
"""
