"""Keeps tables in SQLite or PostgreSQL. Start with `models.py`, the schema.

- `tables.py`, `games.py` and `outcomes.py` read, and return the frozen values of `rummy`.
  `rows.py` and `column_types.py` convert between those and columns.
- `received.py` reads what phones have sent, and `locating/` finds the hands that it is for.
- `ledger/` is the only code that writes. `outcomes.py` asks it to store the cache of outcomes.
- `database.py` connects, `upgrade.py` runs migrations/, and `backup.py` copies an SQLite file.
- For SQLite, `data_folder.py` checks the file at start, `daily_backups.py` keeps copies of it, and
  `restore.py` puts one back. `locks.py` keeps their processes out of each other's way.
"""
