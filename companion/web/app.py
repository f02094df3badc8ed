"""Puts the app together."""

from collections.abc import Mapping

from flask import Flask

from companion.store.database import connect, disconnect
from companion.store.faults import explained
from companion.store.migrate import migrate
from companion.web import (
    access,
    api,
    assets,
    errors,
    guards,
    headers,
    logs,
    pages,
    proxy,
    templating,
)
from companion.web.config import ROOT, location_in, read_settings


def build_app(overrides: Mapping[str, object]) -> Flask:
    app = Flask("companion", root_path=str(ROOT), static_folder=None)
    app.config.from_mapping(read_settings(overrides))
    with explained():
        _open_store(app)
    # The guards come before the access check, so that they count the requests that it refuses.
    for part in (logs, proxy, templating, assets, headers, guards, access, errors):
        part.install(app)
    for blueprint in (*pages.BLUEPRINTS, *api.BLUEPRINTS):
        app.register_blueprint(blueprint)
    return app


def _open_store(app: Flask) -> None:
    location = location_in(app.config)
    location.make_folder()
    app.secret_key = app.secret_key or location.secret_key()
    connect(app, location, app.config["BUSY_SECONDS"])
    try:
        with app.app_context():
            migrate(location)
    except BaseException:
        disconnect(app)
        raise
