"""A clean database for each test: SQLite, or PostgreSQL when TEST_POSTGRES_URL names a server.

Each is a copy of one that was migrated once, which is much quicker than migrating it again.
"""

import os
import secrets
import shutil
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, make_url

from companion import create_app
from companion.store.database import disconnect

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


def _administer(statement):
    engine = create_engine(POSTGRES_URL, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(statement)


@contextmanager
def new_storage(folder, like=None):
    """The settings for new storage, which is empty or else a copy of `like`."""
    if not POSTGRES_URL:
        if like:
            shutil.copytree(like["DATA"], folder, dirs_exist_ok=True)
        yield {"DATA": folder}
        return
    name = f"rummy_test_{secrets.token_hex(8)}"
    template = make_url(like["DATABASE_URL"]).database if like else "template0"
    _administer(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        url = make_url(POSTGRES_URL).set(database=name)
        yield {"DATA": folder, "DATABASE_URL": url.render_as_string(hide_password=False)}
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def migrated_storage(folder):
    with new_storage(folder) as settings:
        disconnect(create_app(settings))
        yield settings
