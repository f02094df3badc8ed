"""Styles, scripts and icons, under an address that changes whenever any of them does."""

import hashlib
import re
from pathlib import Path

from flask import Flask, Response, abort

from companion.web.access import public
from companion.web.bundling import bundle

A_YEAR = 365 * 24 * 60 * 60
# Stated here, because Windows may call a script plain text.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
# The pad's pages import many modules, so each is sent with all of its own.
BUNDLED = ("sheet.js", "hand.js")
# Comments that begin a line are not sent, nor is indentation.
UNSENT = {
    ".css": re.compile(
        rb"^ */\*.*?\*/|^ +"
        rb"|(?<=[{;}])\s+(?![\s/])"  # Between rules, but for the line that a comment begins.
        rb"| (?={)|(?<=\w:) ",
        re.MULTILINE | re.DOTALL,
    ),
    ".js": re.compile(rb"^ *//.*|^ +", re.MULTILINE),
}


def _trimmed(path: Path) -> bytes:
    content = path.read_bytes()
    return UNSENT[path.suffix].sub(b"", content) if path.suffix in UNSENT else content


def install(app: Flask) -> None:
    folder = Path(app.root_path, "static")
    paths = sorted(path for path in folder.rglob("*") if path.suffix in TYPES)
    if app.config["POCKET"]:  # It reads no photos.
        paths = [path for path in paths if path.parent.name != "camera"]
    files = {path.relative_to(folder).as_posix(): _trimmed(path) for path in paths}
    modules = {name.removeprefix("js/"): content for name, content in files.items()}
    files |= {f"js/{name}": bundle(name, modules) for name in BUNDLED}
    # Styles are kept a file to a job. Each folder is sent as one stylesheet, in the order of their
    # names: css/ as app.css, which is all that the score sheet loads, and css/pages/ as pages.css.
    for name in [name for name in files if name.startswith("css/")]:
        folder_name = Path(name).parent.name
        stylesheet = "app.css" if folder_name == "css" else f"{folder_name}.css"
        files[stylesheet] = files.get(stylesheet, b"") + files.pop(name)
    prefix = f"/static/{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"

    @public
    def asset(filename: str) -> Response:
        if filename not in files:
            abort(404)
        response = Response(files[filename], mimetype=TYPES[Path(filename).suffix])
        response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response

    app.add_url_rule(f"{prefix}/<path:filename>", "static", asset)
    app.jinja_env.globals["assets"] = app.config["APPLICATION_ROOT"].rstrip("/") + prefix
    app.extensions["assets"] = [f"{prefix}/{name}" for name in files]
