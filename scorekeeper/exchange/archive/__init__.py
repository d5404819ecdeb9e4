"""A whole table as JSON. Start with `schema.py`, the file's shape.

`writer.py` exports a table, and `reader.py` imports one of any released format.
"""
