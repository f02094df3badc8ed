from random import Random

import pytest

from companion.rules.short_names import ROOM, short_names


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Grandma Josephine", "Grandma Margaret", "Ann"], ["Grandma J", "Grandma M", "Ann"]),
        (["Grandma Josephine", "Grandma Joan"], ["Josephine", "Joan"]),
        (["Christopher Lee", "Ann", "Ann Margaret"], ["Christo…", "Ann", "Ann M"]),
        (["Christopher", "Christophe"], ["Chri…her", "Chri…phe"]),
    ],
)
def test_a_long_name_keeps_what_tells_it_apart(names, short):
    assert list(short_names(names)) == short


def test_short_names_always_fit_and_differ():
    luck = Random(1)
    for _ in range(300):
        stem = "".join(luck.choices("ab ", k=luck.randint(0, 20)))
        endings = ("".join(luck.choices("ab ", k=luck.randint(1, 12))) for _ in range(12))
        names = sorted({" ".join(f"A{stem}{ending}".split()) for ending in endings})
        short = short_names(names)
        assert len(set(short)) == len(names)
        assert max(map(len, short)) <= ROOM
