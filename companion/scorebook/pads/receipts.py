"""What became of each thing that a phone sent, and what has happened to it since."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from companion.rules.words import signed
from companion.scorebook.corrections import earlier_versions
from companion.scorebook.games import load_game
from companion.scorebook.hand_rows import award_from
from companion.scorebook.kinds import kind_of
from companion.scorebook.states import state_of
from companion.scorebook.text import LARGEST_ID
from companion.store.database import db
from companion.store.models import Game, Hand, Receipt

_BY_KEY = select(Receipt).where(
    Receipt.game_id == bindparam("game_id"), Receipt.key == bindparam("key")
)


@dataclass(frozen=True)
class Fate:
    """How a hand stands now."""

    revision: int | None
    struck: bool | None
    news: str  # If it has been changed since its receipt.


def receipt_for(game: Game, key: str) -> Receipt | None:
    return db.session.scalar(_BY_KEY, {"game_id": game.id, "key": key})


def give_receipt(
    game: Game, key: str, phone: str, number: int | None, revision: int | None
) -> None:
    db.session.add(Receipt(game_id=game.id, key=key, phone=phone, number=number, revision=revision))


def numbers_entered_by(game: Game, phone: str, first: int) -> set[int | None]:
    theirs = select(Receipt.number).filter_by(game_id=game.id, phone=phone)
    return set(db.session.scalars(theirs.where(Receipt.number >= first)))


def fates_of(in_view: Game, sent: Sequence[tuple[int, str]]) -> dict[str, Fate]:
    """By key, given each with its game. A key that is left out has been lost, as by a restore."""
    game_ids = {id_ for id_, _ in sent if 0 < id_ <= LARGEST_ID}
    keys = [key for _, key in sent if key.isprintable()]
    its_hand = (Hand.game_id == Receipt.game_id) & (Hand.number == Receipt.number)
    found = select(Receipt, Hand.revision, Hand.struck)
    found = found.join_from(Receipt, Game).outerjoin(Hand, its_hand)
    found = found.where(Game.group_id == in_view.group_id, Game.id.in_(game_ids))
    return {
        each.key: Fate(latest, struck, _news(in_view, each) if each.revision != latest else "")
        for each, latest, struck in db.session.execute(found.where(Receipt.key.in_(keys))).all()
    }


def _news(in_view: Game, receipt: Receipt) -> str:
    hand = db.session.get(Hand, (receipt.game_id, receipt.number))
    versions = earlier_versions(hand) if hand else ()
    was = next((old for old in versions if old.revision == receipt.revision), None)
    if not (hand and was) or (hand.entry, hand.struck) == (was.entry, was.struck):
        return ""
    game = load_game(in_view.group, receipt.game_id, deleted_too=True)
    table = state_of(game).table
    before, after = award_from(was.award).points, award_from(hand.award).points

    def shown(points: int | None) -> str:
        return "sat out" if points is None else signed(points)

    differences = "; ".join(
        f"{table.side_name(side)} {shown(before.get(side))} is now {shown(after.get(side))}"
        for side in {**before, **after}
        if before.get(side) != after.get(side) and not hand.struck
    )
    where = "" if game is in_view else f" of another game ({kind_of(game).title})"
    sentence = f"Hand {hand.number}{where}, which you entered, was {hand.action} by {hand.by}"
    return f"{sentence}: {differences}." if differences else f"{sentence}."
