"""The only code that writes. Start with `author.py`, and then `save_hand` in `saving.py`.

Each public function is one change: it runs under the table's lock, on a game that was read under
that lock. One that raises has committed nothing. Most end in `Author.commit`. Those that say they
do not commit end in `Author.record`, so that `receiving.py` can take a phone's whole outbox in one
transaction. `tables.py` creates, imports and deletes whole tables, in several commits.
`caching.py` stores games' outcomes, which changes nothing that anyone sees.

Each module is named for what it changes, and they share the helpers in `storing.py`.
"""
