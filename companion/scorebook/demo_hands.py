"""Hands that could have happened, as a table would enter them, for the sample group."""

from collections import Counter
from collections.abc import Callable, Mapping
from random import Random

Skills = Mapping[str, float]  # By name, in seat order.
Entered = dict[str, object]


def _best(skills: Skills, luck: Random) -> str:
    return luck.choices(list(skills), list(skills.values()))[0]


def _caught_with(skills: Skills, out: str, usually: int, luck: Random) -> dict[str, int]:
    others = (name for name in skills if name != out)
    return {name: round(luck.triangular(1, 3 * usually, usually / 2)) for name in others}


def _beginner(skills: Skills, luck: Random) -> Entered:
    return {"out": _best(skills, luck)}


def _straight(skills: Skills, luck: Random) -> Entered:
    out = _best(skills, luck)
    return {"out": out, "left": _caught_with(skills, out, 15, luck), "rummy": luck.random() < 0.07}


def _rummikub(skills: Skills, luck: Random) -> Entered:
    out = _best(skills, luck)
    return {"out": out, "left": _caught_with(skills, out, 22, luck)}


def _five_hundred(skills: Skills, luck: Random) -> Entered:
    out = _best(skills, luck)
    points = {name: round(luck.gauss(40, 35)) for name in skills}
    return {"out": out, "points": points | {out: luck.randint(55, 135)}}


def _gin(skills: Skills, luck: Random) -> Entered:
    out = _best(skills, luck)
    deadwood = 0 if luck.random() < 0.18 else luck.randint(1, 8)
    return {"out": out, "left": _caught_with(skills, out, 16, luck) | {out: deadwood}}


def _oklahoma(skills: Skills, luck: Random) -> Entered:
    return _gin(skills, luck) | {"upcard": luck.choice(("8H", "9C", "10S", "JD", "QC", "KH"))}


def _spades(skills: Skills, luck: Random) -> Entered:
    taken = Counter(_best(skills, luck) for _ in range(13))
    bids: dict[str, int | str] = {}
    for name in skills:
        bids[name] = max(1, taken[name] + luck.choice((-1, -1, 0, 0, 0, 0, 1)))
        if taken[name] == 0 or (taken[name] == 1 and luck.random() < 0.1):
            bids[name] = "nil"
    return {"bids": bids, "tricks": {name: taken[name] for name in skills}}


def _euchre(skills: Skills, luck: Random) -> Entered:
    tricks = luck.choice((1, 2, 3, 3, 3, 4, 4, 5))
    return {"maker": _best(skills, luck), "tricks": tricks, "alone": luck.random() < 0.04 * tricks}


def _tally(skills: Skills, luck: Random) -> Entered:
    return {"points": {name: round(luck.uniform(5, 40) * skills[name]) for name in skills}}


_INVENTORS: dict[str, Callable[[Skills, Random], Entered]] = {
    "beginner": _beginner,
    "straight": _straight,
    "rummy500": _five_hundred,
    "rummy500_simple": _five_hundred,
    "gin": _gin,
    "oklahoma": _oklahoma,
    "hollywood": _gin,
    "rummikub": _rummikub,
    "spades": _spades,
    "euchre": _euchre,
    "tally": _tally,
}


def invent_hand(kind: str, skills: Skills, luck: Random) -> Entered:
    return _INVENTORS[kind](skills, luck)
