"""Puts the app together."""

from collections.abc import Mapping

from flask import Flask

from companion.store.database import connect
from companion.store.migrate import migrate
from companion.web import access, api, assets, errors, headers, pages, templating
from companion.web.config import ROOT, configure


def build_app(overrides: Mapping[str, object]) -> Flask:
    app = Flask("companion", root_path=str(ROOT), static_folder=None)
    configure(app, overrides)
    connect(app)
    with app.app_context():
        migrate()
    for part in (templating, assets, headers, access, errors):
        part.install(app)
    for blueprint in (*pages.BLUEPRINTS, *api.BLUEPRINTS):
        app.register_blueprint(blueprint)
    return app
