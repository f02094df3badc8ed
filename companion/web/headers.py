"""What every response carries: compression, and the browser's own defences."""

import gzip
from functools import lru_cache

import brotli
from flask import Flask, Response, request
from flask_compress import Compress

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
ENCODINGS = ["br", "gzip"]


def install(app: Flask) -> None:
    app.config.setdefault("COMPRESS_ALGORITHM", ENCODINGS)
    app.config.setdefault("COMPRESS_LEVEL", 3)  # Quicker than 6, for a few hundred bytes.
    Compress(app)
    # The last one added runs first, and Flask-Compress leaves alone what is already compressed.
    app.after_request(_compress_static)
    app.after_request(_protect)


def _protect(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    # A page's scripts and styles run under the page's policies, and headers are not compressed.
    if request.endpoint != "static" or response.mimetype not in ("text/javascript", "text/css"):
        headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        headers["Referrer-Policy"] = "same-origin"  # With no-referrer, posts have a null Origin.
    headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _compress_static(response: Response) -> Response:
    """A static file never changes, so it is compressed once, and as hard as can be."""
    if request.endpoint != "static" or response.status_code != 200:
        return response
    encoding = request.accept_encodings.best_match(ENCODINGS)
    if encoding and response.mimetype != "image/png":
        response.set_data(_compressed(response.get_data(), encoding))
        response.content_encoding = encoding
    return response


@lru_cache(maxsize=256)
def _compressed(content: bytes, encoding: str) -> bytes:
    return bytes(brotli.compress(content)) if encoding == "br" else gzip.compress(content, mtime=0)
