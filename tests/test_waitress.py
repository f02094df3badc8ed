"""What the server overrides inside waitress. Run these before raising the bound on its version."""

import json
import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from waitress.channel import HTTPChannel

from companion.cli.server import MOST_BODY_BYTES, THREADS_A_LANE, build_server, listen
from companion.photo.extra import MOST_BYTES
from companion.web.access import public
from companion.web.api.photo import MOST_PHOTOS


@contextmanager
def served(app):
    """Gives a way to GET a path, on a connection of its own."""
    with listen("127.0.0.1", 0) as listener:

        def get(path, headers=(), method="GET", body=None):
            with closing(HTTPConnection(*listener.getsockname(), timeout=30)) as phone:
                phone.request(method, path, body, dict(headers))
                response = phone.getresponse()
                return response.status, response.read()

        server = build_server(app, listener)
        loop = threading.Thread(target=server.run, daemon=True)
        loop.start()
        try:
            yield get
        finally:
            server.task_dispatcher.shutdown()
            server.trigger.pull_trigger(server.close)
            loop.join(30)


def test_a_body_past_every_limit_is_refused_unread_in_json(app):
    with served(app) as get:
        status, answer = get("/api/export", {"Content-Length": str(MOST_BODY_BYTES + 1)})
    assert status == 413
    assert "more than this app accepts" in json.loads(answer)["error"]


def test_the_main_loop_does_not_spin_on_a_connection_while_its_thread_sends(app, monkeypatch):
    app.add_url_rule("/slow", "slow", public(lambda: "slow to send"))
    send, handle_write, sending, spins = socket.socket.send, HTTPChannel.handle_write, [], []

    def send_slowly(connection, data):
        if b"slow to send" in data:
            sending.append(connection)
            assert get("/health")[0] == 200  # Another phone, for which the loop must turn.
            sending.clear()
        return send(connection, data)

    def watch(channel):
        spins.append(channel.socket in sending)
        handle_write(channel)

    monkeypatch.setattr(socket.socket, "send", send_slowly)
    monkeypatch.setattr(HTTPChannel, "handle_write", watch)
    with served(app) as get:
        assert get("/slow") == (200, b"slow to send")
        assert sum(spins) == 0
        monkeypatch.delattr("companion.cli.server._Channel.writable")
        get("/slow")
    assert sum(spins) > 0, "Waitress no longer spins here, so the override can go."


def test_an_answer_larger_than_the_servers_buffers_arrives_whole(app):
    chunk, chunks = b"7H" * 2**19, 40
    app.add_url_rule("/large", "large", public(lambda: iter([chunk] * chunks)))
    with served(app) as get:
        assert len(get("/large")[1]) == len(chunk) * chunks


def test_requests_that_wait_to_write_leave_threads_for_those_that_read(app):
    waiting, go = threading.Semaphore(0), threading.Event()

    def write():
        waiting.release()
        return {"written": go.wait(30)}

    app.add_url_rule("/api/write", "write", public(write), methods=["POST"])
    with served(app) as get, ThreadPoolExecutor(3 * THREADS_A_LANE) as pool:
        writes = [pool.submit(get, "/api/write", method="POST") for _ in range(3 * THREADS_A_LANE)]
        assert all(waiting.acquire(timeout=30) for _ in range(THREADS_A_LANE))
        reads = get("/health")[0], get("/api/referee/meld", method="POST")[0]
        go.set()
        assert {json.loads(each.result()[1])["written"] for each in writes} == {True}
    assert reads == (200, 422)


def post_photo(get, api, content, is_chunked=False):
    part = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    body = part + content + b"\r\n--x--\r\n"
    headers = {
        "Authorization": f"Bearer {api.tokens['watch']}",
        "Content-Type": "multipart/form-data; boundary=x",
    }
    status, answer = get("/api/photo", headers, "POST", iter([body]) if is_chunked else body)
    return status, json.loads(answer).get("error")


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_photo_never_reaches_a_temporary_file(app, api, monkeypatch, is_chunked):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    with served(app) as get:
        read = post_photo(get, api, bytes(2**21), is_chunked)
        too_large = post_photo(get, api, bytes(MOST_BYTES + 2**21), is_chunked)
    assert (read[0], too_large[0]) == (422, 413)
    assert "not a picture" in read[1]


def test_a_photo_for_which_memory_has_no_room_is_told_to_try_again(app, api, monkeypatch):
    monkeypatch.setattr("companion.cli.photo_bodies.MOST_HELD", 2)
    with served(app) as get:
        assert [post_photo(get, api, b"none")[0] for _ in range(4)] == [422] * 4
        monkeypatch.setattr("companion.cli.photo_bodies.MOST_HELD", 0)
        status, error = post_photo(get, api, b"none")
    assert status == 429
    assert "Try again" in error


def test_photos_take_no_thread_from_saves_or_pages(app, api):
    waiting, go = threading.Semaphore(0), threading.Event()

    def read():
        waiting.release()
        return {"read": go.wait(30)}

    app.view_functions["api_photo.read"] = public(read)
    with served(app) as get, ThreadPoolExecutor(MOST_PHOTOS + 1) as pool:
        photos = [pool.submit(post_photo, get, api, b"") for _ in range(MOST_PHOTOS + 1)]
        assert all(waiting.acquire(timeout=30) for _ in photos)
        others = get("/health")[0], get("/api/groups", method="POST", body='{"name": "A"}')[0]
        go.set()
    assert others == (200, 201)
