"""What the command prints."""

import io
from collections.abc import Sequence
from typing import TextIO

import click
import segno

from companion.rules.words import listed, quoted
from companion.scorebook.groups import link_for
from companion.store import backups
from companion.store.location import Location
from companion.store.models import Group, Role
from companion.web.addresses import Site, is_loopback

# From the 256-colour cube, which themes leave alone; the sixteen named colours they do not.
WHITE, BLACK = 231, 16
MOST_ADDRESSES = 3  # The start page has them all.


def qr_code(address: str) -> str:
    """In its own colours: in a light theme's it would be a negative, which few cameras read."""
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True)
    lines = drawing.getvalue().splitlines()
    return "\n".join(click.style(line, fg=WHITE, bg=BLACK) for line in lines)


def _join_address(site: str, group: Group, role: Role) -> str:
    return f"{site}/join/{link_for(group, role).token}"


def welcome(
    sites: Sequence[Site],
    location: Location,
    group: Group | None,
    start_page: str | None,
    output: TextIO,
) -> str:
    """Anything but a terminal may be a log, so there the code holds the address and no token."""
    site, *others = (each.address for each in sites[:MOST_ADDRESSES])
    can_draw = len("█▀▄".encode(output.encoding, "ignore").decode(output.encoding)) == 3
    verb = "Scan this" if can_draw else "Open that address"
    if group and output.isatty():
        address = _join_address(site, group, Role.PLAYER)
        invitation = f"To join {group.name}, {'scan this or ' if can_draw else ''}open {address}"
    elif group:
        address, invitation = site, "“rummy-companion links” prints the links that join a group."
    else:
        address, invitation = site, f"{verb} with a phone on the same Wi-Fi to start a game."
    lines = [f"Rummy Companion is at {site}"]
    if others:
        lines.append(f"If a phone cannot open that, try {' or '.join(others)}")
    if is_loopback(site):
        lines.append("Only this machine can open that address.")
    if can_draw:
        lines += ["", qr_code(address), ""]
    lines.append(invitation)
    if start_page:
        lines.append(f"Every group's links, for this computer's owner: {start_page}")
    return "\n".join([*lines, f"Data folder: {location.folder}", "Press Ctrl+C to stop."])


def links_of(group: Group, site: str) -> str:
    lines = [f"  {role:<7} {_join_address(site, group, role)}" for role in reversed(Role)]
    return "\n".join([f"{group.name} (group {group.id})", *lines])


def links_after_restore(with_old_links: Sequence[str], *, has_key: bool) -> str:
    lines = ["Every group keeps its current links."]
    if with_old_links:
        lines = [
            f"The current links of {listed([quoted(name) for name in with_old_links])} could not "
            "be read, so the backup's are in force.",
            "A link that was replaced since then works again: replace it once more.",
        ]
    scan = "every phone must scan a link again. “rummy-companion links” prints them."
    if not has_key:
        lines.append(f"The secret key is gone, so {scan}")
    elif with_old_links:  # A start on an emptied folder makes a new key.
        lines.append(f"If the secret key was lost too, {scan}")
    return "\n".join(lines)


def whereabouts(location: Location) -> str:
    """What someone who must repair the storage needs to know. It hides a password."""
    lines = [f"Database: {location.file or location.url.set(query={})}"]
    if latest := backups.latest(location):
        lines.append(f"Latest backup: {latest}")
    return "\n".join(lines)
