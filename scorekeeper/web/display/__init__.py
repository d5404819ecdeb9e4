"""Helpers that only templates use. They arrange figures for a page, and decide no score.

`web/app.py` lists the name by which a template calls each. Start with `tiles.py`, the scoreboard's.
"""
