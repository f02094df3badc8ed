"""The page that the command opens on its own computer, with every group's links.

Anything on this machine, a proxy included, can call from a loopback address. So the page asks for a
secret that the command makes at each start, and that only its terminal and its user's files show.
"""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from companion.scorebook import groups
from companion.web.access import public
from companion.web.addresses import Site, is_loopback, qr_code
from companion.web.proxy import is_behind_proxy
from companion.web.pulses import UNCHANGED, is_shown, pulse_for

bp = Blueprint("start", __name__, url_prefix="/start")

GROUPS_A_PAGE = 6
_REFUSED = (
    "This page opens only by the address that Rummy Companion printed when it last started. "
    "Open that one, or start it again."
)


@dataclass(frozen=True)
class StartPage:
    secret: str
    sites: Callable[[], Sequence[Site]]  # Asked at each visit, since a hotspot may come later.
    first_group_id: int | None = None


def offer(app: Flask, page: StartPage) -> bool:
    """Whether it is served. Until this is called, and behind a proxy, it does not exist."""
    if is_behind_proxy(app.config):
        return False
    app.extensions["start_page"] = page
    app.register_blueprint(bp)
    return True


def _offered() -> StartPage:
    page: StartPage = current_app.extensions["start_page"]
    return page


def _proof(secret: str) -> str:
    """A cookie can be read, and goes to every port of this machine, so it holds only this."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _require(proof: str) -> None:
    if not hmac.compare_digest(proof, _proof(_offered().secret)):
        abort(403, _REFUSED)


@bp.after_request
def _never_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@bp.get("/<secret>")
@public
def enter(secret: str) -> ResponseReturnValue:
    """Redirects at once, so that the secret leaves the address bar and is nobody's referrer."""
    proof = _proof(secret)
    _require(proof)
    session["start"] = proof
    return redirect(url_for("start.show"), 303)


@bp.get("")
@public
def show() -> ResponseReturnValue:
    _require(session.get("start", ""))
    sites, first_id = _offered().sites(), _offered().first_group_id
    every = sorted(groups.all_groups(), key=lambda group: (group.id != first_id, group.is_demo))
    skipped = max(0, request.args.get("skip", 0, type=int))
    shown = every[skipped : skipped + GROUPS_A_PAGE]
    links = [(group.name, [link.token for link in group.links]) for group in shown]
    pulse = pulse_for((sites, links, len(every)))
    if is_shown(pulse):
        return UNCHANGED
    return render_template(
        "start/show.html",
        sites=sites,
        groups=shown,
        is_new=all(group.is_demo for group in every),
        is_alone=is_loopback(sites[0].address),
        more=skipped + GROUPS_A_PAGE if every[skipped + GROUPS_A_PAGE :] else None,
        qr_code=qr_code,
        pulse=pulse,
    )
