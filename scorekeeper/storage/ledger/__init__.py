"""The only code that writes.

Each public function is one change: it runs under the table's lock, on a game that was read under
that lock, and ends in `Author.commit`. One that raises has committed nothing.
"""
