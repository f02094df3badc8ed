import os
import pty
import queue
import re
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import click
import ifaddr
import pytest
import segno
from click.testing import CliRunner

from companion.cli import browser, commands, main, network, terminal
from tests.clients import Api, Game
from tests.servers import COMMAND, ON_LOOPBACK, environment, serving
from tests.store.on_disk import OnDisk


@pytest.fixture
def disk(tmp_path):
    return OnDisk(tmp_path / "on-disk")


def run(*words, **settings):
    return CliRunner(env=environment(settings)).invoke(main, [str(word) for word in words])


def refusal(*words, **settings):
    result = run(*words, **settings)
    assert isinstance(result.exception, SystemExit), result.exception
    assert result.exit_code == 1
    return result.stderr


def tokens_in(text):
    return dict(re.findall(r"(host|player|watch) +http\S+/join/(\S+)", text))


def on_a_terminal(settings, *options):
    ours, theirs = pty.openpty()
    command = [*COMMAND, *ON_LOOPBACK, *options]
    with subprocess.Popen(command, env=environment(settings), stdout=theirs) as server:
        os.close(theirs)
        shown = b""
        try:
            while b"Ctrl+C" not in shown:
                shown += os.read(ours, 4096)
        finally:
            server.kill()
            os.close(ours)
    return shown.decode().replace("\r\n", "\n")


def test_with_no_command_it_serves_and_says_where(tmp_path):
    with serving({}, "--data", tmp_path / "new") as server:
        assert server.call("GET", "/health") == (200, {"status": "ok"})
        assert f"Data folder: {tmp_path / 'new'}" in server.output
        assert click.unstyle(terminal.qr_code(f"http://127.0.0.1:{server.port}")) in server.output


def test_output_that_may_be_a_log_holds_no_token_even_in_its_qr_code(disk):
    with serving(disk.settings) as server:
        assert "/join/" not in server.output
        assert click.unstyle(terminal.qr_code(f"http://127.0.0.1:{server.port}")) in server.output


def test_a_terminal_shows_the_player_link_of_the_first_real_group_or_the_one_named(disk):
    disk.sql("UPDATE groups SET is_demo = 1")
    made = {name: tokens_in(run("new-group", name, **disk.settings).output) for name in "AB"}
    for name, options in (("A", []), ("B", ["--group", "b"])):
        shown = on_a_terminal(disk.settings, *options)
        [address] = re.findall(r"http\S+/join/\S+", shown)
        assert address.endswith(made[name]["player"])
        assert terminal.qr_code(address) in shown


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """Serves until a mock browser is opened. Gives the output, and what the browser was given."""
    seen = queue.Queue()

    def look(address):
        file = Path(url2pathname(urlsplit(address).path))
        seen.put((address, file.stat().st_mode & 0o777, file.read_text()))

    def serve(*options, is_terminal=True, expects=False, **settings):
        given = []
        monkeypatch.setattr(
            commands, "run", lambda _: expects and given.append(seen.get(timeout=30))
        )
        monkeypatch.setattr(commands, "build_server", lambda *_: None)
        stdout = SimpleNamespace(isatty=lambda: is_terminal, encoding="ascii")
        monkeypatch.setattr(commands, "sys", SimpleNamespace(stdout=stdout))
        result = run("--host", "127.0.0.1", "--port", 0, *options, DATA=tmp_path, **settings)
        assert result.exit_code == 0, result.output
        assert not list(tmp_path.glob("*.html"))
        return result.output, given

    monkeypatch.setattr(webbrowser, "open", look)
    monkeypatch.setenv("DISPLAY", ":0")
    return serve


def test_on_a_terminal_the_browser_gets_a_private_file_that_leads_to_a_fresh_secret(opened):
    secrets = set()
    for _ in range(2):
        output, [(argument, mode, page)] = opened(expects=True)
        [(address, secret)] = re.findall(r"(http://127\.0\.0\.1:\d+/start/(\S{24,}))", output)
        assert (secret in argument, mode, f"url={address}" in page) == (False, 0o600, True)
        secrets.add(secret)
    assert len(secrets) == 2


