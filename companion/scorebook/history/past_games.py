"""Dating a game afterwards, giving it a note, and adding one that was scored on paper."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from sqlalchemy import select

from companion.rules import PRESETS, Refusal
from companion.rules.scoring.base import Meaning
from companion.rules.scoring.presets import Preset
from companion.scorebook import games, hands
from companion.scorebook.dating import date_by_hand
from companion.scorebook.errors import Conflict
from companion.scorebook.groups import NIGHT_ENDS, local_time
from companion.scorebook.history.results import PLAIN_SHEET, teams_by_total
from companion.scorebook.kinds import find_kind
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.players import enrol
from companion.scorebook.text import clean_key, clean_text
from companion.store.database import db
from companion.store.models import Game, Group, now

EARLIEST_NIGHT = date(1900, 1, 1)
LONGEST_NOTE = 300


def _check_night(group: Group, night: date) -> None:
    if night > local_time(group, now()).date():
        raise Refusal("That date has not come yet.", "night")
    if night < EARLIEST_NIGHT:
        raise Refusal(f"A game cannot be dated before {EARLIEST_NIGHT.year}.", "night")


def set_night(game: Game, night: date) -> None:
    _check_night(game.group, night)
    with changing(game):
        date_by_hand(game, night)


def checked_note(note: object) -> str:
    is_blank = note is None or (isinstance(note, str) and not note.strip())
    return "" if is_blank else clean_text(note, "A note", LONGEST_NOTE, "note")


def set_note(game: Game, note: object) -> None:
    """A blank one removes it."""
    checked = checked_note(note)
    with changing(game):
        game.note = checked


def add_paper_game(
    group: Group,
    kind: str,
    night: date,
    totals: Sequence[tuple[str, int]],
    *,
    lowest_wins: bool | None = None,
    teams: int | None = None,
    note: object = None,
    key: object = None,
    by: str = "",
) -> Game:
    """A finished plain sheet of one line. Unless told, it is won as the group plays that game,
    and in that game's usual teams.
    """
    preset, key = find_kind(group, kind), clean_key(key)
    _check_night(group, night)
    sides, note = _sides_on_paper(preset, [total for _, total in totals], teams), checked_note(note)
    if lowest_wins is None:
        lowest_wins = preset.scoring.meaning(games.last_rules(group, preset)) is Meaning.PENALTIES
    teams = len(set(sides))
    settings = {"teams": teams} if teams < len(sides) else {}
    rules = PRESETS[PLAIN_SHEET].rules({"wins": "low" if lowest_wins else "high", **settings})
    with changing_group(group):
        players = enrol(group, [name for name, _ in totals])
        scores = {player: total for player, (_, total) in zip(players, totals, strict=True)}
        seen = key and db.session.scalar(select(Game).filter_by(group_id=group.id, key=key))
        if seen:
            same = {seat.player: seat.total for seat in seen.seats} == scores
            if not same or (seen.kind, seen.night) != (preset.kind, night):
                raise Conflict("This form already added another game. Send it again to add this.")
            return seen
        # Seats alternate: each team's first player, then each team's second.
        order = sorted(range(len(sides)), key=lambda at: (sides[:at].count(sides[at]), sides[at]))
        players = [players[at] for at in order]
        game = games.lay_table(group, rules, players, night)
        game.kind, game.key, game.note = preset.kind, key or game.key, note
        db.session.flush()
        hands.add_hand(game, {"points": {p.name: scores[p] for p in players[:teams]}}, by=by)
        games.finish(game)
        # At the night's very start, so that it does not displace the game on the table.
        dawn = datetime.combine(night, time(), ZoneInfo(group.time_zone)) + NIGHT_ENDS
        game.started_at = game.played_at = min(dawn.astimezone(UTC).replace(tzinfo=None), now())
    return game


def _sides_on_paper(preset: Preset, totals: Sequence[int], teams: int | None) -> list[int]:
    if len(totals) < 2:
        raise Refusal("Give at least two players, each with a final total.")
    rules = preset.defaults
    if teams is not None and teams != rules.at_table(len(totals)).team_count:
        if "teams" not in preset.settings:
            raise Refusal(f"{preset.title} has no choice of teams. Leave it as usual.", "teams")
        rules = preset.rules({"teams": teams})
    preset.check_table(rules, len(totals))
    teams = rules.at_table(len(totals)).team_count
    sides = teams_by_total(totals, teams or len(totals))
    if sides is None:
        how = "pairs" if len(totals) == 2 * teams else f"{teams} teams"
        raise Refusal(f"{preset.title} is played in {how}: give partners the same total.")
    return sides
