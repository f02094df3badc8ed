"""Files that wait in the database between their preview and their import."""

import secrets
import zlib
from datetime import timedelta

from sqlalchemy import delete, select

from companion.scorebook.errors import NotFound
from companion.store.database import db, writing
from companion.store.import_models import Upload
from companion.store.models import Group, now

KEPT_FOR = timedelta(days=1)
MOST_WAITING = 3  # For one group.
LONGEST_FILE_NAME = 80


def file_name(given: str | None) -> str:
    """As the list of imports shows it."""
    last = (given or "").replace("\\", "/").rpartition("/")[2]
    return "".join(filter(str.isprintable, last)).strip()[-LONGEST_FILE_NAME:] or "Pasted scores"


def keep(group: Group, name: str, content: bytes) -> str:
    """The key to fetch it by."""
    key, packed = secrets.token_hex(12), zlib.compress(content, 1)
    theirs = select(Upload.key).filter_by(group_id=group.id).order_by(Upload.at.desc())
    crowded_out = Upload.key.in_(theirs.offset(MOST_WAITING - 1))
    with writing():
        db.session.execute(delete(Upload).where(crowded_out | (Upload.at < now() - KEPT_FOR)))
        db.session.add(Upload(key=key, group_id=group.id, name=name, packed=packed))
    return key


def fetch(group: Group, key: str) -> tuple[str, bytes]:
    """Its name and its content."""
    upload = db.session.get(Upload, key) if key.isalnum() else None
    if upload is None or upload.group_id != group.id:
        raise NotFound("That file is no longer waiting to be imported. Choose it again.")
    return upload.name, zlib.decompress(upload.packed)
