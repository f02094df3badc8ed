"""Play again."""

from sqlalchemy import select

from companion.rules import PRESETS, Refusal
from companion.rules.running.state import Status
from companion.rules.scoring.presets import Preset
from companion.rules.settings import Choice
from companion.scorebook.games import finish, last_rules, load_game, start_game
from companion.scorebook.history.results import sides_of
from companion.scorebook.kinds import kind_of, played_as
from companion.scorebook.locks import changing, changing_group
from companion.store.database import db
from companion.store.models import Game, Group, HouseRuling, Json, Scope


def play_again(game: Game, *, step_up: bool = False) -> Game:
    """The same table again, or on to the next game up. Two phones that ask get one game.

    A plain sheet that records another game, from a file or from paper, leads to the real one.
    """
    group, preset = game.group, kind_of(game)
    if step_up and not preset.leads_to:
        raise Refusal(f"{preset.title} leads on to no other game.")
    with changing_group(group), changing(game):
        if game.status is Status.PLAYING:
            finish(game)
        if step_up and preset.leads_to:
            preset = PRESETS[preset.leads_to]
        following = game.followed_by_id and load_game(group, game.followed_by_id, deleted_too=True)
        is_open = following and following.status is Status.PLAYING and not following.deleted
        if following and is_open and played_as(following).kind == preset.kind:
            return following
        order = next_seating(game)
        if len(order) not in preset.players:
            misfit = f"{preset.title} is not played by {len(order)}."
            raise Refusal(f"{misfit} Start a new game, and choose who is in.")
        names = [game.seats[seat].player.name for seat in order]
        settings = settings_to_go_on(game, preset)
        rematch, _ = start_game(group, preset.kind, names, settings, stake=game.stake, after=game)
        rematch.dealer = order.index(game.dealer)
    return rematch


def next_seating(game: Game) -> list[int]:
    """The seats clockwise. Teams alternate, wherever a plain sheet had their columns."""
    sides = sides_of(game, game.seats)
    teams = [[s for s in game.seating if sides[s] == side] for side in dict.fromkeys(sides)]
    if played_as(game).kind == game.kind or len(set(map(len, teams))) != 1:
        return game.seating
    teams.sort(key=lambda team: game.seating.index(team[0]))
    return [seat for one_of_each in zip(*teams, strict=True) for seat in one_of_each]


def settings_to_go_on(game: Game, preset: Preset) -> Json:
    group = game.group
    if preset.key == game.preset:
        return game.rules | game.rematch_rules | _agreed_for_always(group, preset)
    settings = preset.as_json(last_rules(group, preset))
    if preset.kind != game.kind:
        return settings
    if preset.kind not in group.last_rules:
        settings = _scored_as(preset, game.meaning)
    teams = game.rules.get("teams")
    return settings | {"teams": teams} if teams and "teams" in preset.settings else settings


def _scored_as(preset: Preset, meaning: str) -> Json:
    """The one house rule, if any is needed, by which the points run as they did on the sheet."""
    variants: list[Json] = [
        {key: option}
        for key, setting in preset.settings.items()
        if isinstance(setting, Choice)
        for option in setting.options
    ]
    fitting = (v for v in ({}, *variants) if preset.scoring.meaning(preset.rules(v)) == meaning)
    return next(fitting, {})


def _agreed_for_always(group: Group, preset: Preset) -> Json:
    """A setting that the group has ruled on for always is the group's, whatever the game had."""
    ruled = select(HouseRuling.changes).filter_by(
        group_id=group.id, preset=preset.kind, scope=Scope.ALWAYS
    )
    settings = preset.as_json(last_rules(group, preset))
    return {key: settings[key] for changes in db.session.scalars(ruled) for key in changes}
