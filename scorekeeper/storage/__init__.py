"""Keeps tables in SQLite or PostgreSQL. Start with `models.py`, the schema.

- `tables.py`, `games.py` and `outcomes.py` read, and return the frozen values of `rummy`.
  `rows.py` and `column_types.py` convert between those and columns.
- `ledger/` is the only code that writes.
- `database.py` connects, `upgrade.py` runs migrations/, and `backup.py` copies an SQLite file.
"""
