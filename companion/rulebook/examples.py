"""Drawn examples: cards or tiles, with what the rules make of them."""

from dataclasses import dataclass

from companion.rulebook.book_files import Page
from companion.rulebook.wording import wording
from companion.rules import PRESETS, Card, Rules, judge_meld, parse_cards

Groups = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Example:
    groups: Groups  # Drawn with a gap between them.
    caption: str
    legal: bool | None = None  # Whether every group is a meld; None where that is not the point.
    points: int | None = None
    marked: tuple[Card, ...] = ()  # The cards to draw the eye to.

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for group in self.groups for card in group)


def examples_of(page: Page, rules: Rules) -> tuple[Example, ...]:
    """The examples on a page that apply at this table."""
    written = (e for e in page.get("examples", ()) if wording(rules).holds(e.get("when", True)))
    return tuple(_example(entry, rules) for entry in written if not _is_upset(entry, rules))


def _is_upset(entry: Page, rules: Rules) -> bool:
    """Whether a card in it is wild at this table, which it was not written for."""
    if "{" in entry["cards"]:
        return False
    usual = PRESETS[rules.game].defaults
    cards = (card for group in parse_groups(entry["cards"], rules) for card in group)
    return any(rules.is_wild(card) and not usual.is_wild(card) for card in cards)


def parse_groups(text: str, rules: Rules) -> Groups:
    return tuple(parse_cards(group, rules) for group in text.split("|") if group)


def _example(entry: Page, rules: Rules) -> Example:
    groups = parse_groups(wording(rules).text(entry["cards"]), rules)
    return Example(
        groups,
        wording(rules).text(entry["caption"]),
        legal=wording(rules).holds(entry["legal"]) if "legal" in entry else None,
        points=_points(groups, entry["counts"], rules) if "counts" in entry else None,
        marked=parse_cards(entry.get("marked", ""), rules),
    )


def _points(groups: Groups, counts: str, rules: Rules) -> int:
    if counts == "held":
        return sum(rules.points(group) for group in groups)
    melds = (judge_meld(group, rules).meld for group in groups)
    return sum(meld.points(rules) for meld in melds if meld)
