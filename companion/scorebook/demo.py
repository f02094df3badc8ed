"""A sample group with a family's worth of history, all scored by the real rules."""

from datetime import date, datetime, time, timedelta
from itertools import count
from random import Random

from companion.rules import PRESETS, Refusal, Rules
from companion.rules.running.state import Status
from companion.scorebook import games, groups, hands, named_games
from companion.scorebook.history.past_games import add_paper_game
from companion.scorebook.history.people import set_retired
from companion.scorebook.history.seasons import add_season
from companion.scorebook.players import enrol
from companion.scorebook.stakes import set_stake
from companion.scorebook.states import state_of
from companion.store.database import db, writing
from companion.store.models import Game, Group

NAME = "Sample: the Larsen family"
MOST_NIGHTS = 5000
SEED = 7

# How likely each is to win a hand, beside the others.
SKILL = {"Nana": 1.45, "Marta": 1.25, "Tom": 1.0, "Priya": 1.15, "Leo": 0.85, "Uncle Jo": 0.8}
NEWCOMER, MOVES_AWAY = "Leo", "Uncle Jo"


HANDS_WITHOUT_TARGET = 5  # After which they call it a game.


def add_demo(nights: int = 40) -> Group:
    """A new sample group that has played about once a week, up to last night."""
    if not 1 <= nights <= MOST_NIGHTS:
        raise Refusal(f"A sample has 1 to {MOST_NIGHTS:,} nights, not {nights}.")
    luck = Random(SEED)
    with writing():
        group = groups.create_group(NAME, is_demo=True)
        unplayed = list(PRESETS)
        for number, night in enumerate(_dates(groups.night_of(group), nights, luck)):
            present = _who_came(number / nights, luck)
            if number == 0:
                add_paper_game(
                    group, "straight", night, [("Nana", 41), ("Marta", 78), ("Tom", 104)]
                )
            for turn, kind in enumerate(_programme(unplayed, luck)):
                starts = datetime.combine(night, time(17)) + timedelta(minutes=45 * turn)
                _play(group, PRESETS[kind].defaults, present, night, starts, luck)
        _add_club_life(group, luck)
        set_retired(group, enrol(group, [MOVES_AWAY])[0], True)
    return group


def _add_club_life(group: Group, luck: Random) -> None:
    """A season, and on the last night the family's own game, played for a stake."""
    tonight = groups.night_of(group)
    add_season(group, "Last half year", tonight - timedelta(days=183), tonight - timedelta(days=1))
    usual = PRESETS["rummy500"]
    rules = usual.rules({"wild": ["2"], "wild_value": 20, "values": {"QS": 40}})
    named = named_games.save(group, "Nana’s 500", usual, rules)
    night = tonight - timedelta(days=1)
    starts = datetime.combine(night, time(20, 30))
    game = _play(group, rules, _who_came(1, luck), night, starts, luck)
    named_games.count_as(game, named)
    set_stake(game, {"per": "point", "amount": "0.01"})


def _dates(tonight: date, nights: int, luck: Random) -> list[date]:
    dates = [tonight - timedelta(days=1)]
    while len(dates) < nights:
        dates.append(dates[-1] - timedelta(days=luck.choice((6, 7, 7, 7, 7, 8, 14))))
    return dates[::-1]


def _who_came(progress: float, luck: Random) -> list[str]:
    around = [
        name
        for name in SKILL
        if not (name == NEWCOMER and progress < 0.3) and not (name == MOVES_AWAY and progress > 0.6)
    ]
    return luck.sample(around, luck.choice((4, 4, 5)))


def _programme(unplayed: list[str], luck: Random) -> list[str]:
    """A favourite, usually twice, then something else: at first, each game in turn."""
    favourite, other = luck.choices(
        list(PRESETS), [1 + 4 * p.featured for p in PRESETS.values()], k=2
    )
    return [favourite] * luck.choice((1, 2, 2, 3)) + [unplayed.pop(0) if unplayed else other]


def _play(
    group: Group, rules: Rules, present: list[str], night: date, starts: datetime, luck: Random
) -> Game:
    preset = PRESETS[rules.game]
    names = luck.sample(present, max(n for n in preset.players if n <= len(present)))
    game = games.lay_table(group, rules, enrol(group, names), night)
    db.session.flush()
    ends_itself = rules.target or rules.hands or rules.round_count
    for number in count(1):
        out = state_of(game).eliminated
        names = [name for name in names if name not in out]
        (lucky,) = luck.choices(names, [SKILL[name] for name in names])
        hand, _ = hands.add_hand(game, preset.scoring.sample(names, lucky, luck), by=names[0])
        game.played_at = hand.at = starts + timedelta(minutes=3 * number)
        if number == HANDS_WITHOUT_TARGET and not ends_itself:
            games.finish(game)
        if game.status is not Status.PLAYING:
            break
    game.started_at = starts
    return game
