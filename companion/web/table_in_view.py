"""Whose rules the referee and the rulebook go by."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from flask import request

from companion.rules import Refusal, Rules
from companion.rules.scoring.presets import Preset
from companion.scorebook import games
from companion.scorebook.kinds import find_kind, kind_in_group, played_as
from companion.scorebook.states import state_of
from companion.store.models import Game, Group
from companion.web.access import current_game, current_link, group_query
from companion.web.own_table import own_game_in_progress


@dataclass(frozen=True)
class TableInView:
    rules: Rules
    group: Group | None
    game: Game | None = None
    changes: Mapping[str, object] = field(default_factory=dict)  # They live in the address alone.
    kind: str | None = None  # Away from a game, the named one whose rules these are.
    round: int | None = None  # One that the address chose, in a game of rounds.

    @property
    def preset(self) -> Preset:
        """Under the group's own name, if it has one."""
        if self.game:
            return played_as(self.game)
        return kind_in_group(self.group, self.kind or self.rules.game)

    @property
    def totals(self) -> dict[str, int]:
        """By side's name; none away from a game."""
        if self.game is None:
            return {}
        state = state_of(self.game)
        return {state.table.side_name(s): state.scores[s].total for s in state.table.sides}

    @property
    def query(self) -> dict[str, object]:
        """What a link adds to stay with these rules."""
        query: dict[str, object] = {"round": self.round} if self.round else {}
        if self.game:
            return {"table": self.game.id, **query}
        query = {"game": self.preset.kind, **group_query(), **query}
        if self.rules.players != self.preset.defaults.players:
            query["players"] = self.rules.players
        if self.changes:
            query["rules"] = json.dumps(self.changes, separators=(",", ":"))
        return query

    def adjusted(self, changes: Mapping[str, object], players: int) -> "TableInView":
        """These rules with some settings changed, for this many players, away from any game."""
        preset = self.preset
        rules = preset.rules({**preset.as_json(self.rules), **changes})
        preset.check_table(rules, players)
        return TableInView(rules.at_table(players), self.group, changes=changes, kind=preset.kind)

    def in_round(self, number: int | None) -> "TableInView":
        return replace(self, rules=self.rules.in_round(number), round=number) if number else self


def table_in_view() -> TableInView | None:
    """The table that the address names, with any `?rules=` and `?round=`."""
    table = table_named()
    return table and _with_house_rules(table).in_round(request.args.get("round", type=int))


def _with_house_rules(table: TableInView) -> TableInView:
    """A game keeps its own."""
    if table.game or not request.args.get("rules"):
        return table
    try:
        changes = json.loads(request.args["rules"])
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict):
        raise Refusal("The house rules in this address cannot be read. Choose them again.")
    return table.adjusted(changes, table.rules.players)


def table_named() -> TableInView | None:
    """`?table=` names a game of the group's; `?game=` a kind, with the group's last rules.

    With neither, it is the phone's own game in progress. None means that the page must ask which.
    """
    link = current_link()
    group = link.group if link else None
    if game_id := request.args.get("table", type=int):
        game = current_game(game_id)
        return TableInView(state_of(game).hand_rules, group, game)
    if key := request.args.get("game"):
        preset = find_kind(group, key)
        rules = games.last_rules(group, preset)
        players = request.args.get("players", rules.players, type=int)
        preset.check_table(rules, players)
        return TableInView(rules.at_table(players), group, kind=preset.kind)
    if group and (game_id := own_game_in_progress()):
        latest = games.load_game(group, game_id)
        return TableInView(state_of(latest).hand_rules, group, latest)
    return None
