"""The `rummy-companion` command."""

from pathlib import Path

import click
import segno
import waitress

from companion import create_app
from companion.scorebook.groups import first_real_group, link_for
from companion.store.models import Role


@click.command()
@click.option("--host", default="0.0.0.0")
@click.option("--port", default=8500)
@click.option("--data", type=click.Path(path_type=Path))
def main(host: str, port: int, data: Path | None) -> None:
    """Serve the app."""
    app = create_app({"DATA": data} if data else {})
    address = f"http://{host}:{port}"
    with app.app_context():
        group = first_real_group()
        path = f"/join/{link_for(group, Role.PLAYER).token}" if group else ""
    segno.make(address + path).terminal(compact=True)
    waitress.serve(app, host=host, port=port)
