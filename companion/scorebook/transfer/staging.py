"""New games wait in a group of their own, which has no links and so is seen by nobody.

They are stored there in many short writes, between which other tables take their turns. One last
write hands them all over, so an import is still all or nothing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import accumulate, groupby

from sqlalchemy import ColumnElement, Text, cast, delete, exists, or_, select, update

from companion.scorebook.errors import Conflict
from companion.scorebook.groups import UNNAMED, draft_group
from companion.scorebook.transfer.new_games import NewGame, contents_of, delete_games
from companion.store.batches import insert_all
from companion.store.database import db, writing
from companion.store.faults import SUSPECTS
from companion.store.import_models import Import, Upload
from companion.store.models import Game, Group, HouseRuling, KeptResult, Link, Player, Season, now

ROWS_A_WRITE = 4_000
GAMES_A_DELETION = 500
MOST_DELETIONS = 200  # Writes, for one request.
ABANDONED_AFTER = timedelta(days=1)
_SIGNS_OF_USE = (Player, Import, HouseRuling, Season)
_UNSEEN = ~Group.links.any()


@contextmanager
def unseen_group() -> Iterator[Group]:
    """Unless it has been given links by the end, it is deleted with all that it holds."""
    clear_abandoned()
    group = draft_group(UNNAMED)
    with writing():
        db.session.add(group)
    still_unseen = (Group.id == group.id) & (Group.created_at == group.created_at) & _UNSEEN
    try:
        yield group
    finally:
        with suppress(*SUSPECTS):  # What is left is seen by nobody, and is cleared later.
            _discard(still_unseen)


@contextmanager
def staged(
    games: Sequence[NewGame], newcomers: Mapping[int, Player]
) -> Iterator[Callable[[Group], None]]:
    """Gives the step that hands them over. In the games, ids take the stand-ins' places."""
    new_games = [new for new in games if not new.id]
    with unseen_group() as waiting:
        waiting_id = waiting.id
        with writing():
            for player in newcomers.values():
                player.group_id = waiting_id
                db.session.add(player)
        for new in games:
            new.player_ids = [newcomers[n].id if n in newcomers else n for n in new.player_ids]
        for some in _a_write_at_a_time(new_games):
            _store(waiting_id, some)

        def hand_over(group: Group) -> None:
            group.key = None  # It is in use, so no longer one to clear.
            for table, rows in ((Player, newcomers), (Game, new_games)):
                moved = update(table).filter_by(group_id=waiting_id).values(group_id=group.id)
                if db.session.connection().execute(moved).rowcount != len(rows):
                    raise Conflict("The import was interrupted, and added nothing. Try again.")
            for player in newcomers.values():
                db.session.expire(player)

        yield hand_over


def clear_abandoned() -> None:
    """What a stopped server left half done, and groups made for a file that was never imported."""
    long_ago = now() - ABANDONED_AFTER
    is_used = or_(
        *(exists().where(table.group_id == Group.id) for table in _SIGNS_OF_USE),
        exists().where(Upload.group_id == Group.id, Upload.at > long_ago),
    )
    never_used = Group.key.is_not(None) & ~is_used & (cast(Group.edited, Text) == "{}")
    _discard((Group.created_at < long_ago) & (_UNSEEN | never_used))


def _a_write_at_a_time(games: Sequence[NewGame]) -> Iterator[list[NewGame]]:
    rows = accumulate(len(new.hands) + len(new.player_ids) for new in games)
    for _, some in groupby(zip(rows, games, strict=True), lambda each: each[0] // ROWS_A_WRITE):
        yield [new for _, new in some]


def _store(group_id: int, games: Sequence[NewGame]) -> None:
    rows = [new.row | {"group_id": group_id} for new in games]
    store_contents = contents_of(games)
    latest = select(Game.key, Game.id).filter_by(group_id=group_id).order_by(Game.id.desc())
    with writing():
        insert_all(Game, rows)
        ids = dict(db.session.execute(latest.limit(len(games))).all())
        for new in games:
            new.id = ids[new.columns["key"]]
        store_contents()


def _discard(which: ColumnElement[bool]) -> None:
    """Each write chooses its group afresh, since one may come into use, or its id be another's."""
    first = select(Group.id).where(which).limit(1)
    for _ in range(MOST_DELETIONS):
        if not db.session.scalar(first):
            return
        with writing():
            if group_id := db.session.scalar(first.with_for_update()):
                _delete_some_of(group_id)


def _delete_some_of(group_id: int) -> None:
    some = select(Game.id).filter_by(group_id=group_id).limit(GAMES_A_DELETION)
    if game_ids := db.session.scalars(some).all():
        delete_games(game_ids)
        return
    for table in (KeptResult, HouseRuling, Season, Import, Upload, Link, Player):
        db.session.execute(delete(table).where(table.group_id == group_id))
    db.session.execute(delete(Group).filter_by(id=group_id))
