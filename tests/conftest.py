import pytest
from hypothesis import settings

from companion import create_app
from companion.store.database import db
from tests.clients import Api, Phone

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def app(tmp_path):
    app = create_app({"TESTING": True, "DATA": tmp_path / "data"})
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def api(app):
    """The JSON API, as the host of a new group."""
    return Api.for_new_group(app)


@pytest.fixture
def phone(app, api):
    """A browser without JavaScript that has opened that group's host link."""
    return Phone(app, api.tokens["host"])
