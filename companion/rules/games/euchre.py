"""Euchre: the makers need three of the five tricks."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.rules.cards.card import ACE, JACK, KING, QUEEN, Card, Suit
from companion.rules.entry.award import Award
from companion.rules.entry.cells import Pick
from companion.rules.entry.entered_hand import EnteredHand
from companion.rules.entry.fields import Flag, One, Way, Who
from companion.rules.refusal import Refusal
from companion.rules.rulings.inputs import Input, OneSuit
from companion.rules.rulings.tricks import Ranking, trick_rulings
from companion.rules.scoring.base import Scoring
from companion.rules.scoring.presets import Preset
from companion.rules.settings import YesNo, declare
from companion.rules.table_rules import Rules
from companion.rules.words import counted

MAKER = Who("maker", "Who named trump?", nobody="All passed", chosen="{} named trump")
ALONE = Flag("alone", "Went alone")
TRICKS = One("tricks", "Makers' tricks", Pick({n: str(n) for n in range(6)}, "0 to 5 tricks"))
TRUMP = Input("trump", "Trumps", "The suit that was named", OneSuit())


@dataclass(frozen=True, kw_only=True)
class EuchreRules(Rules):
    ranks = (9, 10, JACK, QUEEN, KING, ACE)

    stick_the_dealer: bool = declare(
        False,
        YesNo(
            "Stick the dealer",
            "If everyone passes twice, the dealer must name trump.",
            "If everyone passes twice, the deal moves on.",
            topic="naming_trump",
        ),
    )


class Euchre(Scoring[EuchreRules]):
    opener = MAKER
    feats = frozenset({"loner"})
    feat_label = "Loners made"

    def ways(self, rules: EuchreRules) -> tuple[Way, ...]:
        return (Way("tricks", "Tricks", (ALONE, TRICKS), asks_if_nobody=False),)

    def opener_may_be_nobody(self, rules: EuchreRules) -> bool:
        return not rules.stick_the_dealer

    def score(self, hand: EnteredHand[EuchreRules]) -> Award:
        maker, alone = hand.who(MAKER), hand.flag(ALONE)
        points = dict.fromkeys(hand.table.sides, 0)
        if maker is None:
            if not self.opener_may_be_nobody(hand.rules):
                stuck = "With Stick the dealer, the dealer must name trump if all others pass."
                raise Refusal(stuck, MAKER.key)
            if alone or (hand.has(TRICKS) and hand.one(TRICKS)):
                raise Refusal("Everyone passed, so no tricks were played.", TRICKS.key)
            return Award(points)

        makers = hand.table.side(maker)
        defenders = 1 - makers
        tricks = int(hand.one(TRICKS))
        if tricks < 3:
            winner, won, mark = defenders, 2, "euchre"
        elif tricks < 5:
            winner, won, mark = makers, 1, "made"
        else:
            winner, won, mark = (makers, 4, "loner") if alone else (makers, 2, "march")
        deed = f"took {tricks}" if winner == makers else f"held the makers to {tricks}"
        working = (
            f"{deed}{' alone' if alone and winner == makers else ''}, for {counted(won, 'point')}"
        )
        return Award(
            points | {winner: won},
            {winner: working},
            {winner: mark},
            winner=winner,
            loser=1 - winner,
        )

    def sample(self, names: Sequence[str], lucky: str, luck: Random) -> dict[str, object]:
        tricks = luck.choice((1, 2, 3, 3, 3, 4, 4, 5))
        return {"maker": lucky, "tricks": tricks, "alone": luck.random() < 0.04 * tricks}


def _ranking(trump: Suit) -> Ranking:
    left = Suit(Suit.SPADES - trump)  # The other suit of its colour.
    return Ranking(trump, {Card(JACK, trump): "right bower", Card(JACK, left): "left bower"})


PRESETS = (
    Preset(
        title="Euchre",
        short="Euchre",
        blurb="Pairs, five tricks",
        family="Other games",
        scoring=Euchre(),
        defaults=EuchreRules(game="euchre", target=10, players=4, teams=2, deal=5),
        players=range(4, 5),
        rulings=trick_rulings(_ranking, TRUMP, alone=True),
    ),
)
