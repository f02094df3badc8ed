"""Styles, scripts and icons, under an address that changes whenever any of them does."""

import hashlib
from pathlib import Path

from flask import Flask, Response, abort

from companion.web.access import public

A_YEAR = 365 * 24 * 60 * 60
# Stated here, because Windows may call a script plain text.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def install(app: Flask) -> None:
    folder = Path(app.root_path, "static")
    paths = sorted(path for path in folder.rglob("*") if path.suffix in TYPES)
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    # The styles are kept a file to a job, and sent as one stylesheet in the order of their names.
    styles = [name for name in files if name.startswith("css/")]
    files["app.css"] = b"\n".join(files.pop(name) for name in styles)
    prefix = f"/static/{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"

    @public
    def asset(filename: str) -> Response:
        if filename not in files:
            abort(404)
        response = Response(files[filename], mimetype=TYPES[Path(filename).suffix])
        response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response

    app.add_url_rule(f"{prefix}/<path:filename>", "static", asset)
    app.jinja_env.globals["assets"] = prefix
    app.extensions["assets"] = [f"{prefix}/{name}" for name in files]
