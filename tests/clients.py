"""The app as programs and script-less browsers see it."""

import html
import re


class Api:
    def __init__(self, app, tokens, role="host"):
        self.app, self.tokens, self.role = app, tokens, role
        self.client = app.test_client()

    @classmethod
    def for_new_group(cls, app, name="Fridays"):
        return cls(app, app.test_client().post("/api/groups", json={"name": name}).json["tokens"])

    def with_role(self, role):
        return Api(self.app, self.tokens, role)

    def call(self, method, path, body=None, **options):
        headers = {"Authorization": f"Bearer {self.tokens[self.role]}"}
        if body is not None:
            options["json"] = body
        return self.client.open(f"/api{path}", method=method, headers=headers, **options)

    def start(self, game="straight", players=("Ann", "Bo", "Cy"), **rules):
        body = {"game": game, "players": list(players), "rules": rules}
        response = self.call("POST", "/games", body)
        assert response.status_code == 201, response.json
        return Game(self, response.json["id"])


class Game:
    def __init__(self, api, game_id):
        self.api, self.id, self.url = api, game_id, f"/games/{game_id}"

    def call(self, method, path="", body=None):
        return self.api.call(method, self.url + path, body)

    @property
    def sheet(self):
        return self.call("GET").json

    @property
    def totals(self):
        return self.sheet["totals"]

    def play(self, **hand):
        response = self.call("POST", "/hands", hand)
        assert response.status_code == 201, response.json
        return response.json

    def refusal(self, **hand):
        """The sentence with which a hand is refused. Nothing may change."""
        before = self.sheet
        response = self.call("POST", "/hands", hand)
        assert response.status_code == 422, response.json
        assert self.sheet == before
        return response.json["error"]


class Phone:
    def __init__(self, app, token=None):
        self.client = app.test_client()
        if token:
            self.client.get(f"/join/{token}")

    def get(self, path, **options):
        return self.client.get(path, follow_redirects=True, **options)

    @property
    def csrf(self):
        return re.search(r'name="csrf_token" value="([^"]+)"', self.get("/new?group=new").text)[1]

    def post(self, path, data=None, **options):
        data = {"csrf_token": self.csrf, **(data or {})}
        return self.client.post(path, data=data, follow_redirects=True, **options)


def words(response):
    """A page's text, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())
