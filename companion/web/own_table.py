"""Which table a phone is at: its player's, or else the one that it last chose, dealt or scored.

Looking at a game moves no phone. The cookie holds, for each group, a game of the phone's table, and
the game that its player was in when the phone was sent to another.
"""

from flask import current_app, g, session

from companion.scorebook import games
from companion.scorebook.tables import Evening, SeatedGame, latest_evening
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


def is_elsewhere(game: Game) -> bool:
    """Whether this is a game being played at some table other than the phone's."""
    if game.id == _remembered()[0] and not phone_player_id():
        return False  # The usual case, which costs no query.
    own = own_table()
    return (own is None or own.id != game.id) and any(t.id == game.id for t in evening().going)


def stay_at(table: SeatedGame) -> None:
    _remember(table.id, _remembered()[1])


def move_to(game: Game, *, by_choice: bool = False) -> None:
    """Dealing or scoring for others takes no phone from a game that its player is playing."""
    g.pop("evening", None)
    theirs = _players_game()
    is_away = theirs and theirs.id != game.id and (by_choice or not theirs.is_playing)
    if is_away or game.id != _remembered()[0] or by_choice:
        _remember(game.id, theirs.id if theirs and is_away else None)


def go_with_player() -> None:
    _remember(_remembered()[0], None)
