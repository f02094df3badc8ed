"""Who may do what. Every view says which role it needs, and this is the one place that checks.

A phone's cookie holds the token of each link that it has opened, so replacing a link shuts out
the phones that joined by it.

A phone may be in several groups, with a tab open in each. So every address that the app writes
names its group, by a game or else by `?group=`. That only chooses among the phone's own links.
"""

import hashlib
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import Flask, abort, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFProtect

from companion.scorebook import games, groups
from companion.scorebook.pads.following import mark_of, require_same_game
from companion.store.database import db
from companion.store.models import Game, Group, Link, Player, Role

View = TypeVar("View", bound=Callable[..., Any])

_SAME_IN_EVERY_GROUP = ("static", "health.", "offline.", "home.join", "start.")
_SHUT_OUT = "This phone is no longer in the group that this page belongs to: its link was replaced."

NEEDED: dict[Callable[..., Any], Role | None] = {}
_csrf = CSRFProtect()


def needs(role: Role | None) -> Callable[[View], View]:
    def mark(view: View) -> View:
        NEEDED[view] = role
        return view

    return mark


def public(view: View) -> View:
    """For anyone, with or without a link."""
    return needs(None)(view)


def install(app: Flask) -> None:
    _csrf.init_app(app)
    app.before_request(_check)
    app.url_defaults(_add_group)


def _check() -> ResponseReturnValue | None:
    if request.endpoint is None:
        return None  # No such address: Flask is about to say so.
    if not request.endpoint.startswith(_SAME_IN_EVERY_GROUP) and _is_shut_out():
        abort(401, _SHUT_OUT)
    role = NEEDED[current_app.view_functions[request.endpoint]]
    if role is not None:
        require(role)
    # Only a cookie can be borrowed by another site, and the API's open routes use none.
    if _bearer_token() is None and not (role is None and is_api()):
        _csrf.protect()
    if request.endpoint != "static" and not is_api():
        _renew_cookie()
    # The start address nearly always leads on to a game, and opening the app must be quick.
    return None if request.endpoint == "home.index" else to_address_with_group()


def _is_shut_out() -> bool:
    """Even a page that needs no link says so, rather than go on without the group's rules."""
    by_cookie = _bearer_token() is None
    return by_cookie and current_link() is None and _group_named() in _known_groups()


def _add_group(endpoint: str, values: dict[str, Any]) -> None:
    names_a_game = "game_id" in values or values.get("table")
    if not names_a_game and not endpoint.startswith(_SAME_IN_EVERY_GROUP):
        values.setdefault("group", g.get("group_id"))


def group_query() -> dict[str, int]:
    """For a GET form's hidden inputs: a browser drops the query of its action."""
    return {"group": g.group_id} if g.get("group_id") else {}


def this_address() -> str:
    """The address that was asked for, with its group."""
    values = dict(request.view_args or {})
    if "group" in request.args or _game_named():
        values["group"] = None
    address = url_for(str(request.endpoint), **values)
    query = urlencode(list(request.args.items(multi=True)))
    return f"{address}{'&' if '?' in address else '?'}{query}" if query else address


def to_address_with_group() -> ResponseReturnValue | None:
    """A tab that was opened by a bare address must come back to the same group on a reload."""
    is_a_tab = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    is_bare = "group" not in request.args and not _game_named()
    if is_a_tab and is_bare and "group=" in (address := this_address()):
        return redirect(address, 303)
    return None


def is_api() -> bool:
    return request.path.startswith("/api/")


def _bearer_token() -> str | None:
    """Other schemes are ignored: a proxy in front may ask for a password of its own."""
    given = request.authorization
    return (given.token or "") if given and given.type == "bearer" else None


def _renew_cookie() -> None:
    if session.get("links") and session.get("seen") != date.today().isoformat():
        session["seen"] = date.today().isoformat()


def require(role: Role) -> Link:
    link = current_link()
    if link is None:
        abort(401, "This needs the group's link, and none was given or it has been replaced.")
    if not link.role.covers(role):
        only = "Only the host can do that" if role is Role.HOST else "This link can only watch"
        abort(403, f"{only}. Ask for the {role} link.")
    return link


def current_link() -> Link | None:
    """The link that this request acts under: its bearer token's, or else its cookie's."""
    if "link" not in g:
        token = _bearer_token()
        g.link = _link_from_cookie() if token is None else groups.find_link(token)
    link: Link | None = g.link
    return link


