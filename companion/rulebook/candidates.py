"""Find would-be melds in a question, without taking its other words for cards."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from companion.rules import Card, Refusal, Rules, Verdict, judge_meld, parse_cards
from companion.rules.cards.card import ACE, COLOURS, KING, RANK_WORDS, SUITS
from companion.rules.cards.pack import find_surplus
from companion.rules.melds.meld import rank_at, readings
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.rulings.melding import taken_apart

_JOINING = {"and", "of", "in", "the", "an"}
_TOWARDS = {"on", "onto", "to", "into", "with", "from", "after", "before"}
_CARD_WORDS = {word for suit in SUITS for word in (suit.word, suit.word[:-1], suit.symbol)}
_CARD_WORDS |= {f"{rank}s" for rank in RANK_WORDS} | {"sixes"}
_TILE_WORDS = {colour.word for colour in COLOURS} | {"yellow"}
_ALSO_ENGLISH = {"as", "ah", "ad"}
_AFTER_AN_ARTICLE = {"set", "run", "meld", "book", "group", "spread", "sequence", "straight"}
_AFTER_AN_ARTICLE |= {"legal", "valid", "good", "proper", "real", "canasta"}
_RANKS_TOGETHER = re.compile(r"\b(?:10)?(?:j?qka2?|ka23?|a234?|jqk)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    cards: tuple[Card, ...]
    rest: str  # The question without them.
    alone: bool  # Whether they are the only cards that it names, and join no others.
    verdicts: tuple[Verdict, ...]  # One for each meld; none where suits that matter were not given.
    topic: str  # The rule at stake, even where the cards keep it.

    @property
    def bare_numbers(self) -> bool:
        """Such as "2 3 4", which may as well be players or points."""
        return all(card.suit is None and card.face.isdigit() for card in self.cards)


def _verdicts(cards: tuple[Card, ...], ands: list[int], rules: MeldRules) -> tuple[Verdict, ...]:
    """On the melds that the cards make; else on each lot that an "and" sets apart."""
    cuts = [0]
    for at in () if readings(cards, rules) or find_surplus(cards, rules) else ands:
        if min(at - cuts[-1], len(cards) - at) >= rules.shapes.fewest:
            cuts.append(at)
    try:
        melds = taken_apart(cards, rules) or [cards[a:b] for a, b in pairwise([*cuts, len(cards)])]
        return tuple(judge_meld(meld, rules) for meld in melds)
    except Refusal:
        return ()


def _at_stake(cards: tuple[Card, ...], verdicts: tuple[Verdict, ...], rules: MeldRules) -> str:
    if len(verdicts) > 1 and all(verdict.legal for verdict in verdicts):
        return "melds_per_turn"
    if verdicts:
        verdict = min(verdicts, key=lambda verdict: verdict.legal)
    elif len({card.rank for card in cards if not rules.is_wild(card)}) == 1:
        return "set"
    else:
        one_suit = (c if c.is_joker else replace(c, suit=rules.suits[0]) for c in cards)
        verdict = judge_meld(one_suit, rules)
    meld = verdict.meld
    if meld is None:
        return verdict.topic
    if meld.kind == "run" and meld.rank + len(meld) - 1 > KING:
        return "ace_high" if rank_at(meld.rank + len(meld) - 1) == ACE else "wrap"
    return "duplicate_suits" if _repeats_a_card(verdict.cards) else verdict.topic


def _repeats_a_card(cards: tuple[Card, ...]) -> bool:
    suited = [card for card in cards if card.suit is not None]
    return len(set(suited)) < len(suited)


def find_candidate(question: str, rules: Rules) -> Candidate | None:
    """The longest stretch of the question that reads as enough cards to judge."""
    if not isinstance(rules, MeldRules):
        return None
    spaced = _RANKS_TOGETHER.sub(lambda m: " ".join(re.findall("10|.", m[0].upper())), question)
    words = re.findall(r"(?:[^\W_]|[♣♦♥♠♧♢♡♤'’])+", spaced.replace("\ufe0f", ""))
    stretches = []
    for is_cards, group in groupby(range(len(words)), lambda at: _in_cards(words, at, rules)):
        places = list(group)
        while places and words[places[0]].lower() in _JOINING:
            del places[0]
        while places and words[places[-1]].lower() in _JOINING:
            del places[-1]
        if is_cards and (cards := _cards(" ".join(words[at] for at in places), rules)):
            stretches.append((cards, places))
    if not stretches:
        return None
    cards, places = max(stretches, key=lambda stretch: len(stretch[0]))
    suited_pair = len(cards) == 2 and all(card.suit is not None for card in cards)
    if (len(cards) < rules.shapes.fewest and not suited_pair) or all(map(rules.is_wild, cards)):
        return None
    rest = " ".join(word for at, word in enumerate(words) if at not in places)
    cards = _coloured(cards) if rules.tiles else cards
    before_ands = (words[places[0] : at] for at in places if words[at].lower() == "and")
    verdicts = _verdicts(cards, [len(_cards(" ".join(each), rules)) for each in before_ands], rules)
    alone = len(stretches) == 1 and "".join(words[places[-1] + 1 :][:1]).lower() not in _TOWARDS
    return Candidate(cards, rest, alone, verdicts, _at_stake(cards, verdicts, rules))


def _in_cards(words: list[str], at: int, rules: Rules) -> bool:
    word = words[at].lower()
    before = words[at - 1].lower() if at else ""
    after = [each.lower() for each in words[at + 1 : at + 4]]
    if word == "a":
        return _a_belongs(words[at], before, after, rules)
    if word in _ALSO_ENGLISH and words[at] != word.upper():
        beside = _cards(before, rules) + _cards("".join(after[:1]), rules)
        starts_phrase = word == "as" and after[:1] in (["a"], ["one"], ["my"], ["the"])
        return not starts_phrase and any(card.suit is not None for card in beside)
    marks = _TILE_WORDS if rules.tiles else _CARD_WORDS
    return word in _JOINING or word in marks or bool(_cards(word, rules))


def _a_belongs(written: str, before: str, after: list[str], rules: Rules) -> bool:
    """Whether "a" is an ace, or joins two cards, and is not just the article before them."""
    if before == "and" and after[:1] and (after[0] in RANK_WORDS or after[0] in _TILE_WORDS):
        return True
    if rules.tiles or (written == "a" and _AFTER_AN_ARTICLE.intersection(after[:1])):
        return False
    if written == "A" or before in ("k", "king") or after[:1] == ["of"]:
        return True
    # "Is a 2 3 4 a run" has an article; "is a 2 3 a run" needs its ace.
    return after[:2] in (["2", "3"], ["k", "q"], ["2", "k"]) and after[2:] not in (["4"], ["j"])


def _cards(text: str, rules: Rules) -> tuple[Card, ...]:
    try:
        return parse_cards(text, rules)
    except Refusal:
        return ()


def _coloured(tiles: tuple[Card, ...]) -> tuple[Card, ...]:
    """In "red 7 8 9" the colour carries on."""
    carried: list[Card] = []
    colour = None
    for tile in tiles:
        colour = tile.suit or colour
        carried.append(tile if tile.is_joker else replace(tile, suit=colour))
    return tuple(carried)
