"""Starting up, and the other commands."""

import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.serving import COMMAND, Client, clean_environment, seconds_for, serving, show


def _start(label: str, data: str) -> None:
    began = time.perf_counter()
    with serving(data=data) as server:
        Client(server).send("/new")
        seconds = time.perf_counter() - began
        time.sleep(2)
        show(label, f"{seconds:.2f} s", f"{server.megabytes:.0f} MB at rest")


def report(seed: int) -> None:
    with tempfile.TemporaryDirectory() as data:
        _start("Start to first page, first time", data)
        backup = str(Path(data, "copy.sqlite"))
        for words in (["demo"], ["links"], ["backup", backup], ["restore", backup]):
            command = [*COMMAND, *words, "--data", data]
            run = partial(subprocess.run, command, env=clean_environment(), capture_output=True)
            show(f"rummy-companion {words[0]}", f"{seconds_for(partial(run, check=True)):.2f} s")
        _start("Start to first page, with the demo", data)
