"""Who is at the table: joining, leaving, whose seat is whose, and the dealer."""

from companion.rules import PRESETS, Refusal
from companion.rules.words import counted
from companion.scorebook.edits import edit
from companion.scorebook.errors import NotFound
from companion.scorebook.games import require_playing
from companion.scorebook.locks import changing, changing_group
from companion.scorebook.players import drop_if_unused, enrol, named
from companion.scorebook.replays import refold
from companion.scorebook.states import change, rules_of, save, state_of
from companion.scorebook.text import clean_name
from companion.store.database import db
from companion.store.models import Game, Player, Seat


def suggested_start(game: Game) -> int:
    """The average total of those still in, which neither helps nor hurts a latecomer."""
    still_in = set(game.seating) - set(state_of(game).situation.eliminated)
    totals = [game.seats[seat].total for seat in still_in or game.seating]
    return round(sum(totals) / len(totals))


def what_changes(game: Game, players: int, instead_of: int | None = None) -> str:
    """What the table must do differently with this many players."""
    before = rules_of(game).at_table(instead_of or len(game.seating))
    after = before.at_table(players)
    steps = []
    if after.copies != before.copies and PRESETS[game.preset].has_melds:
        if after.tiles:
            steps.append(f"use the box of {after.cards_in_play} tiles")
        else:
            steps.append("add a second deck" if after.copies > before.copies else "use one deck")
    if after.hand_size != before.hand_size:
        steps.append(f"deal {after.hand_size}")
    return f"With {counted(players, 'player')}: {', '.join(steps)}." if steps else ""


def seat_in(game: Game, number: int) -> Seat:
    if number >= len(game.seats):
        raise NotFound("This game has no such seat.")
    return game.seats[number]


def seat_left_by(game: Game, name: str) -> Seat | None:
    player = named(game.group, clean_name(name))
    seat = game.seat_of(player.id) if player else None
    return seat if seat and seat.number not in game.seating else None


def join(game: Game, name: object, *, left_of: int, start: int | None = None) -> None:
    """With no `start`, a latecomer begins on 0 and someone who had left on their own total."""
    with changing_group(game.group), changing(game):
        require_playing(game)
        (player,) = enrol(game.group, [name], "name")
        edit(player, retired=False)
        returns = game.seat_of(player.id) is not None
        change(game, lambda s: s.join(player.name, left_of, start), [] if returns else [player])
        if returns and start is not None:
            refold(game)  # Their earlier lines now run from another starting total.


def set_start(game: Game, number: int, start: int) -> None:
    with changing(game):
        refold(game, state_of(game).with_start(seat_in(game, number).number, start))


def give_seat(game: Game, number: int, name: object) -> Player | None:
    """Say who really sat here, in this game alone. Gives the name that left the roster, if any."""
    with changing_group(game.group), changing(game):
        seat = seat_in(game, number)
        (player,) = enrol(game.group, [name], "name")
        if game.seat_of(player.id) not in (None, seat):
            raise Refusal(
                f"{player.name} already has a seat in this game. "
                "To swap two, first give the other seat any new name.",
                "name",
            )
        mistaken, seat.player = seat.player, player
        db.session.flush()
        return mistaken if drop_if_unused(mistaken) else None


def leave(game: Game, seat: int) -> None:
    with changing(game):
        require_playing(game)
        change(game, lambda state: state.leave(seat))


def move_up(game: Game, seat: int) -> None:
    with changing(game):
        save(game, state_of(game).move_up(seat))


def set_dealer(game: Game, seat: int) -> None:
    with changing(game):
        save(game, state_of(game).with_dealer(seat))
