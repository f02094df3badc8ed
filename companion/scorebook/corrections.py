"""Fixing, striking out and restoring hands. The old values are always kept."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import select

from companion.rules import Refusal
from companion.rules.running.state import GameState
from companion.scorebook.errors import Conflict, NotFound
from companion.scorebook.hand_rows import award_from, award_json, line_from
from companion.scorebook.hands import checked_award, load_hand
from companion.scorebook.locks import changing
from companion.scorebook.replays import refold
from companion.scorebook.states import rules_of, state_for, state_of
from companion.store.database import db
from companion.store.models import Game, Hand, HandState, Revision, now

_STATE = tuple(HandState.__annotations__)


def earlier_versions(hand: Hand) -> Sequence[Revision]:
    """Newest first."""
    if hand.revision == 1:
        return ()
    earlier = select(Revision).filter_by(game_id=hand.game_id, number=hand.number)
    return db.session.scalars(earlier.order_by(Revision.revision.desc())).all()


def revise(hand: Hand, action: str, by: str) -> None:
    """Keep the hand as it stands, before the caller changes it."""
    state = {column: getattr(hand, column) for column in _STATE}
    db.session.add(Revision(game_id=hand.game_id, number=hand.number, **state))
    hand.revision, hand.action, hand.by, hand.at = hand.revision + 1, action, by, now()


@contextmanager
def _correcting(game: Game, number: int, revision: int | None) -> Iterator[tuple[Hand, GameState]]:
    """Gives the hand, and the state that scores it."""
    with changing(game):
        hand = load_hand(game, number)
        if revision not in (None, hand.revision):
            who = f" by {hand.by}" if hand.by else ""
            raise Conflict(
                f"Hand {number} was {hand.action}{who} in the meantime. Look at it again."
            )
        dealt = state_for(game, hand)
        was_struck, dealer_before = hand.struck, state_of(game).first_in(_dealer_after(hand, dealt))
        yield hand, dealt
        if was_struck and not hand.struck and dealt.situation.round:
            _require_open(dealt.situation.round, game)
        if not hand.struck and dealt.scoring.meaning(dealt.hand_rules) != game.meaning:
            raise Refusal(f"Hand {number} was scored another way than this game now is.")
        # Who dealt the later hands is a fact, and so is the table's own correction of the dealer.
        replayed = refold(game)
        dealer = replayed.state.first_in(_dealer_after(hand, dealt))
        if replayed.last_number <= number and dealer != dealer_before and dealer in game.seating:
            game.dealer = dealer


def _require_open(its_round: int, game: Game) -> None:
    if its_round > rules_of(game).round_count:
        raise Refusal(f"This game no longer has a round {its_round}. Add it to the rules first.")
    if its_round in game.rounds and not game.played_on:
        raise Refusal(f"Round {its_round} was played again. Strike that hand out first.")


def _dealer_after(hand: Hand, dealt: GameState) -> int:
    if hand.struck:
        return hand.dealer
    points = {side: posted.points for side, posted in line_from(hand.line).items()}
    return dealt.next_dealer(award_from(hand.award), points)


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
    with _correcting(game, number, revision) as (hand, dealt):
        if hand.struck:
            raise Conflict(f"Hand {number} is struck out. Restore it before fixing it.")
        entry = dealt.entry(by_name)
        if entry != hand.entry:
            award = checked_award(dealt, entry, ask_if_odd)
            revise(hand, "fixed", by)
            hand.entry, hand.award = dict(entry), award_json(award)


def set_struck(
    game: Game, number: int, struck: bool, *, by: str = "", revision: int | None = None
) -> None:
    """Strike a hand out, or restore it."""
    with _correcting(game, number, revision) as (hand, _):
        if hand.struck != struck:
            revise(hand, "struck out" if struck else "restored", by)
            hand.struck = struck


def put_back(game: Game, number: int, earlier: int, *, by: str, revision: int | None) -> None:
    """Undo corrections: enter the hand again as it was in an earlier version."""
    with _correcting(game, number, revision) as (hand, dealt):
        old = next((old for old in earlier_versions(hand) if old.revision == earlier), None)
        if old is None:
            raise NotFound("This hand has no such earlier version.")
        # Under the same rules it keeps its score, which a later release might not give it.
        award = old.award if old.rule_set == hand.rule_set else award_json(dealt.award(old.entry))
        revise(hand, "put back", by)
        hand.entry, hand.award, hand.struck = old.entry, award, False
