"""A group that has one of everything, and an address into it for every route of the app."""

import io
import re

from sqlalchemy import select

from companion.store.database import Base, db
from tests.clients import Api, Phone

KEYS = {"referee": "meld", "api_referee": "going_out", "rulebook": "ace_high"}


class Club:
    """Its name, its players' names and its note all hold `mark`."""

    def __init__(self, app, mark):
        self.app, self.api = app, Api.for_new_group(app, f"{mark} club")
        self.phone = Phone(app, self.api.tokens["host"])
        ann, bo, cy = names = [f"{mark} {letter}" for letter in "ABC"]
        finished, self.game = (self.api.start("straight", names) for _ in range(2))
        for game in (finished, self.game, self.game):
            game.play(out=ann, left={bo: 5, cy: "K Q"})
        finished.call("POST", "/finish")
        self.game.call("PUT", "/hands/1", {"out": ann, "left": {bo: 6, cy: 7}})
        ruling = {"note": f"{mark} agreed", "scope": "always", "ace": "low"}
        self.phone.post(f"/house-rulings/new?table={self.game.id}&topic=ace_high", ruling)
        file = io.BytesIO(f"{ann},{bo}\n0,9\n7,0\n".encode())
        self.api.call("POST", "/import", data={"file": (file, f"{mark}.csv")})
        upload = self.phone.post("/import", {"pasted": f"{ann},{bo}\n4,1\n2,8\n"})
        self.upload_key = upload.request.path.rpartition("/")[2]
        self.api.call("PATCH", self.game.url, {"note": f"{mark} noted"})
        self.api.call("POST", "/seasons", {"name": mark, "from": "2000-01-01", "to": "2999-01-01"})
        named = self.api.call("POST", "/named-games", {"name": f"{mark} way", "game": "gin"})
        last = {name: rows[-1]._mapping for name, rows in stored(app).items() if rows}
        self.values = {
            "game_id": self.game.id,
            "player_id": last["players"]["id"],
            "ruling_id": last["house_rulings"]["id"],
            "season_id": last["seasons"]["id"],
            "import_id": last["imports"]["id"],
            "night": last["results"]["night"].isoformat(),
            "kind": named.json["game"],
            "number": 1,
            "earlier": 1,
            "filename": "app.css",
            "token": "unknown",
        }

    def requests(self):
        """(rule, method, path) for every route, method and choice of word."""
        for rule in self.app.url_map.iter_rules():
            key = KEYS.get(rule.endpoint.partition(".")[0], self.upload_key)
            values = self.values | {"key": key}
            choices = re.search(r"<any\((.*?)\):\w+>", rule.rule)
            for word in re.findall(r"[\w-]+", choices[1]) if choices else [""]:
                template = rule.rule.replace(choices[0], word) if choices else rule.rule
                path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", template).format(**values)
                for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                    yield rule, method, path


def stored(app):
    """Every row of every table."""
    with app.app_context():
        return {
            name: db.session.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in Base.metadata.tables.items()
        }
