"""What is kept: the tables, the connection to them, migrations and backups."""

from companion.store import import_models, models

# Importing them is what tells SQLAlchemy and Alembic of their tables.
__all__ = ["import_models", "models"]
