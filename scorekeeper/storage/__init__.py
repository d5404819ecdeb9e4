"""Keeping tables in SQLite or PostgreSQL. Only `ledger` writes."""
