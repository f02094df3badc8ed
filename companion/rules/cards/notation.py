"""Cards as people type or say them: 7H, ♥Q, 7h8h9h, Q-K-A of hearts, two kings, red 7."""

import re
from collections.abc import Callable
from dataclasses import replace

from companion.rules.cards.card import (
    ACE,
    COLOURS,
    JOKER,
    KING,
    RANK_SYMBOLS,
    RANK_WORDS,
    RANKS,
    SUITS,
    Card,
    Suit,
)
from companion.rules.refusal import Refusal
from companion.rules.table_rules import Rules
from companion.rules.words import quoted

LONGEST_TEXT = 2000

_LOW_ACE = Card(ACE, numbered=True)
_SYMBOLS = {s.lower(): Card(rank) for rank, s in enumerate(RANK_SYMBOLS)}
_SYMBOLS |= {"t": Card(10), "1": _LOW_ACE}
_WORDS = {word: Card(rank) for rank, word in enumerate(RANK_WORDS)}
_WORDS |= {"one": _LOW_ACE, "deuce": Card(2)}
_PLURALS = {word + ("es" if word == "six" else "s"): card for word, card in _WORDS.items()}
_HOW_MANY = {str(n): n for n in range(1, 9)} | {RANK_WORDS[n]: n for n in range(2, 9)}

_SUIT_MARKS = {
    mark: suit
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True)
    for mark in (suit.letter.lower(), suit.symbol, outline)
}
_SUIT_WORDS = {word: suit for suit in SUITS for word in (suit.word, suit.word[:-1], suit.symbol)}
_COLOURS = {word: colour for colour in COLOURS for word in (colour.word, colour.letter)}
_COLOURS |= {"yellow": Suit.ORANGE, "y": Suit.ORANGE}
_TILE_NUMBERS = {str(n): n for n in RANKS} | {RANK_WORDS[n]: n for n in range(2, 11)}
_TILE_NUMBERS |= {"one": 1, "eleven": 11, "twelve": 12, "thirteen": 13}
_TILE_PLURALS = {f"{n}s": n for n in RANKS}
_TILE_PLURALS |= {word: card.rank for word, card in _PLURALS.items() if 0 < card.rank <= 10}

# Cards run together all have suits or all have none, so that "task" is never read as cards.
_RANK = "10|[1-9atjqk]"
_RUN_TOGETHER = (
    re.compile(f"jk|(?P<rank>{_RANK})(?P<suit>[cdhs♣♦♥♠♧♢♡♤])"),
    re.compile(f"jk|(?P<suit>[♣♦♥♠♧♢♡♤])(?P<rank>{_RANK})"),
)
_RANKS_TOGETHER = re.compile("10|[2-9ajqk]")
_TILE = re.compile(f"jk|joker|(?P<suit>{'|'.join(_COLOURS)})(?P<rank>1[0-3]|[1-9])")
_EMOJI_STYLE = "\ufe0f"  # Phones put it after a suit symbol.
_DASH = re.compile(r" [-\u2010-\u2015\u2212] |[\u2010-\u2015\u2212]")
_CHAIN = re.compile(r"[^-]+(-[^-]+)+")
_NAMED_WILD = re.compile(r"([^=-]+)=([^=-]+)")
# As a verdict names a meld: "A run from 7♥ to 9♥", "A set of three sevens".
_MELD_NAME = re.compile(
    r"\b(a )?(run from (?=\S+( \S+){0,2} to )|(set|group) of (?=\w+ \w+s\b))", re.IGNORECASE
)
LONGEST_WRAP = 7  # Past this, "9♥ to 7♥" is more likely meant downwards than round the corner.

Reader = Callable[[list[str]], list[Card]]


