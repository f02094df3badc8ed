import pytest
from sqlalchemy import select

from companion.rules import PRESETS, Refusal
from companion.rules.running.state import Status
from companion.scorebook import groups
from companion.scorebook.demo import add_demo
from companion.store.database import db
from companion.store.models import Game


def test_the_sample_is_named_as_one_and_has_finished_games_of_every_kind(app):
    with app.app_context():
        group = add_demo(len(PRESETS))
        played = db.session.scalars(select(Game)).all()
        assert group.is_demo
        assert group.name.startswith("Sample")
        assert groups.first_real_group() is None
        assert {game.kind for game in played} == {*PRESETS, *group.named_games}
        assert [game.kind for game in played if game.stake] == list(group.named_games) != []
        assert {game.status for game in played} == {Status.FINISHED}
        assert len({game.night for game in played}) == len(PRESETS)


def test_a_sample_of_no_nights_is_refused(app):
    with app.app_context(), pytest.raises(Refusal, match="1 to 5,000 nights"):
        add_demo(0)
