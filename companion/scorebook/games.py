"""Starting, finding and ending games."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date

from sqlalchemy import and_, bindparam, exists, select, update
from sqlalchemy.orm import aliased, joinedload, selectinload

from companion.rules import Refusal, Rules
from companion.rules.games import PRESETS, find_preset
from companion.rules.running.state import GameState, Status
from companion.rules.scoring.presets import Preset
from companion.scorebook.dating import after_all_play
from companion.scorebook.edits import edit, edited_now
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.groups import night_of
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.players import enrol
from companion.scorebook.states import change, save, settings_of, stored_rules
from companion.scorebook.text import LARGEST_ID, clean_key
from companion.store.database import db
from companion.store.models import Game, Group, Player, Seat, now

_IN_GROUP = (Game.id == bindparam("game_id"), Game.group_id == bindparam("group_id"))
_GAME = select(Game).where(*_IN_GROUP).options(joinedload(Game.seats))
_LATEST = (
    select(Game)
    .filter_by(group_id=bindparam("group_id"), deleted=False)
    .order_by(Game.played_at.desc(), Game.id.desc())
    .limit(1)
)
_LATEST_IN_BRIEF = _LATEST.with_only_columns(Game.id, Game.status)
_other, _ours, _theirs = aliased(Game), aliased(Seat), aliased(Seat)
# The group's latest game but the one given as `game`, if they share a player.
IS_LATEST_WITH_ITS_PLAYERS = and_(
    Game.id
    == select(_other.id)
    .where(_other.group_id == bindparam("group"), ~_other.deleted, _other.id != bindparam("game"))
    .order_by(_other.played_at.desc(), _other.id.desc())
    .limit(1)
    .scalar_subquery(),
    exists().where(
        _ours.game_id == bindparam("game"),
        _theirs.game_id == Game.id,
        _ours.player_id == _theirs.player_id,
    ),
)
_LEAD_ON = (
    update(Game)
    .where(IS_LATEST_WITH_ITS_PLAYERS)
    .values(followed_by_id=bindparam("game"), version=Game.version + 1)
)
NO_GAME = "This group has no such game."


def load_game(group: Group, game_id: int, *, deleted_too: bool = False) -> Game:
    found = db.session.scalars(_GAME, _ids(group, game_id)).unique().one_or_none()
    if found is None or (found.deleted and not deleted_too):
        raise NotFound(NO_GAME)
    return found


def _ids(group: Group, game_id: int) -> dict[str, int]:
    if not 0 < game_id <= LARGEST_ID:
        raise NotFound(NO_GAME)
    return {"group_id": group.id, "game_id": game_id}


def group_id_of(game_id: int) -> int | None:
    """Only for choosing among the groups that a phone already belongs to."""
    if not 0 < game_id <= LARGEST_ID:
        return None
    return db.session.scalar(select(Game.group_id).filter_by(id=game_id))


def latest_game(group: Group, preset: Preset | None = None) -> Game | None:
    """The game that the table last played, or last played of a preset, over or not."""
    latest = _LATEST.filter_by(preset=preset.key) if preset else _LATEST
    return db.session.scalar(latest, {"group_id": group.id})


def id_in_progress(group: Group) -> int | None:
    """That of the latest game, unless it is over."""
    latest = db.session.connection().execute(_LATEST_IN_BRIEF, {"group_id": group.id}).first()
    return latest.id if latest and latest.status is Status.PLAYING else None


def deleted_games(group: Group, most: int = 100) -> Sequence[Game]:
    games = select(Game).filter_by(group_id=group.id, deleted=True)
    games = games.options(selectinload(Game.seats))
    return db.session.scalars(games.order_by(Game.played_at.desc()).limit(most)).all()


def _follow_players(game: Game) -> None:
    """Nobody sits at two tables, so if one of them was in the latest game, it leads to this."""
    db.session.connection().execute(_LEAD_ON, {"group": game.group_id, "game": game.id})


def come_back_to(game: Game) -> None:
    """What the table had gone on to is no rematch, and phones that wait at it follow back."""
    game.followed_by_id = None
    unplayed = _LEAD_ON.where(Game.hand_count == 0)
    db.session.connection().execute(unplayed, {"group": game.group_id, "game": game.id})


def last_rules(group: Group | None, preset: Preset) -> Rules:
    """The rules that the group last agreed for a game, or the usual ones."""
    return stored_rules(preset.key, group.last_rules.get(preset.key, {}) if group else {})


def remember_rules(group: Group, rules: Rules) -> None:
    preset = PRESETS[rules.game]
    before, after = preset.as_json(last_rules(group, preset)), preset.as_json(rules)
    group.last_rules = group.last_rules | {preset.key: after}
    for setting in after:
        if after[setting] != before[setting]:
            group.edited = edited_now(group.edited, f"{preset.key}.{setting}")


def lay_table(group: Group, rules: Rules, players: Sequence[Player], night: date) -> Game:
    """A new game with no hands, added to the write that is under way."""
    PRESETS[rules.game].check_table(rules, len(players))
    game = Game(group_id=group.id, key=new_game_key(), kind=rules.game, rule_sets=[], night=night)
    save(game, GameState.seating(rules, [player.name for player in players]), players)
    db.session.add(game)
    return game


def new_game_key() -> str:
    return secrets.token_urlsafe(12)


def start_game(
    group: Group,
    preset_key: object,
    names: object,
    changes: object = None,
    *,
    key: object = None,
    after: Game | None = None,
) -> tuple[Game, bool]:
    """Start a game, and say whether it is new: a `key` seen before gives its game again.

    Phones that are showing the game `after` follow the table to this one.
    """
    preset = find_preset(preset_key)
    if changes is not None and not isinstance(changes, Mapping):
        raise Refusal("“rules” must be an object of settings.", "rules")
    rules = preset.rules(changes or {})
    if not isinstance(names, list):
        raise Refusal("“players” must be a list of names in seat order.", "players")
    preset.check_table(rules, len(names))
    key = clean_key(key)
    with changing_group(group):
        players = enrol(group, names)
        seen = key and db.session.scalar(select(Game).filter_by(group_id=group.id, key=key))
        if seen:
            was = seen.preset, settings_of(seen), [seat.player.kept for seat in seen.seats]
            if seen.deleted or was != (preset.key, preset.as_json(rules), players):
                raise Conflict("That key was already used to start a different game.")
            return seen, False
        for player in players:
            edit(player, retired=False)
        opened = now()
        game = lay_table(group, rules, players, night_of(group, opened))
        game.started_at, game.played_at = opened, after_all_play(group.id, opened)
        game.key = key or game.key
        remember_rules(group, rules)
        db.session.flush()
        if after:
            with changing(after):
                after.followed_by_id = game.id
        else:
            _follow_players(game)
    return game, True


def finish(game: Game) -> None:
    """End the game by the table's word, as the totals stand."""
    with changing(game):
        if game.status is not Status.FINISHED:
            game.followed_by_id = None
            change(game, GameState.finish)


def abandon(game: Game) -> None:
    """Stop without a winner. The game is kept, and not counted."""
    with changing(game):
        game.followed_by_id = None
        change(game, GameState.abandon)


def play_on(game: Game) -> None:
    with changing(game):
        change(game, GameState.play_on)


TABLES_WORD = {"finish": finish, "abandon": abandon, "play-on": play_on}


def set_deleted(game: Game, deleted: bool) -> None:
    with changing(game):
        game.deleted = deleted


def require_playing(game: Game) -> None:
    if game.status is not Status.PLAYING:
        raise Conflict("This game is over. Choose “Play on” to carry on with it.")