def parse_cards(text: str, rules: Rules) -> tuple[Card, ...]:
    """The cards or tiles that `text` names, in its order. Anything else is a Refusal."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long to be {rules.piece}s: {LONGEST_TEXT} letters at most.")
    text = _DASH.sub("-", text.replace(_EMOJI_STYLE, "").replace(",", " ").rstrip(". \n"))
    read = _read_tiles if rules.tiles else _read_cards
    words = text.split()
    if len(words) > 2 and not {"to", "of"}.isdisjoint(words):
        cards = _read_stretches(_MELD_NAME.sub("", " ".join(words)), read)
    else:
        cards = read(words)
    for card in cards if "=" in text else ():
        if card.named and not rules.is_wild(card):
            raise Refusal(f"The {card} is not wild at this table, so it stands for nothing else.")
    return tuple(cards)


def _read_stretches(text: str, read: Reader) -> list[Card]:
    """Cards among which "7♥ to 9♥" stands for the whole run."""
    cards, *later = (read(part.split()) for part in text.split(" to "))
    for more in later:
        suits = {card.suit for card in cards[-1:] + more[:1]} - {None}
        if len(suits) != 1 or not (cards and more and cards[-1].rank and more[0].rank):
            raise Refusal("A run goes from one card to another of its suit, as in 7H to 9H.")
        low, high, suit = cards.pop(), more.pop(0), suits.pop()
        length = (high.rank - low.rank) % KING + 1
        if length == 1 or (ACE < high.rank < low.rank and length > LONGEST_WRAP):
            raise Refusal(f"{quoted(f'{low} to {high}')} is unclear. Give the low end first.")
        cards += [Card((low.rank + step - 1) % KING + 1, suit) for step in range(length)] + more
    return cards


def _read_chain(word: str, read: Reader) -> list[Card]:
    """Q-K-A. A suit that is written on one card of a run is the whole run's."""
    try:
        cards = [card for part in word.split("-") for card in read([part])]
    except Refusal:
        raise Refusal(f"{quoted(word)} is not a run or a set, such as 7-8-9.") from None
    ranks = [card.rank for card in cards if not card.is_joker]
    if len(cards) == len(ranks) == 2 and 1 < abs(ranks[0] - ranks[1]) < KING - 1:
        raise Refusal(f"{quoted(word)} could be read two ways. Write each one, as in 7-8-9.")
    suits = [card.suit for card in cards if card.suit is not None]
    return _in_suit(cards, suits[0]) if len(suits) == 1 and len(set(ranks)) > 1 else cards


def _named_wild(word: re.Match[str], read: Reader) -> Card:
    """JK=8H, or 2S=8H."""
    (wild, *others), (card, *more) = read([word[1]]), read([word[2]])
    if others:
        raise Refusal(f"{quoted(word[0])} is unclear. Name one wild card at a time, as in JK=8H.")
    if more or card.is_joker:
        raise Refusal(
            f"{'A' if wild.is_joker else 'The'} {wild} cannot stand for {quoted(word[2])}."
        )
    return replace(wild, named=card)


def _in_suit(cards: list[Card], suit: Suit | None) -> list[Card]:
    return [c if c.is_joker or c.suit is not None else replace(c, suit=suit) for c in cards]


def _read_cards(words: list[str]) -> list[Card]:
    cards: list[Card] = []
    unsuited: list[int] = []  # "Q K A of hearts" gives its suit to all of these.
    lowered = [word.lower() for word in words]
    for at, word in enumerate(lowered):
        before = lowered[at - 1] if at else ""
        after = lowered[at + 1] if at + 1 < len(words) else ""
        if _is_filler(word, after):
            continue
        if word in _HOW_MANY and word.isalpha() and re.fullmatch(r"\d+'?s", after):
            raise Refusal(
                f"{quoted(f'{words[at]} {words[at + 1]}')} could be read two ways. "
                "Write each card, or spell it out, as in “three sevens”."
            )
        first = len(cards)
        if word in _PLURALS and before in _HOW_MANY:
            cards += [_PLURALS[word]] * _HOW_MANY[before]
            unsuited = list(range(first, len(cards))) if after == "of" else []
        elif word in _SUIT_WORDS and unsuited:
            for index in unsuited:
                if not cards[index].is_joker:
                    cards[index] = replace(cards[index], suit=_SUIT_WORDS[word])
            unsuited = []
        elif card := _SYMBOLS.get(word) or _WORDS.get(word):
            unsuited = [i for i in unsuited if cards[i] != card] + [first]
            cards.append(card)
        elif named := _NAMED_WILD.fullmatch(word):
            cards.append(_named_wild(named, _read_cards))
        elif _CHAIN.fullmatch(word):
            cards += _read_chain(words[at], _read_cards)
            unsuited = [i for i in range(first, len(cards)) if cards[i].suit is None]
        else:
            cards += _run_together(words[at])
            unsuited = []
    return cards


