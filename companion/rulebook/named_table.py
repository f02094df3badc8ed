"""The game and the number of players that a question names.

A game's name says whose rules are meant and nothing of the topic, so it is taken out before the
search. Some names are also moves or suits ("go gin", "a run in spades"), and count as names only
where a name would stand.
"""

import re
from collections.abc import Iterator
from functools import cache

from companion.rulebook.book_files import book
from companion.rules import PRESETS, Rules, preset
from companion.rules.cards.card import RANK_WORDS

# Longer names come before the names within them. No game stands for the table's own.
_PLAIN_NAMES: dict[str | None, str] = {
    "oklahoma": r"oklahoma(?: gin)?(?: rummy)?",
    "hollywood": r"hollywood(?: gin)?(?: rummy)?",
    "gin": r"gin[ -]?rummy",
    "rummy500_simple": r"simple 500(?: rummy)?",
    "rummy500": r"(?:500|five hundred)[ -]rum(?:my)?|rummy[ -]?(?:500|five hundred)",
    "straight": r"(?:straight|basic|regular|standard|plain|normal|classic|traditional) rummy",
    "rummikub": r"rumm?[iy][ -]?[kc]ube?|tile rummy",
    "contract": r"(?:contract|progressive) rum(?:my)?",
    "shanghai": r"shanghai(?: rum(?:my)?)?",
    "liverpool": r"liverpool(?: rum(?:my)?)?",
    "three_thirteen": r"(?:three[ -]thirteen|3[-/]13)(?: rummy)?",
    "indian": r"(?:indian|pool|deals|13[ -]cards?) rummy",
    "hand_and_foot": r"hand (?:and|&|'?n'?) foot(?: canasta)?",
}
_DOUBTFUL_NAMES = {
    "gin": "gin",
    "rummy500": "500|five hundred",
    "canasta": "canasta",
    "euchre": "euchre",
    "spades": "spades",
    None: "rummy|rum",
}
# Oklahoma is gin, but gin is not Oklahoma.
_BROAD = {"straight", "rummy500", "gin", "canasta", "contract"}
# Games that no book here covers. Their rules are near enough to ours to be answered wrongly.
_OTHER_GAMES = re.compile(
    r"\b(?:poker|blackjack|cribbage|pinochle|whist|uno|solitaire|mahjong|dominoes|scrabble"
    r"|chess|monopoly|phase 10|kalooki|(?:in|playing) bridge|go fish|crazy eights)\b",
    re.IGNORECASE,
)

_KIND = r"(?:(?:standard|regular|normal|classic|basic|official|partnership) )*"
_ARTICLE = r"(?:(?:the|a) )?"
_GAME_OF = rf"{_ARTICLE}{_KIND}(?:card )?(?:game|rules)(?: of| for)? {_KIND}"
_PLAYING = r"(?:(?:when|while|if) )?(?:(?:we|you|i)(?: are|'re|'m| am)? )?playing"
_IN = rf"\b(?:in|under|according to|{_PLAYING}|(?:when|if) (?:we|you) play) "
_RULES = r" (?:card )?(?:game|rules?(?: question)?|question)"
_COUNT = "|".join([r"\d\d?", *RANK_WORDS[2:11]])
_PLAYERS = re.compile(
    rf"\b({_COUNT})[ -](?:players?|people|persons?|handed|of us|ppl)\b"
    rf"|\b(?:for|with|there are|we are|between) ({_COUNT})\W*(?:$|how\b)",
    re.IGNORECASE,
)


@cache
def _mention(name: str, *, doubtful: bool) -> re.Pattern[str]:
    name = rf"\b(?:{name})\b"
    places = [
        rf"(?:{_IN}{_ARTICLE}{_KIND})?{name}{_RULES}",
        rf"{_IN}(?:{_GAME_OF}|{_KIND}){name}",
        rf"\b{_GAME_OF}{name}",
        rf"(?<=\b(?:play|deal) )(?!spades){name}",
        rf"[(\[]{name}[)\]]",
        rf"^{name}(?= ?[:|]| [-–—] )",
        rf"(?:(?<=[?|])|(?<= [-–—])) ?{name}\W*$",
    ]
    if not doubtful:
        places.append(rf"(?:\b(?:for|at|of) )?{name}")
    return re.compile(rf"(?:{'|'.join(places)})(?!\w) ?[,:|–—-]*", re.IGNORECASE)


def _mentions(question: str) -> Iterator[tuple[str | None, re.Pattern[str]]]:
    """Only for names that are in it at all, since the patterns are slow to compile and to try."""
    for names in (_PLAIN_NAMES, _DOUBTFUL_NAMES):
        for game, name in names.items():
            if re.search(name, question, re.IGNORECASE):
                yield game, _mention(name, doubtful=names is _DOUBTFUL_NAMES)


_IN_A_SUIT = re.compile(r"\bin spades\b", re.IGNORECASE)


def names_another_game(question: str) -> bool:
    return bool(_OTHER_GAMES.search(question))


def without_the_game(question: str, rules: Rules) -> tuple[str, Rules]:
    """The rest of the question, and the rules that it asks about."""
    rest, named = " ".join(question.replace("’", "'").split()), set()
    for game, mention in _mentions(rest):
        if game == "spades" and rules.game != "spades" and _IN_A_SUIT.search(rest):
            continue
        rest, times = mention.subn(" ", rest)
        rest = rest.strip()
        if times:
            named.add(game)
    others = {game for game in named if game and not _covers(game, rules.game)}
    if len(others) == 1 and not named.intersection(PRESETS) - others:
        return rest, preset(others.pop())
    return rest, rules


def _covers(named: str, playing: str) -> bool:
    """Whether the name is the table's own, or that of a game which the table's is a kind of."""
    return named == playing or (
        book(named)["search"] == book(playing)["search"] and named in _BROAD
    )


def players_named(question: str) -> int | None:
    if found := _PLAYERS.search(question):
        count = (found[1] or found[2]).lower()
        return int(count) if count.isdigit() else RANK_WORDS.index(count)
    return None
