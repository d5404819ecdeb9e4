"""Games and tables as files.

- `archive/` is a whole table as JSON, which is exported and imported without loss.
- `sheet/` is one game as a CSV score sheet, ours or a family's own.
- `results.py` is one game as JSON, for other programs to read.
"""
