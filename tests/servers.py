"""The real command in a process of its own, serving on loopback."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "companion"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]
CHECKOUT = Path(__file__).parents[1]
# What a request raises when the server dies under it.
NO_ANSWER = (OSError, http.client.HTTPException, ValueError)


def environment(settings):
    return os.environ | {f"COMPANION_{name}": str(value) for name, value in settings.items()}


class Server:
    def __init__(self, process, log, port):
        self.process, self._log, self.port = process, log, port
        self.output = ""

    def wait_until_ready(self):
        for line in self.process.stdout:
            self.output += line
            if "Ctrl+C" in line:
                self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
                return self
        raise AssertionError(f"The server did not start: {self.log}")

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def call(self, method, path, body=None, token=None, headers=None):
        """The status and the JSON of the answer."""
        sent = {"Authorization": f"Bearer {token}"} if token else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body and json.dumps(body), sent | (headers or {}))
            response = connection.getresponse()
            return response.status, json.loads(response.read())

    def start_tally(self):
        """A new group's host token, and the API path of its game."""
        token = self.call("POST", "/api/groups", {"name": "Fridays"})[1]["tokens"]["host"]
        _, sheet = self.call(
            "POST", "/api/games", {"game": "tally", "players": ["Ann", "Bo"]}, token
        )
        return token, f"/api/games/{sheet['id']}"


@contextmanager
def starting(settings, *options, port=0):
    """A server that may not be ready yet."""
    with (
        tempfile.TemporaryFile("a+", encoding="utf-8") as log,
        subprocess.Popen(
            [*COMMAND, "--host", "127.0.0.1", "--port", str(port), *options],
            cwd=CHECKOUT,
            env=environment(settings),
            stdout=subprocess.PIPE,
            stderr=log,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            yield Server(process, log, port)
        finally:
            process.kill()


@contextmanager
def serving(settings, *options, port=0):
    with starting(settings, *options, port=port) as server:
        yield server.wait_until_ready()
