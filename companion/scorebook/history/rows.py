"""Writing many rows of the kept tables at once."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from sqlalchemy import bindparam, delete, insert, inspect

from companion.store.database import Base, db

ROWS_AT_ONCE = 2000

Values = Mapping[str, object]


def insert_rows(table: type[Base], rows: Iterable[Values]) -> None:
    waiting = iter(rows)
    while batch := list(islice(waiting, ROWS_AT_ONCE)):
        db.session.connection().execute(insert(table), batch)


def delete_rows(table: type[Base], keys: Sequence[Values]) -> None:
    if keys:
        matches = (column == bindparam(column.name) for column in inspect(table).primary_key)
        db.session.connection().execute(delete(table).where(*matches), keys)
