import pytest

from tests.store.on_disk import OnDisk


@pytest.fixture
def disk(tmp_path):
    """A SQLite data folder, whichever database the other tests use, with one hand in it."""
    return OnDisk(tmp_path / "on-disk")