def phone_links() -> Sequence[Link]:
    """This phone's links that still work, one for each of its groups."""
    tokens = [token for token in session.get("links", {}).values() if token]
    if len(tokens) == 1:
        return [link] if (link := groups.find_link(tokens[0])) else []
    return groups.find_links(tokens) if tokens else []


def _known_groups() -> list[int]:
    """This phone's groups, with those that have shut it out."""
    return [int(key) for key in session.get("links", {}) if key.isdigit()]


def _game_named() -> int | None:
    return (request.view_args or {}).get("game_id") or request.args.get("table", type=int)


def _group_named() -> int | None:
    """By its game, an address can name only a group that this phone has been in."""
    game_id, known = _game_named(), _known_groups()
    if not game_id:
        return request.args.get("group", type=int)
    owner = games.group_id_of(game_id) if len(known) > 1 else None
    return owner if owner in known else None


def _link_from_cookie() -> Link | None:
    """The link to the group that the address names, and no other. If none, the one last used."""
    g.group_id = named = _group_named()  # At once: the links on an error's page need it too.
    links = {link.group_id: link for link in phone_links()}
    g.in_several_groups = len(links) > 1
    last_used = links.get(session.get("group", 0)) or next(iter(links.values()), None)
    link = links.get(named) if named else last_used
    if link is None:
        g.group_id = named if links else None  # With no other group to stray into, it may go on.
    elif is_api():
        g.group_id = link.group_id
    else:
        _use(link)
    return link


def _use(link: Link) -> None:
    g.link, g.group_id = link, link.group_id
    if session.get("group") != link.group_id:
        session["group"] = link.group_id


def admit(link: Link) -> None:
    """Let this phone into the link's group. A role that it already has is never lowered."""
    held = {other.group_id: other for other in phone_links()}
    had = held.pop(link.group_id, link)
    kept = had if had.role.covers(link.role) else link
    tokens = {str(each.group_id): each.token for each in (*held.values(), kept)}
    # A group that has shut the phone out stays known, so that its open tabs can be told.
    lost = [(str(known), "") for known in _known_groups() if str(known) not in tokens]
    session.permanent = True
    session["links"] = dict([*lost, *tokens.items()][-current_app.config["MOST_GROUPS"] :])
    _use(kept)


def in_several_groups() -> bool:
    return bool(g.get("in_several_groups"))


def wants_new_group() -> bool:
    """Whether Deal would create a group. Never from an address that names one."""
    asked = request.args.get("group")
    return asked == "new" or (not asked and current_link() is None)


def hold_spare_token() -> None:
    """The host link's next token, which keeps this phone in if it misses the answer to Replace."""
    link = require(Role.HOST)
    admit(link)  # The last spare may be the link by now.
    session["links"] |= {f"spare-{link.group_id}": groups.new_token()}


def spare_token() -> str | None:
    token: str | None = session.get("links", {}).get(f"spare-{current_group().id}")
    return token


def can(role: str) -> bool:
    link = current_link()
    return link is not None and link.role.covers(Role(role))


def current_group() -> Group:
    return require(Role.WATCH).group


def current_game(game_id: int) -> Game:
    """A game, loaded through the group: another group's is not found."""
    game = games.load_game(current_group(), game_id)
    # Looking for a form would use up a JSON body that is labelled as one, as `curl -d` does.
    sent = request.args if is_api() else request.values
    require_same_game(game, sent.get("mark", ""))
    g.mark = mark_of(game)  # Every form on the page sends it back.
    return game


def phone_player_id() -> int | None:
    """The player who this phone says it is. It is a convenience, and grants nothing."""
    link = current_link()
    player_id: int | None = session.get("me", {}).get(str(link.group_id)) if link else None
    return player_id


def claim_player(player: Player | None) -> None:
    session["me"] = session.get("me", {}) | {str(current_group().id): player and player.id}


def phone_id() -> str:
    """Tells this phone's hands from another's. Its form token is already its own."""
    return hashlib.sha256(session.get("csrf_token", "").encode()).hexdigest()[:16]


def signature() -> str:
    """Who a change is put down to."""
    player_id = phone_player_id()
    player = db.session.get(Player, player_id) if player_id else None
    if player and player.group_id == current_group().id:  # SQLite reuses a deleted player's id.
        return player.kept.name
    return "the host" if can(Role.HOST) and not current_app.config["POCKET"] else "a player"
