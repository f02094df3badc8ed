"""A club night against a real server on loopback.

Each phone keeps a connection, asks for its game's version every two seconds, and fetches the
sheet when that moves. One phone at each table saves a hand every ten seconds, far more often
than a real table does.
"""

import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException

from benchmarks.serving import PLAYERS, serving, show

POLL_SECONDS, HAND_SECONDS, PATIENCE_SECONDS = 2, 10, 8
HAND = {"out": "Ann", "left": {"Bo": "K Q 3", "Cy": 7, "Di": 12}}


@dataclass(frozen=True)
class Load:
    tables: int
    phones: int
    requests: int
    failures: int  # Requests that failed, and tables whose sheet came out wrong.
    hands: int
    p50_ms: float  # Of a saved hand.
    p99_ms: float


class _Phone:
    def __init__(self, port: int, token: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self.headers = {"Accept-Encoding": "gzip", "Authorization": f"Bearer {token}"}
        self.requests = self.failures = 0
        self.saves: list[float] = []

    def call(self, path: str, body: object = None, **headers: str) -> bytes | None:
        """None when it fails."""
        self.requests += 1
        method, content = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        try:
            self.connection.request(method, path, content, self.headers | headers)
            response = self.connection.getresponse()
            answer = response.read()
            if response.status < 300:
                return answer
        except (OSError, HTTPException):
            self.close()
        self.failures += 1
        return None

    def json(self, path: str, body: object = None) -> dict:
        return json.loads(self.call(path, body, **{"Accept-Encoding": "identity"}))

    def close(self) -> None:
        self.connection.close()

    def follow(self, game: str, moments: list[float]) -> None:
        shown = self.call(f"/api{game}/version")
        for moment in moments:
            time.sleep(max(0, moment - time.monotonic()))
            version = self.call(f"/api{game}/version")
            if version != shown and self.call(game):
                shown = version

    def score(self, game: str, moments: list[float]) -> None:
        for number, moment in enumerate(moments, 1):
            time.sleep(max(0, moment - time.monotonic()))
            began = time.perf_counter()
            self.call(f"/api{game}/hands", HAND | {"key": f"hand-{number}", "number": number})
            self.saves.append(time.perf_counter() - began)


def _lay_table(port: int, name: str) -> tuple[str, str]:
    """A group's player token, and its game's page."""
    with closing(_Phone(port)) as stranger:
        token = stranger.json("/api/groups", {"name": name})["tokens"]["player"]
    with closing(_Phone(port, token)) as phone:
        game = {"game": "straight", "players": PLAYERS, "rules": {"target": None}}
        page = phone.json("/api/games", game)["url"]
        phone.call(page)  # The table has opened its sheet.
    return token, page


def run(seed: int, tables: int = 50, phones_each: int = 4, seconds: int = 40) -> Load:
    luck = random.Random(seed)
    with serving() as server, ThreadPoolExecutor(tables * (phones_each + 1)) as pool:
        port = server.port
        games = [_lay_table(port, f"Table {number}") for number in range(tables)]
        start, phones, jobs = time.monotonic() + 2, [], []
        roles = [(_Phone.follow, POLL_SECONDS)] * phones_each + [(_Phone.score, HAND_SECONDS)]
        for token, game in games:
            for role, every in roles:
                first = start + luck.uniform(0, every)
                moments = [first + every * turn for turn in range(seconds // every)]
                phones.append(_Phone(port, token))
                jobs.append(pool.submit(role, phones[-1], game, moments))
        for job in jobs:
            job.result()
        for phone in phones:
            phone.close()
        wrong = 0
        for token, game in games:
            with closing(_Phone(port, token)) as phone:
                wrong += phone.json(f"/api{game}")["totals"]["Bo"] != 23 * (seconds // HAND_SECONDS)
    saves = [1000 * each for phone in phones for each in phone.saves]
    percentiles = statistics.quantiles(saves, n=100, method="inclusive")
    return Load(
        tables=tables,
        phones=tables * phones_each,
        requests=sum(phone.requests for phone in phones),
        failures=sum(phone.failures for phone in phones) + wrong,
        hands=len(saves),
        p50_ms=round(percentiles[49], 1),
        p99_ms=round(percentiles[98], 1),
    )


def report(seed: int) -> None:
    load = run(seed)
    table = f"{load.tables} tables, {load.phones} phones"
    show(table, f"{load.requests} requests", f"{load.failures} failed")
    show(f"Saving, over {load.hands} hands", f"p50 {load.p50_ms} ms", f"p99 {load.p99_ms} ms")
