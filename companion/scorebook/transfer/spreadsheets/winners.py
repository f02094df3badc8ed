"""Which total wins in a file's games, and whether that crowns those whom the file names."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.rules import Refusal
from companion.rules.words import listed
from companion.scorebook.history.results import PLAIN_SHEET
from companion.scorebook.transfer.spreadsheets.kinds import GameKind, can_win, leaders
from companion.scorefiles import Reading
from companion.scorefiles.lines import Hands, added
from companion.scorefiles.questions import Interview

WINS = {"high": "The highest total", "low": "The lowest total"}
OTHER = {"high": "low", "low": "high"}
ALWAYS_PAYS = "rummikub"  # In its own scoring, every hand leaves somebody below 0.


class Claim(NamedTuple):
    """The file says that this player won with these scores."""

    name: str
    scores: Mapping[str, int]

    def holds(self, wins: str) -> bool:
        return self.name in leaders(self.scores, wins)


def which_wins(games: Sequence[Hands], usual: GameKind, interview: Interview) -> str:
    """What the user said, or the file proves, or is usual. Any doubt becomes a question."""
    claims = [claim for game in games for claim in _claims(game)]
    votes = Counter(w for c in claims for w in WINS if c.holds(w) and not c.holds(OTHER[w]))
    rows = [list(hand.points.values()) for game in games for hand in game]
    said, other = interview.answers.get("wins"), OTHER[usual.wins]
    likeliest, doubt = usual.wins, None
    if votes[other] and not votes[usual.wins] and can_win(usual.key, other):
        likeliest = other
    elif votes[other] >= max(votes[usual.wins], 1):
        doubt = f"The file names winners who have the {other}est score"
    elif all({*row} <= {0, 1} and sum(row) * 2 <= max(len(row), 2) for row in rows):
        likeliest = "high" if any(map(any, rows)) else likeliest  # Each 1 is a win.
    elif not votes and (sign := _unlike_the_game(rows, usual)):
        if usual.key != PLAIN_SHEET:
            doubt = sign
        elif not said:  # With no game named, there is no scoring for them to contradict.
            interview.notes.append(f"{sign}. If the lowest total should win, say so.")

    if doubt:
        title = usual.preset.title
        text = f"{doubt}, but in {title} the {usual.wins}est total usually wins. Which wins here?"
        return interview.ask("wins", text, {wins: WINS[wins] for wins in (other, usual.wins)})
    return allowed(usual, said or likeliest)


def allowed(usual: GameKind, wins: str) -> str:
    if wins != usual.wins and not can_win(usual.key, wins):
        raise Refusal(f"In {usual.preset.title} the {wins}est total never wins.", "wins")
    return wins


def _unlike_the_game(rows: Sequence[Sequence[int]], usual: GameKind) -> str | None:
    """Numbers that run the other way: points won for penalties, or what was left for points."""
    played = [row for row in rows if any(row)]
    if usual.wins == "low":
        one_scores = all(sum(score > 0 for score in row) == 1 for row in played)
        # Between two, a 0 and a score could be either.
        shown = sum(len(row) != 2 or min(row) < 0 for row in played)
        return "Only one player gains in each hand" if one_scores and shown > 1 else None
    if any(min(row) < 0 for row in played):
        return None
    one_is_out = all(len(row) > 2 and row.count(0) == 1 for row in played)
    only_winners = all(len(row) != 2 and sum(map(bool, row)) == 1 for row in played)
    if (one_is_out and played[1:]) or (usual.preset.key == ALWAYS_PAYS and not only_winners):
        return "These numbers look like what each player was left holding"
    return None


def wrongly_crowned(reading: Reading, game: Hands, wins: str) -> str | None:
    """A note, if the file names another winner than the totals give."""
    claim = _claim_to_the_game(game)
    if claim is None or claim.holds(wins):
        return None
    return (
        f"The file says that {claim.name} won the game that ends in {reading.place_of(game[-1])}, "
        f"but the {wins}est total gives it to {listed(leaders(claim.scores, wins))}."
    )


def _claims(game: Hands) -> Iterator[Claim]:
    if claim := _claim_to_the_game(game):
        yield claim
    elif sum(bool(hand.winner) for hand in game) * 2 > len(game):
        named = ((_named(hand.winner, hand.points), hand) for hand in game)
        yield from (Claim(name, hand.points) for name, hand in named if name)


def _claim_to_the_game(game: Hands) -> Claim | None:
    """Where several are named, they are the winners of its hands."""
    texts = {hand.winner for hand in game if hand.winner}
    if len(texts) != 1:
        return None
    totals = added(*(each for hand in game for each in (hand.points, hand.start, hand.bonus)))
    name = _named(texts.pop(), totals)
    return Claim(name, totals) if name else None


def _named(text: str, scores: Mapping[str, int]) -> str | None:
    """The first player in "Tom wins", or the only one whose name begins as "T" does."""
    if not (text := text.casefold()):
        return None
    found = (
        (match.start(), -len(name), name)
        for name in scores
        if (match := re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", text))
    )
    if first := min(found, default=None):
        return first[-1]
    begun = [name for name in scores if name.casefold().startswith(text)]
    return begun[0] if len(begun) == 1 else None
