"""Scorekeeper keeps score for a table playing Rummy 500."""
