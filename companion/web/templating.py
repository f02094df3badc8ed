"""What every template can call."""

import secrets
from collections.abc import Callable, Mapping, MutableMapping
from datetime import datetime
from types import CodeType
from typing import Any

from flask import Flask, request, url_for
from jinja2 import Environment, Template

from companion.rules.words import counted, day, listed, signed
from companion.scorebook.groups import local_time
from companion.scorebook.habits import under_headings
from companion.store.models import Group
from companion.web import access
from companion.web.right_to_left import mark_names_in_page


class _Template(Template):
    @classmethod
    def from_code(
        cls,
        environment: Environment,
        code: CodeType,
        globals: MutableMapping[str, Any],
        uptodate: Callable[[], bool] | None = None,
    ) -> Template:
        """Jinja walks the globals at every include and import, and its own ChainMap is slow."""
        return super().from_code(environment, code, dict(globals), uptodate)

    def render(self, *args: Any, **kwargs: Any) -> str:
        return mark_names_in_page(super().render(*args, **kwargs))


# The pages that show or change a whole group. Others name it only on a phone that has several.
_NAME_THE_GROUP = (
    *("group", "new_game", "named_games", "house_rulings"),
    *("history", "standings", "seasons", "players", "imports", "exports"),
)


def install(app: Flask) -> None:
    env = app.jinja_env
    env.template_class = _Template
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Players stay in seat order.
    env.trim_blocks = env.lstrip_blocks = True
    env.filters.update(counted=counted, listed=listed, signed=signed, day=day, moment=moment)
    env.filters.update(under_headings=under_headings)
    env.globals.update(
        tabs=tabs,
        this_address=access.this_address,
        group_to_name=group_to_name,
        other_groups=other_groups,
        can=access.can,
        me=access.phone_player_id,
        new_key=new_key,
    )


def tabs(table_query: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """The main navigation: each tab's name, label and address. It stays with the table in view."""
    game_id = table_query.get("table")
    play = url_for("sheet.show", game_id=game_id) if game_id else url_for("home.index")
    return [
        ("play", "Play", play),
        ("referee", "Referee", url_for("referee.index", **table_query)),
        ("rules", "Rules", url_for("rulebook.index", **table_query)),
        ("history", "History", url_for("history.index")),
    ]


def group_to_name() -> Group | None:
    matters = request.blueprint in _NAME_THE_GROUP or access.in_several_groups()
    link = access.current_link() if matters else None
    return link.group if link else None


def other_groups() -> list[Group]:
    return [link.group for link in access.phone_links() if link is not access.current_link()]


def new_key() -> str:
    """A form's mark, by which the server knows a second copy of it."""
    return secrets.token_urlsafe(16)


def moment(utc: datetime) -> str:
    local = local_time(access.current_group(), utc)
    return f"{day(local)}, {local:%H:%M}"
