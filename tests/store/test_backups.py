import os
import shutil
import time
from datetime import date, timedelta

import pytest

from companion.store import backups
from companion.store.faults import Fault, StorageError
from companion.store.location import Location
from tests.servers import serving

FIRST, SECOND = {"Ann": 1, "Bo": 2}, {"Ann": 11, "Bo": 22}
HAND = {"points": {"Ann": 10, "Bo": 20}}


@pytest.fixture
def backup(disk, tmp_path):
    backups.back_up(disk.location, tmp_path / "friday.sqlite")
    return tmp_path / "friday.sqlite"


def test_a_restore_brings_back_the_backup_and_can_itself_be_undone(disk, backup):
    disk.play()
    replaced = backups.restore(disk.location, backup)
    assert disk.totals == FIRST
    backups.restore(disk.location, replaced)
    assert disk.totals == SECOND


def test_a_backup_of_a_running_server_has_its_latest_hand_in_one_private_file(disk, tmp_path):
    (tmp_path / "stick").mkdir()
    with disk.opened() as game:
        game.play(**HAND)
        backups.back_up(disk.location, tmp_path / "stick/copy")
    [copy] = (tmp_path / "stick").iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    assert disk.sql("SELECT count(*) FROM hands", copy) == [(2,)]


def test_a_backup_restores_on_a_new_machine(disk, backup):
    shutil.rmtree(disk.location.folder)
    assert backups.restore(disk.location, backup) is None
    assert disk.totals == FIRST


def test_a_restore_is_refused_while_a_server_runs_and_leaves_no_hand_of_a_killed_one(disk, backup):
    with serving(disk.settings) as server:
        server.call("POST", f"/api/games/{disk.game_id}/hands", HAND, disk.tokens["player"])
        with pytest.raises(StorageError, match="The server is running"):
            backups.restore(disk.location, backup)
    replaced = backups.restore(disk.location, backup)
    assert disk.totals == FIRST
    assert disk.sql("SELECT count(*) FROM hands", replaced) == [(2,)]


def test_a_restore_keeps_a_damaged_database_byte_for_byte(disk, backup):
    disk.file.write_bytes(b"ruined")
    assert backups.restore(disk.location, backup).read_bytes() == b"ruined"
    assert disk.totals == FIRST


@pytest.mark.parametrize(
    ("harm", "sentence"),
    [
        (lambda disk, file: file.write_text("Ann,Bo\n1,2\n" * 50), "not a backup"),
        (lambda disk, file: file.write_bytes(b""), "not a backup"),
        (lambda disk, file: disk.scribble_on("hands", file), "damaged"),
        (lambda disk, file: disk.sql("DROP TABLE alembic_version", file), "not a backup"),
        (lambda disk, file: disk.sql("UPDATE alembic_version SET version_num = 99", file), "newer"),
        (lambda disk, file: file.unlink(), "There is no file"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(disk, backup, harm, sentence):
    disk.play()
    harm(disk, backup)
    before = sorted(disk.location.folder.rglob("*"))
    with pytest.raises(StorageError, match=sentence):
        backups.restore(disk.location, backup)
    assert sorted(disk.location.folder.rglob("*")) == before
    assert disk.totals == SECOND


def test_a_backup_never_overwrites_a_file(disk, backup):
    for target in (backup, disk.file):
        with pytest.raises(StorageError, match="already exists"):
            backups.back_up(disk.location, target)


def test_a_damaged_database_never_becomes_a_backup(disk):
    disk.scribble_on("hands")
    with pytest.raises(StorageError) as refused:
        backups.back_up_if_changed(disk.location)
    assert refused.value.fault is Fault.DAMAGED
    assert list(disk.location.backups.iterdir()) == []


def test_backups_are_made_only_when_something_was_written(disk):
    os.utime(disk.file, (0, time.time() - 60))
    assert backups.back_up_if_changed(disk.location)
    with disk.opened() as game:
        assert game.totals == FIRST
        assert backups.back_up_if_changed(disk.location) is None
        game.play(**HAND)
        latest = backups.back_up_if_changed(disk.location)
    assert disk.sql("SELECT count(*) FROM hands", latest) == [(2,)]


def test_a_running_server_keeps_backing_up(disk):
    def hands_backed_up():
        latest = backups.automatic(disk.location)[-1:]
        return [disk.sql("SELECT count(*) FROM hands", path)[0][0] for path in latest]

    def comes_to(count):
        return any(hands_backed_up() == [count] or time.sleep(0.05) for _ in range(400))

    with disk.opened() as game, backups.backing_up(disk.location, seconds=0.05):
        assert comes_to(1)
        game.play(**HAND)
        assert comes_to(2)


def test_pruning_keeps_the_latest_few_and_the_last_of_each_day_of_use(tmp_path):
    location = Location.of(tmp_path)
    location.backups.mkdir()
    fridays = [date(2024, 1, 5) + timedelta(weeks=week) for week in range(20)]
    hours = ("190000", "200000", "210000", "220000")
    daily = [f"{day}-{hour}-daily.sqlite" for day in fridays for hour in hours]
    upgrades = [f"{day}-180000-before-upgrade.sqlite" for day in fridays]
    for name in (*daily, *upgrades, "mine.sqlite"):
        (location.backups / name).touch()
    backups.prune(location)
    last_of_each = [f"{day}-220000-daily.sqlite" for day in fridays[-14:]]
    kept = {*last_of_each, *daily[-3:], *upgrades[-5:], "mine.sqlite"}
    assert {path.name for path in location.backups.iterdir()} == kept
