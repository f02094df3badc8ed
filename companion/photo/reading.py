"""The cards in a photo, as a table needs them."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from companion.photo.grouping import in_groups
from companion.photo.indices import find_indices
from companion.photo.joining import SeenCard, join
from companion.photo.opening import upright
from companion.photo.quality import fault_in
from companion.rules import PRESETS, Card, Rules, judge_meld
from companion.rules.cards.pack import find_surplus
from companion.rules.words import listed

NO_CARDS = "No cards were found. Spread them so that a corner of each shows, and fill the picture."
INDEX_CORNERS = ((-0.35, -0.6), (0.35, -0.6), (0.35, 0.6), (-0.35, 0.6))  # In lengths.


@dataclass(frozen=True)
class ReadCard:
    card: Card
    is_sure: bool
    box: tuple[int, int, int, int]  # Around its clearest index: left, top, right, bottom.


@dataclass(frozen=True)
class Reading:
    size: tuple[int, int]
    groups: Sequence[Sequence[ReadCard]]  # Cards that lie together, in the order that they lie in.
    are_melds: bool
    advice: str | None


def read_photo(photo: Image.Image, decks: int = 1, rules: Rules | None = None) -> Reading:
    """Of a photo from `open_photo`. With `rules`, only the cards that their pack has."""
    picture, size = upright(photo)
    seen = join(find_indices(picture), decks)
    strays = [each.card for each in seen if rules and find_surplus([each.card], rules)]
    cards = [each for each in seen if each.card not in strays]
    groups = [[_read(each, picture, size) for each in group] for group in in_groups(cards)]
    are_melds = rules is not None and _are_melds(groups, rules)
    return Reading(size, groups, are_melds, _advice(picture, cards, strays))


def _advice(picture: Image.Image, cards: Sequence[SeenCard], strays: Sequence[Card]) -> str | None:
    is_clear = cards and all(each.is_sure for each in cards)
    if not is_clear and (fault := fault_in(picture)):
        return fault
    if strays:
        left_out = listed(f"the {card}" for card in dict.fromkeys(strays))
        return f"Left out, since this table’s pack has none: {left_out}."
    return None if cards else NO_CARDS


def _read(seen: SeenCard, picture: Image.Image, size: tuple[int, int]) -> ReadCard:
    pose = seen.indices[0].pose.scaled(max(size) / max(picture.size))
    xs, ys = (
        [round(min(max(place, 0), most)) for place in axis]
        for *axis, most in zip(*(pose.at(*corner) for corner in INDEX_CORNERS), size, strict=True)
    )
    return ReadCard(seen.card, seen.is_sure, (min(xs), min(ys), max(xs), max(ys)))


def _are_melds(groups: Sequence[Sequence[ReadCard]], rules: Rules) -> bool:
    if not (groups and PRESETS[rules.game].has_melds):
        return False
    return all(judge_meld([each.card for each in group], rules).legal for group in groups)
