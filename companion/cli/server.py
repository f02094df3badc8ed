"""Waitress, set up for a room full of phones."""

import errno
import gc
import logging
import re
import socket
import sys
from typing import Any

import click
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask, ThreadedTaskDispatcher
from waitress.utilities import RequestEntityTooLarge

from companion.cli.json_errors import TooLarge
from companion.cli.photo_bodies import PhotoParser
from companion.scorebook.transfer import MOST_UPLOAD_BYTES
from companion.store.database import CONNECTIONS
from companion.web.api.photo import MOST_PHOTOS, PHOTO_PATH
from companion.web.errors import TOO_LARGE
from companion.web.proxy import is_behind_proxy

MOST_CONNECTIONS = 500  # Every phone keeps one open. Windows can watch 512 sockets at most.
MOST_HEADER_BYTES = 32 * 1024
# With room for the form around a file, so that the import gives its own, better refusal.
MOST_BODY_BYTES = MOST_UPLOAD_BYTES + 1024 * 1024
IDLE_SECONDS = 60
THREADS_A_LANE = CONNECTIONS // 2
# A save gives the interpreter up at every statement, and a busy import would keep it for 5 ms.
SWITCH_SECONDS = 0.0005
_POSTED_BUT_ONLY_READ = re.compile(r"/(api/)?referee.*|/games/.*/(preview|receipts)")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            trouble = f"Port {port} is already in use, perhaps by another Rummy Companion."
            advice = "Stop that program, or choose another port with --port."
        elif error.errno == errno.EACCES:
            trouble, advice = f"This user may not use port {port}.", "Choose another with --port."
        else:
            trouble, advice = f"This machine has no address {host}.", "Check --host."
        raise click.ClickException(f"{trouble} {advice}") from None


class _Refusing(ErrorTask):
    """Waitress refuses a huge body by itself, unread. This has it answer as the API does."""

    def execute(self) -> None:
        request: Any = self.request  # The stubs mistake it for its error.
        if isinstance(request.error, RequestEntityTooLarge):
            request.error = TooLarge(TOO_LARGE)
        super().execute()


class _Channel(HTTPChannel):
    """No option does any of these jobs, so waitress's version has an upper bound."""

    error_task_class = _Refusing
    parser_class = PhotoParser

    def writable(self) -> bool:
        """A thread sends its own answer, and wakes the main loop for whatever is left over.

        Left to watch meanwhile, the loop spins over every connection and starves the threads.
        """
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return False
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


class _Lanes(ThreadedTaskDispatcher):
    """Requests that may write have threads of their own, so none that reads waits behind them.

    So have photos, with two more than may wait, which turn the rest away at once.
    """

    def __init__(self) -> None:
        super().__init__()
        self.writers, self.photos = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        for lane in (self, self.writers):
            lane.set_thread_count(THREADS_A_LANE)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]  # The task is a channel.
        reads = request.error or request.command in ("GET", "HEAD")
        if reads or _POSTED_BUT_ONLY_READ.fullmatch(request.path):
            super().add_task(task)
        elif request.path == PHOTO_PATH:
            self.photos.set_thread_count(MOST_PHOTOS + 2)  # Most evenings need none.
            self.photos.add_task(task)
        else:
            self.writers.add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self.writers.shutdown(cancel_pending, timeout)
        self.photos.shutdown(cancel_pending, timeout)
        return super().shutdown(cancel_pending, timeout)


def build_server(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    proxy = {
        "trusted_proxy": app.config["TRUSTED_PROXY"],
        "trusted_proxy_headers": "x-forwarded-for",
    }
    server = create_server(
        app,
        sockets=[listener],
        _dispatcher=_Lanes(),
        connection_limit=MOST_CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        max_request_header_size=MOST_HEADER_BYTES,
        max_request_body_size=MOST_BODY_BYTES,
        asyncore_use_poll=True,
        ident="",  # No Server header, which each of a page's files would carry uncompressed.
        **(proxy if is_behind_proxy(app.config) else {}),
    )
    assert isinstance(server, BaseWSGIServer)  # As it is for one socket.
    server.channel_class = _Channel
    # It warns whenever a request waits for a thread, which a table of phones often makes it do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return server


def run(server: BaseWSGIServer) -> None:
    """Serve until a KeyboardInterrupt. Requests under way are given time to end."""
    gc.freeze()  # What is loaded by now lives for good, so collections need not walk it.
    sys.setswitchinterval(SWITCH_SECONDS)
    server.run()