def test_no_browser_opens_when_told_not_to_or_off_a_terminal_a_screen_or_behind_a_proxy(
    opened, monkeypatch
):
    monkeypatch.setattr(browser, "showing", lambda *_: pytest.fail("A browser was opened."))
    assert "/start/" in opened("--no-browser")[0]
    assert "/start/" in opened(BROWSER="false")[0]
    assert "/start/" not in opened(is_terminal=False)[0]
    assert "/start/" not in opened(PUBLIC_URL="https://rummy.example.org")[0]
    monkeypatch.setattr(browser, "sys", SimpleNamespace(platform="linux"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    assert "/start/" in opened()[0]


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "cp932"])
def test_output_that_lacks_some_letters_stops_no_command(tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    settings = {"DATA": tmp_path / "פקה"}
    for words in (["new-group", "Zoë 🂡"], ["backup", tmp_path / "🂡"]):
        said = subprocess.check_output([*COMMAND, *words], env=environment(settings))
        assert rb"\U0001f0a1" in said
    with serving(settings) as server:
        assert server.call("GET", "/health")[0] == 200
        assert r"\u258" not in server.output  # No QR code is better than a ruined one.


def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours():
    address = "http://192.168.1.20:8500"
    dark = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}  # Blocks are drawn in white.
    rows = []
    for line in terminal.qr_code(address).splitlines():
        assert line.startswith("\x1b[38;5;231m\x1b[48;5;16m")
        rows += zip(*(dark[block] for block in click.unstyle(line)), strict=True)
    assert rows[:-1] == list(segno.make(address, micro=False).matrix_iter(border=4))


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"},
            ["10.0.0.7", "172.17.0.1"],
        ),
        ({"eth0": "10.1.2.3", "wlan0": "192.168.1.9"}, ["192.168.1.9", "10.1.2.3"]),
        (
            {"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "172.20.10.2"},
            ["172.20.10.2", "192.168.56.1"],
        ),
        ({"vEthernet (WSL)": "192.168.80.1", "en0": "10.0.0.7"}, ["10.0.0.7", "192.168.80.1"]),
        ({"Unheard-of": "192.168.9.9", "Intel Wireless": "10.0.0.7"}, ["10.0.0.7", "192.168.9.9"]),
        ({"tailscale0": "100.64.0.3", "eth0": "169.254.3.3"}, ["100.64.0.3"]),
        ({"lo": "127.0.0.1"}, ["127.0.0.1"]),
    ],
)
def test_the_address_is_one_that_a_phone_can_reach(adapters, expected):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    assert list(network.own_addresses(found)) == expected


def test_a_busy_port_is_named_before_any_file_is_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refusal(HOST="127.0.0.1", PORT=port, DATA=tmp_path / "new")
    assert f"Port {port} is already in use" in said
    assert not (tmp_path / "new").exists()


def test_an_unknown_group_is_named(disk):
    assert "No group is called “Mondays”" in refusal(
        *ON_LOOPBACK, "--group=Mondays", **disk.settings
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "rummy.example.org"),
        ("PUBLIC_URL", "https://example.org/rummy"),
        ("NEW_GROUPS", "maybe"),
        ("RATE_LIMIT", "lots"),
        ("DATABASE_URL", "mysql://localhost/rummy"),
        ("DATABASE_URL", "rummy"),
    ],
)
def test_a_bad_setting_is_named(disk, name, value):
    assert f"COMPANION_{name} must" in refusal("links", **disk.settings, **{name: value})


def test_a_file_is_not_a_data_folder(disk):
    assert "a file is in the way" in refusal("new-group", "Mondays", "--data", disk.file)


def test_links_prints_all_three_at_the_public_address(disk):
    shown = run("links", "--data", disk.location.folder, PUBLIC_URL="https://rummy.example.org/")
    assert tokens_in(shown.output) == disk.tokens
    assert "Fridays" in shown.output
    assert shown.output.count("https://rummy.example.org/join/") == 3


def test_links_in_a_mistyped_folder_creates_nothing(tmp_path):
    assert "no groups yet" in run("links", "--data", tmp_path / "typo").output
    assert not (tmp_path / "typo").exists()


def test_demo_adds_a_group_with_history_and_prints_its_links(storage, app):
    api = Api(app, tokens_in(run("demo", "--nights", 2, **storage).output))
    assert api.call("GET", "/standings").json["players"]
    assert Game(api, 1).sheet["hands"]


def test_a_damaged_database_names_the_backup_that_restore_then_takes(disk):
    with serving(disk.settings) as server:
        server.process.terminate()
        server.process.wait(30)
    disk.scribble_on("hands")
    said = refusal(*ON_LOOPBACK, **disk.settings)
    assert "The database is damaged" in said
    restored = run("restore", re.search(r"Latest backup: (.+)", said)[1], **disk.settings)
    assert "is kept as" in restored.output
    assert disk.totals == {"Ann": 1, "Bo": 2}


def test_backup_then_restore_goes_back_in_time(disk, tmp_path):
    assert run("backup", tmp_path / "copy", "--data", disk.location.folder).exit_code == 0
    disk.play()
    assert run("restore", tmp_path / "copy", "--data", disk.location.folder).exit_code == 0
    assert disk.totals == {"Ann": 1, "Bo": 2}


@pytest.mark.parametrize(
    ("lost", "settings", "said"),
    [
        ([], {}, ["keeps its current links"]),
        (["secret-key"], {}, ["keeps its current links", "key is gone"]),
        (["secret-key"], {"SECRET_KEY": "ours"}, ["keeps its current links"]),
        (["companion.sqlite"], {}, ["“Fridays” could not be read"]),
        (["companion.sqlite", "secret-key"], {}, ["“Fridays” could not be read", "key is gone"]),
    ],
)
def test_restore_says_what_became_of_the_links(disk, tmp_path, lost, settings, said):
    run("backup", tmp_path / "copy", **disk.settings)
    for name in lost:
        (disk.location.folder / name).unlink()
    output = run("restore", tmp_path / "copy", **disk.settings, **settings).output
    phrases = ("keeps its current links", "“Fridays” could not be read", "key is gone")
    assert [phrase for phrase in phrases if phrase in output] == said


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgres_backups_are_pg_dumps_job(command, tmp_path):
    said = refusal(command, tmp_path / "copy", DATA=tmp_path, DATABASE_URL="postgres:///rummy")
    assert "pg_dump" in said


def test_starting_on_a_current_database_imports_nothing_heavy(disk):
    script = "import sys, companion.cli; companion.create_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(disk.settings))
    assert not {b"alembic", b"openpyxl", b"psycopg"} & set(loaded.split())
