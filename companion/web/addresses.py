"""Links as other phones must see them."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import current_app, request, url_for
from markupsafe import Markup

from companion.store.models import Link


class Site(NamedTuple):
    address: str
    network: str = ""  # What the computer calls the adapter that has it.


def is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def join_address(link: Link) -> str:
    """On the server's own screen the address is localhost, which no other phone can open."""
    config = current_app.config
    on_server = is_loopback(request.host_url)
    base = config.get("PUBLIC_URL") or (on_server and config.get("NETWORK_URL")) or request.host_url
    return base.rstrip("/") + url_for("home.join", token=link.token)


def qr_code(address: str) -> Markup:
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))
