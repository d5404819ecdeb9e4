"""Alembic's entry point. `upgrade.py` holds the lock and commits."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
