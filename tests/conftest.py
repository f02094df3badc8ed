import os

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from companion import create_app
from companion.store.database import disconnect
from tests.clients import Api, Phone
from tests.databases import migrated_storage, new_storage

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure():
    # These would point the tests at somebody's real scores.
    for name in [name for name in os.environ if name.startswith("COMPANION_")]:
        del os.environ[name]


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    with migrated_storage(tmp_path_factory.mktemp("migrated")) as migrated:
        yield migrated


@pytest.fixture(scope="session")
def _compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def storage(tmp_path, _migrated):
    """The settings for a clean database of this test's own."""
    with new_storage(tmp_path / "data", like=_migrated) as storage:
        yield storage


@pytest.fixture
def make_app(storage, _compiled_templates):
    """Makes apps on this test's database, with any other settings."""
    made = []

    def make(**settings):
        made.append(create_app({"TESTING": True, **storage, **settings}))
        made[-1].jinja_env.bytecode_cache = _compiled_templates
        return made[-1]

    yield make
    for app in made:
        disconnect(app)


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def api(app):
    """The JSON API, as the host of a new group."""
    return Api.for_new_group(app)


@pytest.fixture
def phone(app, api):
    """A browser without JavaScript that has opened that group's host link."""
    return Phone(app, api.tokens["host"])
