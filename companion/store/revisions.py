"""Which release's tables a database holds. It needs no Alembic, which is slow to import."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from companion.store.faults import Fault, StorageError

MIGRATIONS = Path(__file__).with_name("migrations")


def known_revisions() -> list[str]:
    """Oldest first. A migration's file name begins with its revision."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. One that this release cannot use is refused."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    revision = ""
    if "alembic_version" in tables:
        revision = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
    if revision in known_revisions():
        return revision
    raise StorageError(Fault.NEWER if revision and "groups" in tables else Fault.FOREIGN)
