"""Rummikub: openings, turns, and a table that has been muddled."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.rules.cards.card import KING, Card, in_order, without
from companion.rules.games.rummikub.settings import RummikubRules
from companion.rules.melds.arrangements import arrange_all
from companion.rules.melds.meld import Meld, as_laid
from companion.rules.melds.turn_plans import TurnPlan
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, MeldList, all_of, check_melds, check_pack
from companion.rules.rulings.inputs import Groups, Input, Told, melds_input, yes_or_no
from companion.rules.rulings.melding import best_reading, find_fault, is_meld, worth
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    ALL_PUBLIC,
    Need,
    Public,
    Ruling,
    it_depends,
    meld_rows,
    row,
    the,
)
from companion.rules.words import counted

ILLEGAL = "Not a legal turn"
PUT_BACK = "Put the table back as it was, and draw three tiles."
NEEDS_BEFORE = Need("before", "Which sets were on the table before the turn?")


def valid_opening(rules: RummikubRules, melds: MeldList) -> Ruling:
    if fault := find_fault(melds, rules, "Not an opening"):
        return fault
    read = [best_reading(meld, rules) for meld in melds]
    points, minimum = sum(worth(meld, rules) for meld in read), rules.opening_minimum
    reason = f"These count {points}, and an opening needs {minimum}."
    if points >= minimum:
        return Ruling(True, f"Opens with {points}", reason, "opening", meld_rows(read, rules))
    fix = f"It needs {minimum - points} more from your own rack."
    return Ruling(False, "Not enough to open", reason, "opening", meld_rows(read, rules), fix)


def best_opening(rack: CardList, rules: RummikubRules) -> tuple[Meld, ...]:
    """The sets from this rack that count the most."""
    plan = TurnPlan(rack, rules)
    plan.price_cards(_most_for)
    plan.allow_worth(_uncut_sets(plan), lambda meld: worth(meld, rules))
    turn = plan.best()
    assert turn, "Playing nothing is always possible."
    return turn.melds


def _uncut_sets(plan: TurnPlan) -> Iterator[Meld]:
    """A joker's worth depends on its place, so every place is tried."""
    shapes = plan.rules.shapes
    for size in shapes.sets:
        yield from plan.melds("set", size)
    for size in shapes.runs[: len(plan.wild) + shapes.runs[0]]:
        yield from (run for run in plan.melds("run", size) if not _splits(run, shapes.runs[0]))


def _splits(run: Meld, shortest: int) -> bool:
    real = [at for at, tile in enumerate(run) if not tile.is_joker]
    return any(real[0] < cut <= real[-1] for cut in range(shortest, len(run) - shortest + 1))


def _most_for(tile: Card) -> int:
    return KING if tile.is_joker else tile.rank


def can_open(rules: RummikubRules, rack: CardList) -> Ruling:
    check_pack(rules, rack=rack)
    melds = best_opening(rack, rules)
    points, minimum = sum(worth(meld, rules) for meld in melds), rules.opening_minimum
    left = without(rack, (tile for meld in melds for tile in meld))
    sets = meld_rows(melds, rules)
    rows = sets + row("Left on the rack", in_order(left))
    reason = f"The most that this rack lays is {points}, and an opening needs {minimum}."
    if melds and points >= minimum:
        public = Public(f"These count {points}, and an opening needs {minimum}.", sets)
        return Ruling(True, f"Opens with {points}", reason, "opening", rows, public=public)
    fix = f"It needs {minimum - points} more."
    if not melds:
        reason, fix = "No three of these tiles make a set.", ""
    public = Public("This rack does not hold an opening.")
    return Ruling(False, "Not yet", reason, "opening", rows, fix, public=public)


def legal_turn(
    rules: RummikubRules,
    after: MeldList,
    before: MeldList | None = None,
    opened: bool = False,
    rack: CardList = (),
) -> Ruling:
    check_melds(before or (), rules, "before")
    check_pack(rules, before=all_of(before or ()), rack=rack)
    check_pack(rules, after=all_of(after))
    ruling = _judge_turn(rules, before or (), after, opened)
    if before is None:  # What is illegal on an empty table is illegal on any.
        if ruling.yes:
            return it_depends(NEEDS_BEFORE, "Every set is legal as it lies.", "rearrange")
    elif rack and (strays := without(all_of(after), [*all_of(before), *rack])):
        raise Refusal(f"Neither the table nor the rack held {the(in_order(strays))}.", "rack")
    return replace(ruling, public=ALL_PUBLIC)


