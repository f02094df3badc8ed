"""The app as a server runs it."""

from collections.abc import Mapping

from flask import Flask

from companion.store.database import connect, disconnect
from companion.store.faults import explained
from companion.store.migrate import migrate
from companion.web import compression, guards, logs, proxy
from companion.web.api import photo
from companion.web.app import assemble, blank_app
from companion.web.config import location_in


def build_app(overrides: Mapping[str, object]) -> Flask:
    app = blank_app(overrides)
    with explained():
        _open_store(app)
    # The guards come before the access check, so that they count the requests that it refuses.
    assemble(app, logs.install, proxy.install, compression.install, guards.install)
    photo.install(app)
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
