"""Starting, finding and ending games."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload, selectinload

from companion.rules import Refusal, Rules
from companion.rules.games import PRESETS
from companion.rules.running.state import GameState, Status
from companion.rules.scoring.presets import Preset
from companion.scorebook.dating import after_all_play
from companion.scorebook.edits import edit, edited_now
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.groups import night_of
from companion.scorebook.kinds import find_kind
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.players import enrol
from companion.scorebook.stakes import checked_stake
from companion.scorebook.states import change, save, settings_of, stored_rules
from companion.scorebook.tables import lead_on
from companion.scorebook.text import LARGEST_ID, clean_key
from companion.store.database import db
from companion.store.models import Game, Group, Player, now

_IN_GROUP = (Game.id == bindparam("game_id"), Game.group_id == bindparam("group_id"))
_GAME = select(Game).where(*_IN_GROUP).options(joinedload(Game.seats))
_LATEST = (
    select(Game)
    .filter_by(group_id=bindparam("group_id"), deleted=False)
    .order_by(Game.played_at.desc(), Game.id.desc())
    .limit(1)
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


def latest_game(group: Group) -> Game | None:
    """The game that was last played, over or not."""
    return db.session.scalar(_LATEST, {"group_id": group.id})


def deleted_games(group: Group, most: int = 100) -> Sequence[Game]:
    games = select(Game).filter_by(group_id=group.id, deleted=True)
    games = games.options(selectinload(Game.seats))
    return db.session.scalars(games.order_by(Game.played_at.desc()).limit(most)).all()


def last_rules(group: Group | None, preset: Preset) -> Rules:
    """The rules that the group last agreed for a game, or the usual ones."""
    settings = group and group.last_rules.get(preset.kind)
    return stored_rules(preset.key, settings) if settings else preset.defaults


def remember_rules(group: Group, preset: Preset, rules: Rules) -> None:
    before, after = preset.as_json(last_rules(group, preset)), preset.as_json(rules)
    group.last_rules = group.last_rules | {preset.kind: after}
    for setting in after:
        if after[setting] != before[setting]:
            group.edited = edited_now(group.edited, f"{preset.kind}.{setting}")


def rules_asked_for(group: Group, preset: Preset, changes: object) -> Rules:
    """The changes are to a preset's usual rules, or to a named game's own."""
    if changes is not None and not isinstance(changes, Mapping):
        raise Refusal("“rules” must be an object of settings.", "rules")
    own = preset.as_json(last_rules(group, preset)) if preset.named_kind else {}
    return preset.rules({**own, **(changes or {})})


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
    kind: object,
    names: object,
    changes: object = None,
    *,
    key: object = None,
    stake: object = None,
    after: Game | None = None,
) -> tuple[Game, bool]:
    """Start a game, and say whether it is new: a `key` seen before gives its game again.

    Phones that are showing the game `after` follow the table to this one.
    """
    preset = find_kind(group, kind)
    rules = rules_asked_for(group, preset, changes)
    if not isinstance(names, list):
        raise Refusal("“players” must be a list of names in seat order.", "players")
    preset.check_table(rules, len(names))
    key, stake = clean_key(key), checked_stake(stake)
    with changing_group(group):
        players = enrol(group, names)
        seen = key and db.session.scalar(select(Game).filter_by(group_id=group.id, key=key))
        if seen:
            was = seen.kind, settings_of(seen), [seat.player.kept for seat in seen.seats]
            asked = preset.kind, preset.as_json(rules), players
            if seen.deleted or was != asked or seen.stake != stake:
                raise Conflict("That key was already used to start a different game.")
            return seen, False
        for player in players:
            edit(player, retired=False)
        opened = now()
        game = lay_table(group, rules, players, night_of(group, opened))
        game.started_at, game.played_at = opened, after_all_play(group.id, opened)
        game.kind, game.key, game.stake = preset.kind, key or game.key, stake
        remember_rules(group, preset, rules)
        db.session.flush()
        lead_on(game, after)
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
