"""Small pieces of English that the app's sentences share."""

from collections.abc import Iterable
from datetime import date

LONGEST_QUOTE = 30


def listed(items: Iterable[object], last: str = "and") -> str:
    """Ann, Bo and Cy."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("x") else "s")


def counted(number: int, noun: str) -> str:
    """1 hand, 2 hands."""
    return f"{number} {noun if number == 1 else plural(noun)}"


def signed(number: int) -> str:
    """With a real minus sign, which is as wide as a digit."""
    return str(number).replace("-", "−")


def day(night: date) -> str:
    """2 Jan 2027, which reads the same in every country."""
    return f"{night.day} {night:%b %Y}"


def quoted(value: object) -> str:
    """What somebody typed, cut short and safe to print."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[: LONGEST_QUOTE + 1])
    return f"“{text[:LONGEST_QUOTE]}…”" if len(text) > LONGEST_QUOTE else f"“{text}”"


def in_words(number: int) -> str:
    """A number of cards as it is said."""
    words = "none one two three four five six seven eight nine ten eleven twelve thirteen"
    return words.split()[number] if number <= 13 else str(number)
