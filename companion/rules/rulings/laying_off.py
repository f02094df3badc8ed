"""Can these cards be laid off, and where?"""

from dataclasses import replace

from companion.rules.cards.card import JOKER, Card, in_order, spelled, without
from companion.rules.entry.cells import Cards
from companion.rules.melds.lay_offs import Placing, joker_in_the_way, place_all
from companion.rules.melds.meld import Meld, as_laid
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.verdicts import wild_limit_sentence
from companion.rules.refusal import Refusal
from companion.rules.rulings.checks import CardList, MeldList, all_of, check_melds, check_pack
from companion.rules.rulings.inputs import HAS_MELDED, TABLE, Case, HowMany, Input, Told
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import (
    CardRow,
    Mark,
    Need,
    Ruling,
    it_depends,
    lay_off_rows,
    meld_rows,
    row,
    the,
)
from companion.rules.words import counted, in_words

MOST_LAY_OFFS = 26
FEW_LAY_OFFS = 4  # Among more, the other places for each card would only be clutter.
NO = "No lay-off"
NEEDS_TABLE = Need(TABLE.key, "Which melds are on the table?")


def cap_for(holding: int, rules: MeldRules) -> int | None:
    """The most lay-offs in a turn that is played from a hand of this size, after drawing."""
    return rules.lay_off_cap if holding <= rules.lay_off_cap_at else None


def cap_sentence(rules: MeldRules) -> str:
    allowed = f"lay off only {rules.lay_off_cap} a turn" if rules.lay_off_cap else "not lay off"
    return f"Holding {counted(rules.lay_off_cap_at, 'card')} or fewer, you may {allowed}."


def can_lay_off(
    rules: MeldRules,
    cards: CardList,
    table: MeldList | None = None,
    melded: bool = False,
    holding: int | None = None,
    barred: str = "",
) -> Ruling:
    """`barred` is a game's own reason why nothing may be laid off just now."""
    check_melds(table or (), rules, "table")
    check_pack(rules, table=all_of(table or ()), cards=cards)
    if holding is not None and holding < len(cards):
        raise Refusal(f"You hold at least the {len(cards)} cards to lay off.", "holding")
    bar = ("lay_off", barred) if barred else _barred(rules, len(cards), melded, holding)
    if bar:
        topic, reason = bar
        return Ruling(False, NO, reason, topic, row("Your cards", cards, cards))
    if table is None:
        reason = "A lay-off must fit a meld that is on the table."
        return it_depends(NEEDS_TABLE, reason, "lay_off", row("Your cards", cards))
    placing = place_all(cards, table, rules)
    if placing is None:
        return _does_not_fit(cards, table, rules)

    rows = lay_off_rows(table, placing.melds)
    others = _other_places(cards, table, placing, rules)
    for (card, _), meld in others.items():
        rows += row("Or", meld, [card], Mark.ADDED)
    floats = rules.floating and holding in (None, len(cards))
    warning = "If that leaves you no card to discard, you float." if floats else ""
    if len(cards) == 1:
        onto = (placing.lay_offs[0].onto, *(at for _, at in others))
        places = " or on ".join(spelled(table[at]) for at in onto)
        reason = f"The {cards[0]} goes on {places}."
        return Ruling(True, "Lay it off", reason, "lay_off", rows, warning=warning)
    order = [cards[lay.card] for lay in placing.lay_offs]
    reason = f"They all fit, in this order: {spelled(order)}."
    return Ruling(True, "Lay them off", reason, "lay_off", rows, warning=warning)


def places_for(card: Card, table: MeldList, rules: MeldRules, but: int) -> dict[int, Meld]:
    """By their place on the table, the other melds that are sure to take the card, with it on."""
    places = {}
    for at, cards in enumerate(table):
        grown = [] if at == but else [m.ends_with(card, rules) for m in as_laid(cards, rules)]
        if grown and all(grown):
            places[at] = grown[0][0]
    return places


def _other_places(
    cards: CardList, table: MeldList, placing: Placing, rules: MeldRules
) -> dict[tuple[Card, int], Meld]:
    """Where else each card could go, and leave the rest a place."""
    others = {}
    for lay in placing.lay_offs if len(cards) <= FEW_LAY_OFFS else ():
        card = cards[lay.card]
        for at, meld in places_for(card, table, rules, but=lay.onto).items():
            rest, after = without(cards, [card]), [*table[:at], meld.cards, *table[at + 1 :]]
            is_shown = card in without(placing.melds[at], table[at])
            if not is_shown and (not rest or place_all(rest, after, rules)):
                others[card, at] = meld
    return others


