"""Running behind an HTTPS proxy, which an https PUBLIC_URL turns on."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response

HALF_A_YEAR = 182 * 24 * 60 * 60


def is_behind_proxy(settings: Mapping[str, Any]) -> bool:
    return str(settings.get("PUBLIC_URL")).startswith("https://")


def install(app: Flask) -> None:
    if not is_behind_proxy(app.config):
        return
    host, inner = urlsplit(app.config["PUBLIC_URL"]).netloc, app.wsgi_app

    def as_public(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # The setting says where the app is, so no header has to be believed about that.
        environ.update({"wsgi.url_scheme": "https", "HTTP_HOST": host})
        return inner(environ, start_response)

    app.wsgi_app = as_public  # type: ignore[method-assign]  # Flask's way to add middleware.
    app.config["SESSION_COOKIE_SECURE"] = True
    app.after_request(_insist_on_https)


def _insist_on_https(response: Response) -> Response:
    response.headers["Strict-Transport-Security"] = f"max-age={HALF_A_YEAR}"
    return response
