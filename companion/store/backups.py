"""Copies of the SQLite database: making them, thinning them out, and putting one back."""

import logging
import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine

from companion.store import files
from companion.store.faults import Fault, StorageError, explained, fault_behind
from companion.store.location import Location
from companion.store.revisions import stored_revision

CHECK_SECONDS = 15 * 60
LATEST_KEPT, DAYS_KEPT, UPGRADES_KEPT = 3, 14, 5
DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
_A_DAY = 24 * 60 * 60

_log = logging.getLogger(__name__)


def with_its_logs(database: Path) -> list[Path]:
    """The newest writes are in the files beside a database, which belong to it alone."""
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def check_file(database: Path) -> str | None:
    """Refuse a damaged, newer or foreign file, without changing it. Gives its revision."""
    engine = create_engine(URL.create("sqlite", database=str(database)), poolclass=NullPool)
    with explained(), engine.connect() as connection:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise StorageError(Fault.DAMAGED)
        return stored_revision(connection)


def _copy(source: Path, draft: Path) -> None:
    """By SQLite's own means, which see one moment of a database that is being written to."""
    if shutil.disk_usage(draft.parent).free < source.stat().st_size:
        raise StorageError(Fault.FULL)  # A backup must never take the room that a hand needs.
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
        old.execute(
            "SELECT count(*) FROM sqlite_master"
        )  # Gives up if locked; `backup` never does.
        new.execute("PRAGMA journal_mode = OFF")
        old.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")  # One file, which is whole by itself.
        if new.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(Fault.DAMAGED)


def _sqlite_file(location: Location) -> Path:
    if location.file is None:
        raise StorageError("The scores are in PostgreSQL. Use its pg_dump and pg_restore.")
    return location.file


def back_up(location: Location, target: Path) -> None:
    """Copy the database to a new file. The server may be running."""
    database = _sqlite_file(location)
    if not database.is_file():
        raise StorageError(f"There is no database at {database} to back up.")
    if target.exists():
        raise StorageError(f"{target} already exists. Give the backup a new name.")
    if not target.parent.is_dir():
        raise StorageError(f"There is no folder {target.parent} to put the backup in.")
    try:
        with explained(), files.whole(target) as draft:
            _copy(database, draft)
    except StorageError as error:
        if error.fault is Fault.READ_ONLY:
            raise StorageError(f"The backup cannot be written in {target.parent}.") from error
        raise


def automatic(location: Location, kind: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(location.backups.glob(f"????-??-??-*-{kind}.sqlite"))


def back_up_automatically(location: Location, kind: str) -> Path:
    began = time.time()
    target = location.backups / f"{datetime.fromtimestamp(began):%Y-%m-%d-%H%M%S}-{kind}.sqlite"
    with explained():
        location.backups.mkdir(mode=0o700, exist_ok=True)
        with files.whole(target) as draft:
            _copy(_sqlite_file(location), draft)
            os.utime(draft, (began, began))  # What was written meanwhile may not be in it.
        prune(location)
    return target


def prune(location: Location) -> None:
    """Only days of use count, so a long break costs no backups."""
    daily = automatic(location, DAILY)
    last_of_day = {path.name[: len("2027-01-02")]: path for path in daily}
    kept = {*daily[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}
    surplus = [path for path in daily if path not in kept]
    surplus += automatic(location, BEFORE_UPGRADE)[:-UPGRADES_KEPT]
    drafts = location.backups.glob(f".*{files.UNFINISHED}")
    surplus += [path for path in drafts if path.stat().st_mtime < time.time() - _A_DAY]
    for path in surplus:
        path.unlink(missing_ok=True)


def back_up_if_changed(location: Location) -> Path | None:
    database, log, *_ = with_its_logs(_sqlite_file(location))
    written = [path.stat() for path in (database, log) if path.exists()]
    changed = max((each.st_mtime for each in written if each.st_size), default=0)
    latest = automatic(location, DAILY)[-1:]
    if latest and changed < latest[0].stat().st_mtime <= time.time():
        return None
    return back_up_automatically(location, DAILY)


@contextmanager
def backing_up(location: Location, seconds: float = CHECK_SECONDS) -> Iterator[None]:
    """Back up now and at intervals, on a thread and a connection that no request waits for."""
    stopped = threading.Event()

    def watch() -> None:
        while location.file:
            try:
                back_up_if_changed(location)
            except (StorageError, OSError) as error:
                _log.warning("No backup was made. %s", error)
            if stopped.wait(seconds):
                return

    watcher = threading.Thread(target=watch, name="backups", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopped.set()
        watcher.join()


def restore(location: Location, backup: Path) -> Path | None:
    """Put a backup in the database's place. Gives where the replaced one is kept, if any."""
    database = _sqlite_file(location)
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{backup} is the database itself, not a backup of it.")
    with explained():
        location.make_folder()
        with _nobody_using(location), files.whole(database) as draft:
            _copy_if_sound(backup, draft)
            return _move_aside(location, database)


def _nobody_using(location: Location) -> closing[sqlite3.Connection]:
    try:
        return files.alone(location.in_use_lock, seconds=0)
    except sqlite3.Error as error:
        if fault_behind(error) is Fault.BUSY:
            raise StorageError("The server is running. Stop it, then restore.") from None
        raise


def _copy_if_sound(backup: Path, draft: Path) -> None:
    try:
        with explained():
            _copy(backup, draft)
        if check_file(draft) is None:
            raise StorageError(Fault.FOREIGN)
    except StorageError as error:
        if error.fault is Fault.NEWER:
            flaw = "is from a newer version of Rummy Companion"
        elif error.fault in (Fault.DAMAGED, Fault.FOREIGN):
            flaw = "is damaged, or is not a backup of Rummy Companion"
        else:
            raise
        raise StorageError(f"{backup} {flaw}. Nothing was changed.") from error


def _move_aside(location: Location, database: Path) -> Path | None:
    """Unread, since it may be damaged, and with its logs, which would spoil the next one."""
    present = [path for path in with_its_logs(database) if path.exists()]
    if not present:
        return None
    location.backups.mkdir(mode=0o700, exist_ok=True)
    prefix = f"{datetime.now():%Y-%m-%d-%H%M%S}-replaced-"
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=location.backups))
    for path in present:
        shutil.move(path, aside)
    return aside / database.name
