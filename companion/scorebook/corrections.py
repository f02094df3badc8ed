"""Fixing, striking out and restoring hands. The old values are always kept."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import select

from companion.rules import Refusal
from companion.scorebook import stored
from companion.scorebook.errors import Conflict, NotFound, Stale
from companion.scorebook.hands import Deal, load_hand
from companion.scorebook.locks import changing
from companion.scorebook.totals import last_hand, refold
from companion.store.database import db
from companion.store.models import Game, Hand, HandState, Revision, now

_STATE = tuple(HandState.__annotations__)


def earlier_versions(hand: Hand) -> Sequence[Revision]:
    """Newest first."""
    earlier = select(Revision).filter_by(game_id=hand.game_id, number=hand.number)
    return db.session.scalars(earlier.order_by(Revision.revision.desc())).all()


def revise(hand: Hand, action: str, by: str) -> None:
    """Keep the hand as it stands, before the caller changes it."""
    state = {column: getattr(hand, column) for column in _STATE}
    db.session.add(Revision(game_id=hand.game_id, number=hand.number, **state))
    hand.revision, hand.action, hand.by, hand.at = hand.revision + 1, action, by, now()


@contextmanager
def _correcting(game: Game, number: int, revision: int | None) -> Iterator[Hand]:
    with changing(game):
        hand = load_hand(game, number)
        if revision not in (None, hand.revision):
            who = f" by {hand.by}" if hand.by else ""
            raise Stale(f"Hand {number} was {hand.action}{who} in the meantime. Look at it again.")
        deal = Deal.of(game, hand)
        dealer_before = deal.dealer_after(hand)
        yield hand
        refold(game)
        # Who dealt the later hands is a fact, and so is the table's own correction of the dealer.
        last, dealer = last_hand(game), deal.dealer_after(hand)
        is_latest = last is None or last.number <= number
        if is_latest and dealer != dealer_before and dealer in game.seating:
            game.dealer = dealer


def fix_hand(
    game: Game,
    number: int,
    by_name: object,
    *,
    by: str = "",
    revision: int | None = None,
    ask_if_odd: bool = False,
) -> None:
    """Replace what was entered. The hand keeps the rules and seating that it was played under."""
    with _correcting(game, number, revision) as hand:
        if hand.struck:
            raise Conflict(f"Hand {number} is struck out. Restore it before fixing it.")
        deal = Deal.of(game, hand)
        entry = deal.entry(by_name)
        if entry != hand.entry:
            award = deal.award(entry, ask_if_odd=ask_if_odd)
            revise(hand, "fixed", by)
            hand.entry, hand.award = dict(entry), stored.award_json(award)


def set_struck(
    game: Game, number: int, struck: bool, *, by: str = "", revision: int | None = None
) -> None:
    """Strike a hand out, or restore it."""
    with _correcting(game, number, revision) as hand:
        if hand.struck != struck:
            revise(hand, "struck out" if struck else "restored", by)
            hand.struck = struck
            if not struck:
                _require_same_meaning(game, hand)


def put_back(game: Game, number: int, earlier: int, *, by: str, revision: int | None) -> None:
    """Undo corrections: enter the hand again as it was in an earlier version."""
    with _correcting(game, number, revision) as hand:
        old = next((old for old in earlier_versions(hand) if old.revision == earlier), None)
        if old is None:
            raise NotFound("This hand has no such earlier version.")
        award = Deal.of(game, hand).award(old.entry)
        revise(hand, "put back", by)
        hand.entry, hand.award, hand.struck = old.entry, stored.award_json(award), False
        _require_same_meaning(game, hand)


def _require_same_meaning(game: Game, hand: Hand) -> None:
    if stored.preset_of(game).scoring.meaning(Deal.of(game, hand).rules) != game.meaning:
        raise Refusal(f"Hand {hand.number} was scored another way than this game now is.")
