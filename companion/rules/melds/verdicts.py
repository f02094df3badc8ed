"""Is this a meld? The answer, with its reason."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import singledispatch

from companion.rules.cards.card import JOKER, KING, RANK_WORDS, Card, in_order, without
from companion.rules.cards.pack import find_surplus
from companion.rules.melds.meld import Meld, built_on, cards_in_words, readings, runs_of
from companion.rules.melds.meld_rules import MeldRules, with_melds
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules
from companion.rules.words import counted, in_words, listed


@dataclass(frozen=True)
class Verdict:
    legal: bool
    reason: str
    topic: str  # The rulebook topic that decides it.
    cards: tuple[Card, ...] = ()  # As they should be drawn.
    offending: tuple[Card, ...] = ()
    fix: str = ""  # The nearest way to make it legal, where there is one.
    meld: Meld | None = None

    @property
    def kind(self) -> str | None:
        return self.meld.kind if self.meld else None


def judge_meld(cards: Iterable[Card], rules: Rules) -> Verdict:
    """Whether these cards, all together and in any order, are one meld at this table."""
    cards, rules = in_order(cards), with_melds(rules)
    if surplus := find_surplus(cards, rules):
        return Verdict(False, surplus.reason, surplus.topic, cards, (surplus.card,))
    return verdict_on(rules, cards)


@singledispatch
def verdict_on(rules: MeldRules, cards: tuple[Card, ...]) -> Verdict:
    """A game whose `shapes` do not say it all registers its own."""
    if melds := readings(cards, rules):
        return legal_meld(melds[0], rules)

    real = [card for card in cards if not rules.is_wild(card)]
    if len(cards) < rules.shapes.fewest:
        return _too_few(cards, real, rules)
    if not real:
        return _all_wild(cards, rules)
    if rules.shapes.most_wild and (too_wild := _too_wild(cards, real, rules)):
        return too_wild
    if real[0].rank == real[-1].rank:
        return _bad_set(cards, real, rules)
    if not rules.shapes.runs:
        return _not_a_set(cards, real)
    if len({card.suit for card in real} - {None}) <= 1:
        return _bad_run(cards, real, rules)
    return _mixed(cards, real, rules)


def _set_word(rules: MeldRules) -> str:
    return "group" if rules.tiles else "set"


def _suit_word(rules: MeldRules) -> str:
    return "colour" if rules.tiles else "suit"


def _the(cards: Iterable[Card], last: str = "and") -> str:
    return listed((f"the {card}" for card in dict.fromkeys(cards)), last)


def _does_not(cards: Sequence[Card]) -> str:
    return "does not" if len(set(cards)) == 1 else "do not"


def legal_meld(meld: Meld, rules: MeldRules) -> Verdict:
    suits_matter = meld.kind == "run" or (rules.copies > 1 and not rules.duplicate_suits)
    if suits_matter and any(card.suit is None and not rules.is_wild(card) for card in meld):
        example = "r7" if rules.tiles else "7H"
        raise Refusal(f"That depends on the {_suit_word(rules)}s. Add them, as in {example}.")
    if meld.kind == "set":
        rank = f"{meld.rank}s" if rules.tiles else f"{RANK_WORDS[meld.rank]}s".replace("xs", "xes")
        reason = f"A {_set_word(rules)} of {in_words(len(meld))} {rank}"
    else:
        reason = f"A run from {meld.card_at(0)} to {meld.card_at(len(meld) - 1)}"
    if meld.stood_for:
        reason += f", with {_roles(meld)}"
    return Verdict(True, reason + ".", meld.kind, meld.cards, meld=meld)


def _roles(meld: Meld) -> str:
    """The 2♠ standing for the 5♥ and the joker for the 6♥."""
    roles: dict[Card, list[Card]] = {}
    for place, card in enumerate(meld):
        if stands_for := meld.stands_for(place):
            roles.setdefault(card, []).append(stands_for)
    if meld.kind == "set":
        return f"{cards_in_words([card for card in meld if card in roles])} filling in"
    parts = [
        f"{cards_in_words([card] * len(each))} for {_the(each)}" for card, each in roles.items()
    ]
    return listed(parts).replace(" for ", " standing for ", 1)


def _all_wild(cards: tuple[Card, ...], rules: MeldRules) -> Verdict:
    shapes = rules.shapes
    if cards[0].is_joker or not shapes.wild_is_itself:
        return Verdict(False, f"A meld needs at least one real {rules.piece}.", "jokers", cards)
    if len(cards) in shapes.sets or len(cards) in shapes.runs:
        return Verdict(False, wild_limit_sentence(len(cards), rules), "jokers", cards)
    most = max([*shapes.sets, *shapes.runs])
    reason = f"Not a meld: it holds {in_words(most)} cards at most."
    return Verdict(False, reason, "run", cards, cards[most:])


def wild_limit_sentence(size: int, rules: MeldRules) -> str:
    most = rules.shapes.wild_limit(size)
    allowed = "no wild cards" if not most else f"only {in_words(most)} wild card{'s' * (most > 1)}"
    return f"A meld of {in_words(size)} cards may hold {allowed}."


def _too_wild(cards: tuple[Card, ...], real: list[Card], rules: MeldRules) -> Verdict | None:
    """The verdict on cards that would be a meld but for the limit on wild cards."""
    wild = without(cards, real)
    melds = built_on(real, wild, rules.shapes)
    if not melds:
        return None
    meld = min(melds, key=lambda meld: len(meld.stood_for))
    standing = tuple(card for place, card in enumerate(meld) if meld.stands_for(place))
    fix = f"This one holds {in_words(len(standing))}."
    return Verdict(
        False, wild_limit_sentence(len(cards), rules), "jokers", meld.cards, standing, fix
    )


def _not_a_set(cards: tuple[Card, ...], real: list[Card]) -> Verdict:
    rank = Counter(card.rank for card in real).most_common(1)[0][0]
    odd = tuple(card for card in real if card.rank != rank)
    reason = "Not a meld: this game has no runs, and a set is all of one rank."
    return Verdict(False, reason, "set", cards, odd)


def _too_few(cards: tuple[Card, ...], real: list[Card], rules: MeldRules) -> Verdict:
    shapes, fewest = rules.shapes, in_words(rules.shapes.fewest)
    reason = f"A meld needs at least {fewest} {rules.piece}s, and this is {len(cards) or 'none'}."
    if len(real) + 1 in shapes.runs[:1] and (runs := runs_of(real, len(real) + 1, shapes)):
        wanted = [run.stood_for[0] for run in reversed(runs)]
        return Verdict(False, reason, "run", cards, fix=f"It needs {_the(wanted, 'or')}.")
    if len(real) + 1 == shapes.sets[0] and real[0].rank == real[-1].rank:
        return Verdict(False, reason, "set", cards, fix=f"It needs another {real[0].face}.")
    return Verdict(False, reason, "set", cards)


def _bad_set(cards: tuple[Card, ...], real: list[Card], rules: MeldRules) -> Verdict:
    name, most = _set_word(rules), rules.shapes.sets[-1]
    if len(cards) > most:
        reason = f"Not a {name}: it holds {in_words(most)} {rules.piece}s at most."
        fix = f"Keep {counted(len(cards) - most, rules.piece)} back."
        return Verdict(False, reason, "set", cards, cards[most:], fix)
    twice = Counter(card for card in real if card.suit is not None).most_common(1)[0][0]
    reason = f"Not a {name}: the {twice} is in it twice, and each {_suit_word(rules)} may be once."
    fix = "" if rules.tiles else "If a set could repeat a suit it would be."
    return Verdict(False, reason, "duplicate_suits", cards, (twice,), fix)


def _bad_run(cards: tuple[Card, ...], real: list[Card], rules: MeldRules) -> Verdict:
    rank, times = Counter(card.rank for card in real).most_common(1)[0]
    if times > 1:
        twice = next(card for card in real if card.rank == rank)
        return Verdict(False, f"Not a run: the {twice} is in it twice.", "run", cards, (twice,))
    shapes = rules.shapes
    if len(cards) not in shapes.runs:
        fewest, most = shapes.runs[0], shapes.runs[-1]
        size, limit = (most, "at most") if len(cards) > most else (fewest, "at least")
        reason = f"Not a run: a run has {in_words(size)} {rules.piece}s {limit}."
        return Verdict(False, reason, "run", cards, cards[most:])

    high = runs_of(real, len(cards), shapes._replace(ace="high_or_low"))
    if wrapped := high or runs_of(real, len(cards), shapes._replace(ace="around")):
        drawn = wrapped[0].cards
        past_king = drawn[KING + 1 - wrapped[0].rank :]
        if rules.tiles:
            return Verdict(False, "Not a run: 1 never follows 13.", "wrap", drawn, past_king)
        if high and shapes.ace == "high":
            reason, fix = "Not a run: aces are high at this table.", "With aces low it would be."
            return Verdict(False, reason, "ace_high", drawn, drawn[:1], fix)
        if high:
            reason, fix = "Not a run: aces are low at this table.", "With aces high it would be."
            return Verdict(False, reason, "ace_high", drawn, past_king, fix)
        reason = "Not a run: it cannot turn the corner from king through ace to two."
        fix = "If runs went round the corner it would be."
        return Verdict(False, reason, "wrap", drawn, past_king, fix)
    return _gap(cards, real, rules)


def _gap(cards: tuple[Card, ...], real: list[Card], rules: MeldRules) -> Verdict:
    lengths = range(len(cards) + 1, KING + 1)
    any_length = rules.shapes._replace(runs=range(KING + 1))
    filled = next(run for length in lengths for run in runs_of(real, length, any_length))
    short = len(filled) - len(cards)
    missing = filled.stood_for
    fix = f"It needs {_the(missing[-short:])}." if short <= 2 else ""
    jokers = tuple(filter(rules.is_wild, cards))
    drawn = tuple(card for card in filled if not card.is_joker) + jokers
    gap_at = filled.cards.index(JOKER)
    after_gap = next(card for card in filled.cards[gap_at:] if not card.is_joker)
    reason = (
        f"Not a run: there is a gap between the {filled.cards[gap_at - 1]} and the {after_gap}."
    )
    if jokers:
        wild = "a joker" if set(jokers) == {JOKER} else "a wild card"
        reason = f"Not a run: {len(missing)} are missing, and {wild} fills only one place."
    return Verdict(False, reason, "run", drawn, (after_gap,), fix)


def _mixed(cards: tuple[Card, ...], real: Sequence[Card], rules: MeldRules) -> Verdict:
    """Neither one rank nor one suit: blame whichever it comes closer to being."""
    rank, of_rank = Counter(card.rank for card in real).most_common(1)[0]
    suit, of_suit = Counter(c.suit for c in real if c.suit is not None).most_common(1)[0]
    if max(of_rank, of_suit) == 1:
        what = "number" if rules.tiles else "rank"
        reason = f"Not a meld: they share neither a {what} nor a {_suit_word(rules)}."
        consecutive = real[-1].rank - real[0].rank < len(cards)
        return Verdict(False, reason, "run" if consecutive else "set", cards)
    if of_rank >= of_suit:
        odd = tuple(card for card in real if card.rank != rank)
        reason = f"Not a {_set_word(rules)}: {_the(odd)} {_does_not(odd)} match the rest."
        topic = "set"
    else:
        odd = tuple(card for card in real if card.suit not in (suit, None))
        reason = f"Not a run: {_the(odd)} {_does_not(odd)} match the rest in {_suit_word(rules)}."
        topic = "run"
    fix = ""
    if len(odd) == 1:
        rest = [card for card in cards if card != odd[0]]
        swapped = Card(odd[0].rank, suit)
        if topic == "run" and readings([*rest, swapped], rules):
            fix = f"It needs the {swapped} instead."
        elif readings(rest, rules):
            fix = f"Without the {odd[0]} it is one."
    return Verdict(False, reason, topic, cards, odd, fix)
