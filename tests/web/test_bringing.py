"""A new group that begins with a file."""

import io
import json
from datetime import timedelta

import pytest
from sqlalchemy import update

from companion.scorebook import groups
from companion.store.database import db, writing
from companion.store.import_models import Upload
from companion.store.models import Group, Role, now
from companion.web.pages import bringing
from tests.clients import Api, Phone, words
from tests.scorebook.transfer.archive.test_archive import KEPT, with_newer_settings
from tests.scorebook.transfer.helpers import export
from tests.web.every_route import stored

SHEET = b"Date,Ann,Bo\n2025-03-14,80,15\n"


def bring(phone, content, **form):
    return phone.post("/bring", {"file": (io.BytesIO(content), "scores"), **form})


def hosts(app):
    with app.app_context():
        tokens = [groups.link_for(group, Role.HOST).token for group in groups.all_groups()]
    return [Api(app, {"host": token}) for token in tokens]


def test_an_export_comes_back_whole_and_a_double_tap_makes_one_group(app):
    assert "Bring your scores" in words(Phone(app).get("/"))
    for phone in (Phone(app), Phone(app)):
        assert "Imported" in words(bring(phone, KEPT.read_bytes(), key="k" * 20))
        assert phone.get("/import").status_code == 200
    (host,) = hosts(app)
    assert export(host) == with_newer_settings(json.loads(KEPT.read_bytes()))
    assert len(stored(app)["groups"]) == 1


def test_a_spreadsheet_goes_on_to_its_preview_and_a_second_file_to_the_same_group(app):
    phone = Phone(app)
    for _ in range(2):
        assert bring(phone, SHEET, time_zone="Europe/Oslo").request.path.startswith("/import/")
    (host,) = hosts(app)
    assert export(host)["group"]["time_zone"] == "Europe/Oslo"


@pytest.mark.parametrize(
    "content",
    [b"", b"\x89PNG\0\0", b'{"a": 1}', KEPT.read_bytes().replace(b'"total":', b'"total":1', 1)],
    ids=["empty", "picture", "other", "damaged"],
)
def test_a_refused_file_makes_nothing(app, content):
    assert bring(Phone(app), content).status_code == 422
    assert not any(stored(app).values())


def test_it_is_closed_and_counted_with_the_creation_of_groups(make_app):
    limited = make_app(NEW_GROUP_LIMIT="1/day")
    assert [bring(Phone(limited), b"{}").status_code for _ in range(2)] == [422, 429]
    closed = make_app(NEW_GROUPS=False).test_client()
    assert {closed.open("/bring", method=each).status_code for each in ("GET", "POST")} == {403}


def test_only_two_files_are_read_at_once(app):
    with bringing._turns, bringing._turns:
        assert bring(Phone(app), SHEET).status_code == 429
    assert bring(Phone(app), SHEET).status_code == 200


def test_a_group_whose_file_was_never_imported_goes_after_a_day(app, api):
    bring(Phone(app), SHEET, key="left" * 5)
    bring(Phone(app), KEPT.read_bytes(), key="used" * 5)
    Phone(app).post("/new", {"game": "tally", "name-0": "A", "name-1": "B", "key": "deal" * 5})
    with app.app_context(), writing():
        db.session.execute(update(Group).values(created_at=now() - timedelta(days=2)))
        db.session.execute(update(Upload).values(at=now() - timedelta(days=2)))
    bring(Phone(app), SHEET, key="next" * 5)
    keys = [group.key for group in stored(app)["groups"]]
    assert keys == [None, "used" * 5, "deal" * 5, "next" * 5]
