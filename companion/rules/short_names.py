"""Names cut to fit a column, so that no two look the same."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

ROOM = 9  # Letters, in the narrowest place that a name is shown.


def short_names(names: Sequence[str], room: int = ROOM) -> tuple[str, ...]:
    """Each name whole if it fits, or else its best form that could be nobody else's."""
    return _shortened(tuple(names), room)


@lru_cache(maxsize=256)
def _shortened(names: tuple[str, ...], room: int) -> tuple[str, ...]:
    forms = [[form for form in _forms(name, room) if len(form) <= room] for name in names]
    short = []
    for at, name in enumerate(names):
        taken = {form.casefold() for each in forms[:at] + forms[at + 1 :] for form in each}
        own = (form for form in forms[at] if form == name or form.casefold() not in taken)
        short.append(next(own, f"{name[: room - 3]}…{at + 1}"))
    return tuple(short)


def _forms(name: str, room: int) -> Iterator[str]:
    """The most natural first."""
    first, *later = name.split() or [name]
    yield name
    yield first
    if later:
        yield f"{first} {later[-1][0]}"
    for word in (first, *later):
        yield word if len(word) <= room else f"{word[: room - 2]}…"  # The dots are wide.
    if len(name) > room:
        yield from (f"{name[: room - 2 - tail]}…{name[-tail:]}" for tail in range(3, room - 3))
