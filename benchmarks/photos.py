"""How well and how quickly a server reads a folder of labelled photos. Reading takes one core.

Each line of the folder's labels.jsonl lists a photo's physical cards, and may give its `kind` and
`decks`: {"file": "a.jpg", "cards": ["7H", "K", "JK"]}. A card without a suit is compared by rank.
"""

import argparse
import json
import random
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.answers import any_hand
from benchmarks.serving import Client, Server, ms, seconds_for, serving, show, text_of
from companion.web.api.photo import MOST_PHOTOS

SMALL_HAND = 13
SAVES, SAVE_PAUSE = 100, 0.05


@dataclass(frozen=True)
class Result:
    label: dict
    missed: list[str]
    wrong: list[str]
    seconds: float

    @property
    def is_exact(self) -> bool:
        return not (self.missed or self.wrong)


def compare(labelled: Sequence[str], reported: Sequence[str]) -> tuple[list[str], list[str]]:
    """The labelled cards that were missed, and the reported ones that are wrong."""
    missed, wrong = Counter(labelled) - Counter(reported), []
    for card in (Counter(reported) - Counter(labelled)).elements():
        rank = card.rstrip("CDHS")
        if missed[rank]:
            missed[rank] -= 1
        else:
            wrong.append(card)
    return list(missed.elements()), wrong


def read(client: Client, folder: Path, label: dict) -> Result:
    file = FileStorage(BytesIO((folder / label["file"]).read_bytes()), "photo")
    boundary, body = encode_multipart({"file": file, "decks": str(label.get("decks", 1))})
    kind, began = f"multipart/form-data; boundary={boundary}", perf_counter()
    answer = client.send("/api/photo", body, Content_Type=kind)
    seconds = perf_counter() - began
    reported = [each["card"] for each in json.loads(text_of(answer))["cards"]]
    return Result(label, *compare(label["cards"], reported), seconds)


def show_figures(name: str, results: Sequence[Result]) -> None:
    def share(part: int, whole: int) -> str:
        return f"{part / whole:.1%} of {whole}" if whole else "none"

    labelled = sum(len(each.label["cards"]) for each in results)
    right = labelled - sum(len(each.missed) for each in results)
    reported = right + sum(len(each.wrong) for each in results)
    small = [each.is_exact for each in results if len(each.label["cards"]) <= SMALL_HAND]
    seconds = [each.seconds for each in results]
    shares = share(right, labelled), share(right, reported), share(sum(small), len(small))
    show(f"{name} ({len(results)})", *shares, f"{median(seconds):.2f}, {max(seconds):.2f} s")


def show_reading(server: Server, folder: Path, labels: Sequence[dict], failures: bool) -> None:
    client, idle = Client(server).found_group(), server.megabytes
    first = read(client, folder, labels[0])
    results = [read(client, folder, label) for label in labels]
    show("Photos", "Cards found", "Reported right", "Small hands exact", "Median, slowest")
    for kind in dict.fromkeys(label["kind"] for label in labels if "kind" in label):
        show_figures(kind, [each for each in results if each.label.get("kind") == kind])
    show_figures("All", results)
    show("The first, which loads the extra", f"{first.seconds:.2f} s")
    show("Memory before and after", f"{idle:.0f} MB", f"{server.megabytes:.0f} MB")
    for each in results:
        if failures and not each.is_exact:
            print(f"  {each.label['file']}: missed {each.missed}, wrong {each.wrong}")


def show_saves(server: Server, folder: Path, labels: Sequence[dict]) -> None:
    table, rng, done = Client(server).found_group(), random.Random(0), threading.Event()
    game = table.start(target=None)

    def save(name: str) -> None:
        seconds = []
        for _ in range(SAVES):
            seconds.append(seconds_for(lambda: table.api(f"{game}/hands", any_hand(rng))))
            sleep(SAVE_PAUSE)
        show(name, ms(median(seconds)), ms(max(seconds)))

    def send_photos(client: Client) -> None:
        while not done.is_set():
            read(client, folder, random.choice(labels))

    show(f"{SAVES} saves at another table", "Median", "Slowest")
    save("With no photos")
    with ThreadPoolExecutor(MOST_PHOTOS) as pool:
        phones = [Client(server).found_group() for _ in range(MOST_PHOTOS)]
        streams = [pool.submit(send_photos, phone) for phone in phones]
        try:
            save(f"While {MOST_PHOTOS} phones send one photo after another")
        finally:
            done.set()
    for stream in streams:
        stream.result()  # A photo that fails stops the benchmark.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--failures", action="store_true", help="list what each photo got wrong")
    options = parser.parse_args()
    lines = (options.folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = [json.loads(line) for line in lines if line.strip()]
    with serving() as server:
        show_reading(server, options.folder, labels, options.failures)
        show_saves(server, options.folder, labels)


if __name__ == "__main__":
    main()
