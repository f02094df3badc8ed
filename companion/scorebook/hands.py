"""Recording a hand."""

from sqlalchemy import bindparam, select

from companion.rules import Refusal
from companion.rules.entry.award import Award
from companion.rules.entry.fields import Entry
from companion.rules.running.state import GameState
from companion.scorebook.dating import note_hand
from companion.scorebook.errors import Conflict, Doubtful, NotFound
from companion.scorebook.games import require_playing
from companion.scorebook.hand_rows import award_json, line_json
from companion.scorebook.locks import changing
from companion.scorebook.states import keep_rule_set, save, state_for, state_of
from companion.scorebook.tables import come_back_to
from companion.scorebook.text import LARGEST_ID, clean_key
from companion.store.database import db
from companion.store.models import Game, Hand, Revision

MOST_HANDS = 100_000

_BY_KEY = select(Hand).where(Hand.game_id == bindparam("game_id"), Hand.key == bindparam("key"))


def checked_award(state: GameState, entry: Entry, ask_if_odd: bool) -> Award:
    award = state.award(entry)
    if ask_if_odd and award.doubts:
        raise Doubtful(" ".join(award.doubts))
    return award


class _Repeat(Exception):
    """Leaves the write without raising the game's version."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand


def load_hand(game: Game, number: int) -> Hand:
    hand = db.session.get(Hand, (game.id, number)) if 0 < number <= LARGEST_ID else None
    if hand is None:
        raise NotFound("This game has no such hand.")
    return hand


def add_hand(
    game: Game,
    by_name: object,
    *,
    by: str = "",
    key: object = None,
    number: int | None = None,
) -> tuple[Hand, bool]:
    """Record a hand, and say whether it is new: a `key` seen before adds nothing."""
    key = clean_key(key)
    try:
        with changing(game):
            if key and (seen := db.session.scalar(_BY_KEY, {"game_id": game.id, "key": key})):
                _require_same(game, seen, by_name)
                raise _Repeat(seen)
            _require_next(game, number)
            return record_hand(game, by_name, by=by, key=key), True
    except _Repeat as repeat:
        return repeat.hand, False


def _require_same(game: Game, seen: Hand, by_name: object) -> None:
    """A repeat matches the hand as it was first entered, whatever was done to it since."""
    first = select(Revision.entry).filter_by(game_id=game.id, number=seen.number, revision=1)
    try:
        same = state_for(game, seen).entry(by_name) == (db.session.scalar(first) or seen.entry)
    except Refusal:
        same = False
    if not same:
        raise Conflict(f"That key already recorded hand {seen.number}, which was different.")


def _require_next(game: Game, number: int | None) -> None:
    if number is not None and 0 < number < game.next_number:
        raise Conflict(f"Hand {number} is already on the sheet; the next is {game.next_number}.")
    require_playing(game)
    if number not in (None, game.next_number):
        raise Conflict(f"The next hand is number {game.next_number}.")


def record_hand(
    game: Game, by_name: object, *, by: str, key: str | None, ask_if_odd: bool = False
) -> Hand:
    """Add the next hand, as part of a change to the game that is under way."""
    if game.next_number > MOST_HANDS:
        raise Refusal(f"A game holds {MOST_HANDS:,} hands at most. Start a new one.")
    state = state_of(game)
    entry = state.entry(by_name)
    award = checked_award(state, entry, ask_if_odd)
    after = state.record(award)
    note_hand(game)
    game.rule_sets, rule_set = keep_rule_set(game.rule_sets, state)
    hand = Hand(
        game_id=game.id,
        number=game.next_number,
        revision=1,
        key=key,
        by=by,
        seating=game.seating,
        dealer=game.dealer,
        entry=entry,
        rule_set=rule_set,
        award=award_json(award),
        line=line_json(after),
    )
    db.session.add(hand)
    game.next_number += 1
    game.draft, game.hand_rules = {}, {}
    if game.followed_by_id:
        come_back_to(game)
    save(game, after)
    return hand