def _is_filler(word: str, after: str) -> bool:
    """Whether `word` only joins cards, or is read with the word after it."""
    return (
        (word in ("and", "the") and after != "")
        or (word in ("a", "an") and after in _WORDS)
        or (word in ("of", "in") and after in _SUIT_WORDS)
        or (word in _HOW_MANY and after in _PLURALS)
    )


def _run_together(word: str) -> list[Card]:
    for pattern in _RUN_TOGETHER:
        if found := _cover(pattern, word.lower()):
            return [
                replace(_SYMBOLS[m["rank"]], suit=_SUIT_MARKS[m["suit"]]) if m["rank"] else JOKER
                for m in found
            ]
    # "23" is more likely a total, and "QJK" might or might not hold a joker.
    ranks = _cover(_RANKS_TOGETHER, word.lower())
    if ranks and not word.isdigit() and "jk" not in word.lower():
        return [_SYMBOLS[match[0]] for match in ranks]
    raise Refusal(f"{quoted(word)} is not a card. Write cards like 7H, 10S, K or queen of hearts.")


def _read_tiles(words: list[str]) -> list[Card]:
    tiles: list[Card] = []
    lowered = [word.lower() for word in words]
    for at, word in enumerate(lowered):
        before = lowered[at - 1] if at else ""
        after = lowered[at + 1] if at + 1 < len(words) else ""
        if word in ("and", "a", "an", "the") and after:
            continue
        if word in _COLOURS and (after in _TILE_NUMBERS or _CHAIN.fullmatch(after)):
            continue
        if word in _HOW_MANY and after in _TILE_PLURALS:
            continue
        if word in _TILE_PLURALS and before in _HOW_MANY:
            tiles += [Card(_TILE_PLURALS[word], numbered=True)] * _HOW_MANY[before]
        elif word in _TILE_NUMBERS:
            tiles.append(Card(_TILE_NUMBERS[word], _COLOURS.get(before), numbered=True))
        elif named := _NAMED_WILD.fullmatch(word):
            tiles.append(_named_wild(named, _read_tiles))
        elif _CHAIN.fullmatch(word):
            tiles += _in_suit(_read_chain(words[at], _read_tiles), _COLOURS.get(before))
        elif found := _cover(_TILE, word):
            tiles += [
                Card(int(m["rank"]), _COLOURS[m["suit"]]) if m["rank"] else JOKER for m in found
            ]
        else:
            raise Refusal(
                f"{quoted(words[at])} is not a tile. Write tiles like r7, b7, k7, o7, red 7 or JK."
            )
    return tiles


def _cover(pattern: re.Pattern[str], word: str) -> list[re.Match[str]]:
    """The matches of `pattern`, if they make up the whole word."""
    found = list(pattern.finditer(word))
    return found if sum(len(match[0]) for match in found) == len(word) else []


def rank_named(word: str) -> int | None:
    """Of a word in a sentence, such as "deuces", "king" or "2s". A lone letter names none."""
    card = _WORDS.get(word) or _PLURALS.get(word)
    return card.rank if card else _TILE_NUMBERS.get(word.removesuffix("s"))