def _as_it_lies(tiles: CardList, rules: RummikubRules) -> Meld:
    """Where the writing leaves a joker open, the player who laid it chooses."""
    return max(as_laid(tiles, rules), key=lambda meld: worth(meld, rules))


def _judge_turn(rules: RummikubRules, before: MeldList, after: MeldList, opened: bool) -> Ruling:
    added = in_order(without(all_of(after), all_of(before)))
    if gone := in_order(without(all_of(before), all_of(after))):
        reason = f"Nothing may go back to a rack, and the table has lost {the(gone)}."
        topic = "joker_swap" if gone[-1].is_joker else "rearrange"
        return Ruling(False, ILLEGAL, reason, topic, row("Taken off", gone, gone), PUT_BACK)
    if fault := find_fault(after, rules, ILLEGAL):
        return Ruling(False, ILLEGAL, fault.reason, fault.topic, fault.rows, PUT_BACK)
    rows = meld_rows((_as_it_lies(meld, rules) for meld in after), rules, added)
    if not added:
        reason = "A turn must add at least one tile from the rack."
        return Ruling(False, ILLEGAL, reason, "rearrange", rows, PUT_BACK)
    if not opened and (reason := _bad_opening(before, after, added, rules)):
        return Ruling(False, ILLEGAL, reason, "opening", rows, PUT_BACK)
    reason = f"It adds {counted(len(added), 'tile')}, takes none back and leaves every set legal."
    return Ruling(True, "A legal turn", reason, "rearrange" if opened else "opening", rows)


def _bad_opening(before: MeldList, after: MeldList, added: CardList, rules: RummikubRules) -> str:
    was, now = Counter(map(in_order, before)), Counter(map(in_order, after))
    if rules.play_on_opening:
        melds = best_opening(added, rules)
    elif was - now:
        return "The table's sets may be used only from the turn after you open."
    else:
        written = {in_order(tiles): tiles for tiles in after}
        melds = tuple(_as_it_lies(written[tiles], rules) for tiles in (now - was).elements())
    if not melds:
        return "An opening needs a set made wholly from your own rack."
    points = sum(worth(meld, rules) for meld in melds)
    if points < rules.opening_minimum:
        return (
            f"The sets from the rack count {points}, and an opening needs {rules.opening_minimum}."
        )
    return ""


def put_back(rules: RummikubRules, tiles: MeldList) -> Ruling:
    """How the `tiles` are grouped makes no difference."""
    loose = all_of(tiles)
    check_pack(rules, tiles=loose)
    melds = arrange_all(loose, rules)
    if melds is None:
        reason = "No arrangement puts every one of these tiles in a legal set."
        fix = "Look for a tile that came from a rack, or one that has gone missing."
        rows = row("The tiles", in_order(loose))
        return Ruling(False, "They do not all fit", reason, "failed_turn", rows, fix)
    reason = f"All {len(loose)} tiles fit into {counted(len(melds), 'legal set')}."
    return Ruling(True, "It goes back like this", reason, "rearrange", meld_rows(melds, rules))


def _sets(key: str, label: str) -> Input:
    return melds_input(key, label, "r7 r8 r9 / k5 b5 o5")


def _has_opened(rules: RummikubRules, told: Told) -> bool | None:
    """A rack only grows until its player opens, and an opening leaves sets on the table."""
    if "rack" in told and len(told["rack"]) < rules.hand_size:
        return True
    return False if told.get("before") == () else None


_OPENED = yes_or_no(
    "opened",
    "Had the player already opened?",
    "On an earlier turn",
    {True: "If they had already opened", False: "If this was their opening"},
    _has_opened,
)
_RACK = Input("rack", "Your rack", "In any order: r7 k13 JK", private=True)
RULINGS = (
    Question(
        "set",
        "Is this set legal?",
        is_meld,
        (Input("cards", "The tiles", "In any order: r7 r8 JK"),),
    ),
    Question(
        "opening",
        "Is this a valid opening?",
        valid_opening,
        (_sets("melds", "Sets from your rack"),),
    ),
    Question(
        "can_open",
        "Can this rack open?",
        can_open,
        (_RACK,),
    ),
    Question(
        "turn",
        "Was this turn legal?",
        legal_turn,
        (
            _sets("after", "Sets after the turn"),
            replace(_sets("before", "Sets before the turn"), none="The table was empty").if_known(),
            _OPENED,
            replace(_RACK, label="Their rack before", hint="To check the tiles added").if_known(),
        ),
    ),
    Question(
        "put_back",
        "How does this table go back together?",
        put_back,
        (Input("tiles", "Every tile on the table", "In any order", Groups()),),
    ),
)