def _barred(
    rules: MeldRules, count: int, melded: bool, holding: int | None
) -> tuple[str, str] | None:
    """The topic and sentence of a rule against laying off this many cards."""
    if rules.lay_off == "none":
        return "lay_off", "At this table nothing may be added to a meld once it is down."
    if rules.lay_off == "after_own_meld" and not melded:
        return "lay_off", "You need a meld of your own before you may lay off."
    if rules.points_to_open and not melded:
        return "opening", f"You need melds that count {rules.points_to_open} before you lay off."
    if holding is None:
        return None
    if (cap := cap_for(holding, rules)) is not None and count > cap:
        return "lay_off", cap_sentence(rules)
    if rules.must_keep_a_discard and holding == count:
        return "last_discard", "You must discard to go out, and this leaves nothing to discard."
    return None


def _does_not_fit(cards: CardList, table: MeldList, rules: MeldRules) -> Ruling:
    options = [as_laid(meld, rules) for meld in table]
    stuck = sorted(in_order(cards), key=rules.is_wild)
    while fitted := _fit_one(stuck, options, rules):
        stuck.remove(fitted)
    melds = [meld for each in options for meld in each]
    topic, fix = _nearest_fix(stuck[0], melds, rules)
    reason = f"No meld on the table has a place for {the(stuck)}."
    if len(stuck) < len(cards):
        reason = f"With the others laid off, no meld has a place for {the(stuck)}."
    rows = row("Your cards", cards, stuck)
    for meld in table:
        rows += _table_row(meld, rules)
    return Ruling(False, NO, reason, topic, rows, joker_in_the_way(stuck[0], table, rules) or fix)


def _table_row(cards: CardList, rules: MeldRules) -> tuple[CardRow, ...]:
    melds = as_laid(cards, rules)
    return meld_rows(melds, rules) if len(melds) == 1 else row("Meld", cards)


def _fit_one(cards: CardList, options: list[list[Meld]], rules: MeldRules) -> Card | None:
    """Add the first card that fits to the table, and say which it was."""
    for card in cards:
        for at, melds in enumerate(options):
            if grown := [longer for meld in melds for longer in meld.ends_with(card, rules)]:
                options[at] = list({(m.rank, m.suit): m for m in grown}.values())
                return card
    return None


def _nearest_fix(card: Card, melds: list[Meld], rules: MeldRules) -> tuple[str, str]:
    """The deciding topic, and what would let the card go on."""
    for meld in melds:
        if grown := meld.stretched(card, 1, rules) or meld.stretched(card, -1, rules):
            return "jokers", wild_limit_sentence(len(grown), rules)
    if any(meld.ends_with(card, replace(rules, ace="high_or_low")) for meld in melds):
        return "ace_high", f"With aces {'low' if rules.ace == 'high' else 'high'} it would fit."
    if any(meld.ends_with(card, replace(rules, ace="around")) for meld in melds):
        return "wrap", "If runs went round the corner it would fit."
    for meld in melds:
        for end in (1, -1) if meld.kind == "run" else ():
            bridged = meld.plus(JOKER, end, rules)
            if bridged and bridged.plus(card, end, rules):
                gap = meld.card_at(len(meld) if end > 0 else -1)
                return "lay_off", f"The {card} needs the {gap} there first."
    for meld in melds:
        if meld.kind == "set" and meld.rank == card.rank:
            if len(meld) == rules.shapes.sets[-1]:
                return "set", f"A set holds {in_words(len(meld))} cards at most."
            return "duplicate_suits", "If a set could repeat a suit it would fit."
    return "lay_off", ""


def _holdings(rules: MeldRules, told: Told) -> tuple[Case, ...]:
    """Too many cards for any rule to bite, and else as few as could be, where that is barred."""
    count = len(told["cards"])
    cap = cap_for(count, rules)
    if cap is not None and count > cap:
        plenty = rules.lay_off_cap_at
    elif rules.must_keep_a_discard:
        plenty = count
    else:
        return ()
    return Case(plenty + 1, f"If you hold more than {counted(plenty, 'card')}"), Case(count)


TO_LAY_OFF = Input(
    "cards", "Cards to lay off", "One or more", Cards(MOST_LAY_OFFS, needs_suits=True)
)
HOLDING = Input(
    "holding", "How many cards do you hold?", "After drawing", HowMany(), cases=_holdings
).if_known(lambda rules: rules.lay_off_cap is not None or rules.must_keep_a_discard)
LAY_OFF = Question(
    "lay_off", "Can I lay this off?", can_lay_off, (TO_LAY_OFF, TABLE, HAS_MELDED, HOLDING)
)
