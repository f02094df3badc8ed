"""Which table a phone is at: its player's, or else the one that it last chose, dealt or scored.

Looking at a game moves no phone. The cookie holds, for each group, a game of the phone's table, and
the game that its player was in when the phone was sent to another.
"""

from dataclasses import dataclass, replace

from flask import current_app, g, session

from companion.rules.running.state import Status
from companion.scorebook import games
from companion.scorebook.tables import (
    Evening,
    SeatedGame,
    is_another_open,
    latest_evening,
    next_game,
)
from companion.store.models import Game
from companion.web.access import current_group, current_link, phone_player_id


def evening() -> Evening:
    if "evening" not in g:
        g.evening = latest_evening(current_group().id)
    found: Evening = g.evening
    return found


def _remembered() -> tuple[int | None, int | None]:
    game_id, away_from = session.get("tables", {}).get(str(current_group().id), (None, None))
    return game_id, away_from


def _remember(game_id: int | None, away_from: int | None) -> None:
    if (game_id, away_from) != _remembered():
        own = {str(current_group().id): [game_id, away_from]}
        session["tables"] = session.get("tables", {}) | own


def _players_game() -> SeatedGame | None:
    player_id = phone_player_id()
    return evening().game_of(player_id) if player_id else None


def players_table() -> SeatedGame | None:
    """That of the player whose phone this is, unless the phone has since been sent to another."""
    game = _players_game()
    return evening().onward(game) if game and game.id != _remembered()[1] else None


def own_table() -> SeatedGame | None:
    """None where the group has no game, or the phone has yet to choose among several."""
    tonight = evening()
    if current_app.config["POCKET"]:  # The only phone, so it dealt or scored the latest game.
        return tonight.latest
    if table := players_table():
        return table
    if game := tonight.games.get(_remembered()[0] or 0):
        return tonight.onward(game)
    if len(tonight.going) > 1:
        return None
    return tonight.going[0] if tonight.going else tonight.latest


def own_game() -> Game | None:
    """The latest game of this phone's table, over or not."""
    table = own_table() if current_link() else None
    return games.load_game(current_group(), table.id) if table else None


def own_game_in_progress() -> int | None:
    table = own_table() if current_link() else None
    return table.id if table and table.is_playing else None


@dataclass(frozen=True)
class Whereabouts:
    """Where a phone is, as seen from a game that it has open."""

    players_game_id: int | None  # The page looks again when this changes.
    following: SeatedGame | None  # Where it goes next, if it has been following this game.
    is_visiting: bool = False  # This game is being played at another table than the phone's.
    is_left_behind: bool = False  # Its table is over, and other people have since begun a game.


def whereabouts(game: Game, *, with_the_table: bool) -> Whereabouts:
    """A scoreboard stays `with_the_table`, whoever's phone it is."""
    theirs = players_table()
    if theirs and not with_the_table:
        following = None if theirs.id == game.id else theirs
    else:
        following = next_game(game)
    place = Whereabouts(theirs.id if theirs else None, following)
    is_at_play = game.status is Status.PLAYING and not theirs and game.id == _remembered()[0]
    if is_at_play or with_the_table or current_app.config["POCKET"]:
        return place  # So the usual sheet costs no query.
    if not is_another_open(game):
        return place
    own, going = own_table(), [table.id for table in evening().going]
    if own and own.id == game.id:
        is_only_newer = len(going) == 1 and going[0] > game.id
        return replace(place, is_left_behind=is_only_newer and not own.is_playing)
    return replace(place, is_visiting=game.id in going)


def stay_at(table: SeatedGame) -> None:
    _remember(table.id, _remembered()[1])


def move_to(game: Game, *, by_choice: bool = False) -> None:
    """Dealing or scoring for others takes no phone from a game that its player is playing."""
    g.pop("evening", None)  # It may be from before the write.
    theirs = _players_game()
    is_free = theirs and (by_choice or not theirs.is_playing or theirs.id == _remembered()[1])
    if theirs and is_free and theirs.id != game.id:
        _remember(game.id, away_from=theirs.id)
    else:
        _remember(game.id, away_from=None)


def go_with_player() -> None:
    _remember(_remembered()[0], None)
