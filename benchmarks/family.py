"""Ten years of a family's scores, made up and imported."""

import json
import random
from datetime import date, timedelta
from io import BytesIO

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.serving import PLAYERS, Client, text_of

HANDS_A_GAME, HANDS_A_FILE, NIGHTS = 8, 10_000, 520
ROSTER = [*PLAYERS, "Ed", "Flo"]
KINDS = ("straight", "rummy500", "rummikub")
FIRST_NIGHT = date.today() - timedelta(weeks=NIGHTS + 1)


def family_log(rng: random.Random, first: int, hands: int, total: int) -> bytes:
    """Part of a family's spreadsheet: four of six players at each game."""
    rows = ["Date,Game," + ",".join(ROSTER)]
    for hand in range(first, first + hands, HANDS_A_GAME):
        night, table = FIRST_NIGHT + timedelta(weeks=NIGHTS * hand // total), rng.sample(ROSTER, 4)
        for _ in range(HANDS_A_GAME):
            points = (str(rng.randint(-60, 120)) if name in table else "" for name in ROSTER)
            rows.append(f"{night},{hand // HANDS_A_GAME + 1},{','.join(points)}")
    return "\n".join(rows).encode()


def upload(client: Client, content: bytes, **answers: str) -> list[int]:
    boundary, body = encode_multipart({"file": FileStorage(BytesIO(content), "log"), **answers})
    kind = f"multipart/form-data; boundary={boundary}"
    return list(json.loads(text_of(client.send("/api/import", body, Content_Type=kind)))["games"])


def fill(client: Client, rng: random.Random, total: int) -> None:
    size = min(HANDS_A_FILE, total // 5)
    for at, first in enumerate(range(0, total, size)):
        upload(
            client, family_log(rng, first, size, total), game=KINDS[at % len(KINDS)], split="games"
        )
