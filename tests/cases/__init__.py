"""Inputs with right answers, one JSON object a line."""

import json
from pathlib import Path


def load(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
