"""Makes the README's screenshots from the sample group: `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from companion import create_app
from companion.scorebook.demo import add_demo
from companion.store.database import disconnect
from tests.browser.harness import Handset, chromium, serving
from tests.clients import Api

FOLDER = Path(__file__).parents[1] / "docs" / "images"
PLAYERS = ["Nana", "Tom", "Marta", "Leo"]
HANDS = [[None, 12, 24, 20], [9, None, 7, 16], [3, 23, None, 31], [None, 13, 4, 10]]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        app = create_app({"DATA": data})
        with app.app_context():
            api = Api(app, {link.role.value: link.token for link in add_demo(40).links})
        game = api.start(players=PLAYERS)
        for counts in HANDS:
            left = dict(zip(PLAYERS, counts, strict=True))
            game.play(out=PLAYERS[counts.index(None)], left=left)
        with chromium() as browser, serving(app) as site:
            phone = Handset(
                browser, site, api.tokens["player"], height=700, device_scale_factor=1.5
            )
            shoot(phone, "sheet")
            phone.tap("Nana", "Cards")
            phone.keys("K Q 3 Next 4 A Next J 8 5")
            shoot(phone, "pad")
            shoot(phone.go("/referee?cards=Q♥+K♥+A♥"), "referee")
            shoot(phone.go("/history"), "history")
        disconnect(app)


def shoot(phone: Handset, name: str) -> None:
    phone.page.wait_for_timeout(600)
    phone.page.screenshot(path=FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
