"""What the command can do. With no other word, it serves."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from flask import Flask

from companion import create_app
from companion.cli import browser, network, terminal
from companion.cli.server import build_server, listen, run
from companion.cli.stopping import until_stopped
from companion.rules import Refusal
from companion.rules.table import name_key
from companion.rules.words import quoted
from companion.scorebook import groups
from companion.store import backups, restoring
from companion.store.database import disconnect, live_file_of
from companion.store.faults import StorageError, explained
from companion.store.models import Group
from companion.web.config import BadSetting, location_in, read_settings
from companion.web.pages import start

DEFAULT_PORT = 8500
_OWN_OPTIONS = ("--help", "-h", "--version")

Settings = dict[str, Any]

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the database, its backups and the secret key.",
)
host_option = click.option(
    "--host",
    envvar="COMPANION_HOST",
    help="Where the server listens.  [default: every network; behind a proxy, 127.0.0.1]",
)
port_option = click.option(
    "--port",
    envvar="COMPANION_PORT",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=DEFAULT_PORT,
    show_default=True,
    help="The server's port.",
)


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if isinstance(sys.stdout, io.TextIOWrapper):  # A name may hold any letter; a log may not.
            sys.stdout.reconfigure(errors="backslashreplace")
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Whatever the user can put right gets a sentence, not a traceback."""
        try:
            with explained():
                return super().invoke(ctx)
        except (BadSetting, Refusal, StorageError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rummy-companion")
def main() -> None:
    """Score keeper, referee and record book for a real rummy table.

    With no command it serves. Settings also come from COMPANION_* variables.
    """


def _settings(data: Path | None) -> Settings:
    return read_settings({"DATA": data} if data else {})


@contextmanager
def _opened(settings: Settings) -> Iterator[Flask]:
    location = location_in(settings)
    try:
        app = create_app(settings)
    except StorageError as error:
        raise click.ClickException(f"{error}\n{terminal.whereabouts(location)}") from None
    try:
        yield app
    finally:
        disconnect(app)


@main.command()
@host_option
@port_option
@data_option
@click.option("--group", "group_name", metavar="NAME", help="The group that the QR code joins.")
@click.option(
    "--browser/--no-browser",
    "opens_browser",
    envvar="COMPANION_BROWSER",
    default=True,
    help="On a terminal, open the start page in this computer's browser.  [default: open it]",
)
def serve(
    host: str | None, port: int, data: Path | None, group_name: str | None, opens_browser: bool
) -> None:
    """Serve the app to the phones on this network."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    settings = _settings(data)
    host, location = host or network.default_host(settings), location_in(settings)
    # The port comes first: if an older release holds it, its database must not be upgraded.
    with until_stopped(), listen(host, port) as listener, _opened(settings) as app:
        port = listener.getsockname()[1]
        find_sites = partial(network.sites, settings, host, port)
        sites = find_sites()
        app.config["NETWORK_URL"] = sites[0].address
        with app.app_context():
            group = _group_called(group_name) if group_name else groups.first_real_group()
            page = start.StartPage(groups.new_token(), find_sites, group.id if group else None)
            # Anything but a terminal may be a log, and has nobody at it.
            is_offered = sys.stdout.isatty() and start.offer(app, page)
            address = (
                f"{network.local_site(host, port)}/start/{page.secret}" if is_offered else None
            )
            welcome = terminal.welcome(sites, location, group, address, sys.stdout)
        server = build_server(app, listener)
        with backups.backing_up(location, live_file_of(app)), ExitStack() as opened:
            if address and opens_browser and browser.has_a_screen():
                opened.enter_context(browser.showing(address, location.folder))
            click.echo(welcome)
            run(server)


def _group_called(name: str) -> Group:
    """By its name, or by the number that `links` shows."""
    every = groups.all_groups()
    named = [group for group in every if name_key(group.name) == name_key(name)]
    found = named or [group for group in every if str(group.id) == name]
    if len(found) == 1:
        return found[0]
    trouble = "Several groups are" if found else "No group is"
    raise Refusal(f"{trouble} called {quoted(name)}. Give a number from “rummy-companion links”.")


@contextmanager
def _at_site(host: str | None, port: int, settings: Settings) -> Iterator[str]:
    """Opens the database, and gives the address that a server with these options has."""
    with _opened(settings) as app, app.app_context():
        yield network.sites(settings, host or network.default_host(settings), port)[0].address


@main.command()
@host_option
@port_option
@data_option
def links(host: str | None, port: int, data: Path | None) -> None:
    """Print each group's links, for a host who lost theirs."""
    settings = _settings(data)
    database = location_in(settings).file
    if database and not database.exists():
        click.echo(f"There are no groups yet: {database} does not exist.")
        return
    with _at_site(host, port, settings) as site:
        listed = [terminal.links_of(group, site) for group in groups.all_groups()]
        click.echo("\n\n".join(listed) or "There are no groups yet.")


@main.command("new-group")
@click.argument("name")
@host_option
@port_option
@data_option
def new_group(name: str, host: str | None, port: int, data: Path | None) -> None:
    """Add a group, even on a closed server, and print its links."""
    with _at_site(host, port, _settings(data)) as site:
        click.echo(terminal.links_of(groups.create_group(name), site))


@main.command()
@click.option(
    "--nights",
    type=int,
    metavar="N",
    default=40,
    show_default=True,
    help="How many game nights to make up.",
)
@host_option
@port_option
@data_option
def demo(nights: int, host: str | None, port: int, data: Path | None) -> None:
    """Add a sample group with made-up history, and print its links."""
    from companion.scorebook.demo import add_demo

    with _at_site(host, port, _settings(data)) as site:
        click.echo(terminal.links_of(add_demo(nights), site))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the whole database to FILE. The server may be running."""
    backups.back_up(location_in(_settings(data)), file)
    click.echo(f"Backed up to {file}. It holds every group's links, so keep it private.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Put the backup FILE in the database's place, keeping the old one."""
    settings = _settings(data)
    location = location_in(settings)
    restored = restoring.restore(location, file)
    click.echo(f"Restored from {file}.")
    if restored.replaced:
        click.echo(f"The database that it replaced is kept as {restored.replaced}.")
    has_key = bool(settings.get("SECRET_KEY")) or location.secret_key_file.exists()
    click.echo(terminal.links_after_restore(restored.with_old_links, has_key=has_key))
