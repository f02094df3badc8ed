"""Scores as CSV that a spreadsheet opens as they are: a row for each player in each hand."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

from sqlalchemy import select

from companion.rules.scoring.base import Meaning
from companion.scorebook.hand_rows import gain, line_from
from companion.scorebook.kinds import kind_in_group
from companion.scorebook.players import everyone
from companion.scorebook.transfer.bulk import hold_still, streamed
from companion.scorebook.transfer.fingerprints import game_code
from companion.scorebook.transfer.spreadsheets.kinds import GameKind
from companion.scorefiles import EXPORT_HEADINGS
from companion.store.models import Game, Group, Hand, Seat

# In place of a hand's number, so that the rows add up to totals.
START, REENTRY, BONUS = "Start", "Re-entry", "Bonus"
_FORMULA = re.compile(r"^(?='*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def as_plain_text(name: str) -> str:
    """With the apostrophe that keeps a spreadsheet from running it as a formula."""
    return _FORMULA.sub("'", name)


def write_csv(group: Group, file: IO[bytes], game_id: int | None, separator: str) -> None:
    """One game, or all that are not deleted. Hands that are struck out are left out."""
    hold_still(group)
    # Without the mark at its start, Excel would take the file for the local code page.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    text.write(separator.join(EXPORT_HEADINGS) + "\r\n")
    writer.writerows(_rows(group, game_id))
    text.detach()


def _rows(group: Group, game_id: int | None) -> Iterator[tuple[object, ...]]:
    wanted = [Game.group_id == group.id, ~Game.deleted, *([Game.id == game_id] if game_id else [])]
    players = {player.id: player for player in everyone(group)}
    names = {
        player.id: as_plain_text(players[player.merged_into_id or player.id].name)
        for player in players.values()
    }
    seats = defaultdict(list)
    seated = select(Seat.game_id, Seat.player_id, Seat.side, Seat.start, Seat.bonuses).join(Game)
    for seat in streamed(seated.where(*wanted).order_by(Seat.game_id, Seat.number)):
        seats[seat.game_id].append(seat)
    about = select(Game.id, Game.key, Game.started_at, Game.night, Game.kind, Game.meaning)
    games = {game.id: game for game in streamed(about.where(*wanted))}

    hands = select(Hand.game_id, Hand.number, Hand.line).join(Game).where(*wanted, ~Hand.struck)
    hands = hands.order_by(Game.night, Game.played_at, Game.id, Hand.number)
    for each_id, lines in groupby(streamed(hands), key=lambda hand: hand[0]):
        game = games[each_id]
        kind = as_plain_text(GameKind(kind_in_group(group, game.kind), Meaning(game.meaning)).words)
        lead = (game.night.isoformat(), game_code(game.key, game.started_at), kind)
        for hand, player_id, points in _scores(seats[each_id], lines):
            yield *lead, hand, names[player_id], points


def _scores(seats: list[Any], lines: Iterator[Any]) -> Iterator[tuple[int | str, int, int]]:
    yield from ((START, seat.player_id, seat.start) for seat in seats if seat.start)
    sides = [(seat.player_id, seat.side) for seat in seats]
    totals = {seat.player_id: seat.start for seat in seats}
    for _, number, line in lines:
        posted = line_from(line)
        played = [(player, posted[side]) for player, side in sides if side in posted]
        yield from ((number, player, gain(own)) for player, own in played)
        for player, own in played:
            if jump := own.total - gain(own) - totals[player]:
                yield REENTRY, player, jump
            totals[player] = own.total
    for seat in seats:
        if seat.bonuses:
            yield BONUS, seat.player_id, sum(bonus["points"] for bonus in seat.bonuses)
