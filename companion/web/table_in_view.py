"""Whose rules the referee and the rulebook go by."""

from dataclasses import dataclass

from flask import request

from companion.rules import PRESETS, Rules
from companion.rules.games import find_preset
from companion.scorebook import games, stored
from companion.store.models import Game, Group, Status
from companion.web.access import current_game, current_link


@dataclass(frozen=True)
class TableInView:
    rules: Rules
    group: Group | None
    game: Game | None = None

    @property
    def query(self) -> dict[str, object]:
        """What a link adds to stay with these rules."""
        if self.game:
            return {"table": self.game.id}
        usual = PRESETS[self.rules.game].defaults.players
        players = {} if self.rules.players == usual else {"players": self.rules.players}
        return {"game": self.rules.game, **players}


def table_in_view() -> TableInView | None:
    """`?table=` names a game of the group's; `?game=` a preset, with the group's last rules.

    With neither, it is the game in progress. None means that the page must ask which game.
    """
    link = current_link()
    group = link.group if link else None
    if game_id := request.args.get("table", type=int):
        game = current_game(game_id)
        return TableInView(stored.rules_in_play(game), group, game)
    if key := request.args.get("game"):
        preset = find_preset(key)
        rules = games.last_rules(group, preset)
        players = request.args.get("players", rules.players, type=int)
        preset.check_table(rules, players)
        return TableInView(rules.at_table(players), group)
    latest = games.latest_game(group) if group else None
    if latest and latest.status is Status.PLAYING:
        return TableInView(stored.rules_in_play(latest), group, latest)
    return None
