"""Real servers on loopback, a client that costs next to nothing, and a fair clock."""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from statistics import median
from typing import Any
from urllib.parse import urlencode

import psutil

COMMAND = [sys.executable, "-m", "companion"]
PLAYERS = ["Ann", "Bo", "Cy", "Di"]
Work = Callable[[], object]


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    data: str

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def cost_of(self, work: Work) -> str:
        """The time that it takes, and the most memory that the server holds meanwhile."""
        peak, done = [self.megabytes], threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                peak.append(self.megabytes)

        threading.Thread(target=watch).start()
        try:
            return f"{seconds_for(work):.2f} s, {max(peak):.0f} MB"
        finally:
            done.set()


def clean_environment() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if not name.startswith("COMPANION_")}


@contextmanager
def serving(command: list[str] = COMMAND, data: str | None = None) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--host", "127.0.0.1", "--port", "0", "--data", data or scratch]
        with subprocess.Popen(
            command + options, env=clean_environment(), stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                assert process.stdout
                address = re.search(r":(\d+)$", process.stdout.readline())
                assert address, "The server did not start."
                yield Server(int(address[1]), psutil.Process(process.pid), data or scratch)
            finally:
                process.terminate()


class Client:
    """One kept connection, with a phone's cookie for pages and a token for the API."""

    def __init__(self, server: Server) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=300)
        self.cookie = self.token = self.csrf = ""

    def send(self, path: str, body: bytes | None = None, **headers: str) -> bytes:
        """The answer as it came, so that unpacking it is not timed."""
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        sent |= {"Accept-Encoding": "gzip", "Cookie": self.cookie}
        if path.startswith("/api/") and self.token:
            sent["Authorization"] = f"Bearer {self.token}"
        self.connection.request("GET" if body is None else "POST", path, body, sent)
        response = self.connection.getresponse()
        answer = response.read()
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        if response.status >= 400:
            raise AssertionError(f"{path}: {response.status} {text_of(answer)[:300]}")
        return answer

    def api(self, path: str, body: object = None) -> Any:
        content = None if body is None else json.dumps(body).encode()
        return json.loads(text_of(self.send(f"/api{path}", content)))

    def post(self, path: str, values: Mapping[str, object]) -> bytes:
        """As the pad's script does."""
        kind = "application/x-www-form-urlencoded"
        body = urlencode(values).encode()
        return self.send(
            path, body, Accept="application/json", X_CSRFToken=self.csrf, Content_Type=kind
        )

    def found_group(self) -> "Client":
        self.token = self.api("/groups", {"name": "Fridays"})["tokens"]["host"]
        self.send(f"/join/{self.token}")
        found = re.search(r'name="csrf_token" value="([^"]+)"', text_of(self.send("/new")))
        assert found
        self.csrf = found[1]
        return self

    def start(self, game: str = "straight", players: list[str] = PLAYERS, **rules: object) -> str:
        return str(self.api("/games", {"game": game, "players": players, "rules": rules})["url"])


def text_of(answer: bytes) -> str:
    return (gzip.decompress(answer) if answer.startswith(b"\x1f\x8b") else answer).decode()


def seconds_for(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(works: Mapping[Any, Work], rounds: int = 12, each: int = 5) -> dict[Any, float]:
    """The median seconds of each. They take turns, so that a busy moment falls on all."""
    times: dict[Any, list[float]] = {name: [] for name in works}
    for _ in range(rounds + 1):
        for name, work in works.items():
            times[name] += [seconds_for(work) for _ in range(each)]
    return {name: median(taken[each:]) for name, taken in times.items()}  # Less the warm-up.


def show(label: str, *figures: str) -> None:
    print(f"  {label:52}" + "".join(f"{figure:>18}" for figure in figures), flush=True)


def ms(seconds: float, against: float | None = None) -> str:
    ratio = f" {seconds / against:4.1f}×" if against else ""
    return f"{seconds * 1000:.2f} ms{ratio}"
