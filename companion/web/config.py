"""Where the app's files are, and the settings that it runs with."""

import os
import secrets
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

from flask import Flask
from platformdirs import user_data_path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds templates/ and static/ inside the package; a checkout, beside it.
IS_INSTALLED = (_PACKAGE / "templates").is_dir()
ROOT = _PACKAGE if IS_INSTALLED else _PACKAGE.parent

DEFAULTS = {
    "PERMANENT_SESSION_LIFETIME": timedelta(days=400),  # The most that browsers allow.
    "SESSION_COOKIE_NAME": "rummy_companion",
    "SESSION_COOKIE_SAMESITE": "Lax",
    "SESSION_REFRESH_EACH_REQUEST": False,  # A poll in flight must not put an old cookie back.
    "WTF_CSRF_CHECK_DEFAULT": False,  # The access check calls it, except for bearer tokens.
    "WTF_CSRF_TIME_LIMIT": None,  # A pad may lie open all evening.
    "MAX_CONTENT_LENGTH": 64 * 1024,
}


def default_data_folder() -> Path:
    return user_data_path("rummy-companion", appauthor=False) if IS_INSTALLED else ROOT / "instance"


def configure(app: Flask, overrides: Mapping[str, object]) -> None:
    app.config.from_mapping(DEFAULTS)
    app.config.from_prefixed_env("COMPANION")
    app.config.from_mapping(overrides)
    data = Path(app.config.get("DATA") or default_data_folder()).resolve()
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    app.config["DATA"] = data
    app.config["SQLALCHEMY_DATABASE_URI"] = (
        app.config.get("DATABASE_URL") or f"sqlite:///{data / 'companion.sqlite'}"
    )
    app.secret_key = app.secret_key or _secret_key(data / "secret-key")


def _secret_key(path: Path) -> str:
    if not path.exists():
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_hex(32))
    return path.read_text()
