"""The rulings, worded for a table's options, and the search that finds them.

- topics/ has the rulings' text, and `book.py` explains its format. Start there. `facts.py` fills in
  the numbers.
- lesson.toml and `value_table.py` make the How to play page.
- `search.py` learns from the example questions in asked/. To make a question find its ruling, add
  it there. `words.py`, slang.toml, `spelling.py` and `ranking.py` are the search's parts.
- `word_filter.py` gives a phone the words with which to find rulings while it is offline.
- `answers.py` puts a table's house rules beside what the search found.
"""
