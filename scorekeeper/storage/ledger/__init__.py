"""The only code that writes. Start with `author.py`, and then `save_entries` in `entries.py`.

Each public function is one change: it runs under the table's lock, on a game that was read under
that lock, and ends in `Author.commit`. One that raises has committed nothing. The
exception is `tables.py`, which also creates, imports and deletes whole tables, in several commits.

Each module is named for what it changes, and they share the helpers in `storing.py`.
"""
