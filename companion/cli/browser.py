"""Opening the start page in this computer's browser."""

import html
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.store import files

_LEADS_ON = """<!doctype html>
<meta charset="utf-8">
<meta name="referrer" content="no-referrer">
<meta http-equiv="refresh" content="0; url={address}">
<title>Rummy Companion</title>
<a href="{address}">Open Rummy Companion</a>
"""


def has_a_screen() -> bool:
    """Without one, as over SSH, Python would pick a text browser and it would take the terminal."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or sys.platform in ("win32", "darwin")


@contextmanager
def showing(address: str, folder: Path) -> Iterator[None]:
    """Every user can see a browser's arguments, so it is given a private file that leads on."""
    page = folder / "open-start-page.html"
    with files.whole(page) as draft:
        draft.write_text(_LEADS_ON.format(address=html.escape(address)), "utf-8")
    # Some browsers' commands return only when the browser closes.
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
    try:
        yield
    finally:
        page.unlink(missing_ok=True)
