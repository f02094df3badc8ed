"""A case for each ruling, which the page, API and browser tests all put to the referee."""

from dataclasses import dataclass

from companion.rules.games import PRESETS


@dataclass(frozen=True)
class Example:
    game: str
    key: str
    inputs: dict[str, str]
    yes: bool
    headline: str

    def __str__(self):
        return f"{self.game}-{self.key}"


def yes(game, key, headline, **inputs):
    return Example(game, key, inputs, True, headline)


def no(game, key, headline, **inputs):
    return Example(game, key, inputs, False, headline)


GIN_HAND = "3S 4S 5S 6S 5H 4D 5D 6D 2C 3C 6C"

EXAMPLES = (
    yes("rummy500", "meld", "A run, worth 35", cards="QH KH AH"),
    yes("straight", "lay_off", "Lay them off", cards="JH 10H", table="7H 8H 9H / KS KD KC"),
    yes("straight", "go_out", "You can go out", hand="7H 8H 9H 2C"),
    yes("straight", "lay_down", "You can lay down 1 meld", hand="7H 8H 9H 2C KC"),
    no("straight", "together", "Not legal together", melds="7H 8H 9H / 7H 7S 7C"),
    no("beginner", "safe_play", "That is a trap", hand="7H 8H 9H 2C KC", melds="7H 8H 9H"),
    yes("rummy500", "take_discard", "You may take it", pile="7H 2C KC", hand="8H 9H 3S"),
    yes("gin", "knock", "Knock with 10", hand=GIN_HAND),
    no("oklahoma", "knock", "You cannot knock", hand=GIN_HAND, upcard="4H"),
    no("rummikub", "set", "Not a legal set", cards="r12 r13 r1"),
    yes("rummikub", "opening", "Opens with 30", melds="r9 JK r11"),
    no("rummikub", "can_open", "Not yet", rack="r1 r2 r3 k9"),
    yes("rummikub", "turn", "A legal turn", before="r7 r8 r9", after="r6 r7 r8 r9", opened="yes"),
    yes("rummikub", "put_back", "It goes back like this", tiles="r7 r9 r8 k5 b5 o5"),
    no("contract", "contract", "Not yet: one short", hand="7H 7S 7C 9D 9H"),
    yes("contract", "meld", "A run, worth 45", cards="JH QH KH AH"),
    yes("three_thirteen", "count", "It counts 0", hand="7H 3S 9H"),
    yes("spades", "trick", "The 2♠ takes it", trick="AH KH 2S 3H"),
    yes("euchre", "trick", "The J♦ takes it", trick="AH JD 9H KS", trump="hearts"),
    no("spades", "renege", "A renege", led="AH", played="2S", hand="3H 9C"),
    no("euchre", "renege", "A renege", led="AH", played="9S", hand="JD", trump="hearts"),
)


def test_every_ruling_has_an_example():
    games = {example.game for example in EXAMPLES}
    offered = {question.key for game in games for question in PRESETS[game].rulings}
    assert {example.key for example in EXAMPLES} == offered
