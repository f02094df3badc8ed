"""What a save from a pad means, when other phones are saving too.

It goes on the sheet only if nothing has happened that its phone did not know of. Otherwise nothing
is written, the table is asked, and the same save comes back with its choice.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from companion.rules.entry.award import Award
from companion.rules.refusal import Refusal
from companion.rules.running.draft import WAY, Draft
from companion.rules.running.state import GameState, Status
from companion.scorebook.corrections import earlier_versions, fix_hand, set_struck
from companion.scorebook.games import load_game, play_on
from companion.scorebook.hand_rows import award_from
from companion.scorebook.hands import load_hand, record_hand
from companion.scorebook.locks import changing
from companion.scorebook.pads.receipts import give_receipt, numbers_entered_by, receipt_for
from companion.scorebook.pads.saves import Adrift, Clash, Decision, Moved, Save, Saved
from companion.scorebook.rematches import play_again
from companion.scorebook.states import state_for, state_of
from companion.scorebook.tables import next_game
from companion.store.database import db, writing
from companion.store.models import Game, Hand, HandState, now

MOST_COMPARED = 50
# Two phones that enter the same scores this close together may well mean the same hand.
SAME_MOMENT = timedelta(seconds=30)
_UNSEEN = (
    select(Hand)
    .where(Hand.game_id == bindparam("game_id"), Hand.number >= bindparam("floor"))
    .where((Hand.number >= bindparam("first")) | (Hand.at > bindparam("seen_until")))
    .order_by(Hand.number)
)


class _Unwritten(Exception):
    """Leaves the write without raising the game's version."""

    def __init__(self, answer: Saved | Clash | Adrift) -> None:
        self.answer = answer


def save_hand(game: Game, save: Save) -> Saved | Moved | Clash | Adrift:
    if save.choice is Decision.NEXT and not receipt_for(game, save.key):
        return _to_next_game(game, save)
    if save.unsaved and not save.choice:
        with writing():  # It changes nothing that other phones need to look at.
            if not receipt_for(game, save.key) and (saved := _counted_in(game, save)):
                return saved
    try:
        with changing(game):
            receipt = receipt_for(game, save.key)
            if receipt and save.choice is Decision.TAKEN_BACK:
                return _strike_if_added(game, save, _hand_at(game, receipt.number))
            if receipt:
                raise _Unwritten(Saved(_hand_at(game, receipt.number)))
            saved = _write(game, save)
            number, revision = (
                (saved.hand.number, saved.hand.revision) if saved.hand else (None, None)
            )
            give_receipt(game, save.key, save.phone, number, revision)
            return saved
    except _Unwritten as unwritten:
        return unwritten.answer


def _strike_if_added(game: Game, save: Save, hand: Hand | None) -> Saved:
    if hand and hand.key == save.key:
        set_struck(game, hand.number, True, by=save.by)
    return Saved(hand)


def _hand_at(game: Game, number: int | None) -> Hand | None:
    return load_hand(game, number) if number and 0 < number < game.next_number else None


def _write(game: Game, save: Save) -> Saved:
    if save.choice is Decision.TAKEN_BACK:
        return Saved(None)
    if save.choice is Decision.THEIRS:
        return Saved(_hand_at(game, save.about))
    if save.fixes:
        return _correct(game, save)
    draft = Draft(state_of(game), save.texts)
    if rival := _rival(game, save, draft):
        return _against(game, save, rival)
    return _add(game, save, draft)


def _rival(game: Game, save: Save, draft: Draft) -> Hand | None:
    """The hand on the sheet that this one is likeliest to be, if its phone may not know of it."""
    if save.choice is Decision.MINE:
        return _hand_at(game, save.about)
    taken_for = save.number or game.next_number
    hands = _perhaps_unseen(game, save, taken_for)
    later = [hand for hand in hands if hand.number >= taken_for]
    if save.unsaved or not hands:
        return min(later, key=lambda hand: hand.struck, default=None)
    award = _award_of(draft)

    def is_twin(hand: Hand) -> bool:
        return any(_scores_alike(award, version) for version in _versions(hand))

    def resembles(hand: Hand) -> bool:
        is_new = hand.at > (save.seen_until or hand.at)
        return not hand.struck and (is_twin(hand) or (is_new and _likeness(award, hand) > 0))

    rivals = [hand for hand in later if not hand.struck or is_twin(hand)]
    if earlier := [hand for hand in hands if hand not in later and resembles(hand)]:
        own = numbers_entered_by(game, save.phone, earlier[0].number)
        rivals += [hand for hand in earlier if hand.number not in own]
    return max(rivals, key=lambda h: (is_twin(h), not h.struck, _likeness(award, h)), default=None)


def _perhaps_unseen(game: Game, save: Save, taken_for: int) -> Sequence[Hand]:
    """Numbers alone do not say which: a queue moves past hands, and a restore reuses numbers."""
    just_saved = game.next_number - _was_just_played(game)
    wanted = {
        "game_id": game.id,
        "floor": game.next_number - MOST_COMPARED,
        "first": game.next_number if save.choice else min(taken_for, just_saved),
        "seen_until": save.seen_until or datetime.max,
    }
    return db.session.scalars(_UNSEEN, wanted).all()


def _was_just_played(game: Game) -> bool:
    """After a clock has gone back, played_at is ahead of it, and only the last hand can tell."""
    last = _hand_at(game, game.next_number - 1) if game.played_at > now() else None
    return now() - (last.at if last else game.played_at) < SAME_MOMENT


def _against(game: Game, save: Save, theirs: Hand) -> Saved:
    if theirs.key == save.key:  # It came by a JSON export, which holds no receipts.
        return Saved(theirs)
    dealt = state_for(game, theirs)
    draft = _completed(save, theirs, dealt)
    at_once = not (save.waited or save.lost or save.unsaved) and now() - theirs.at < SAME_MOMENT
    is_same = _scores_alike(_award_of(draft), theirs) and not theirs.struck
    if is_same and at_once and save.number == theirs.number == game.next_number - 1:
        return Saved(theirs, was_there=True)
    return _as_chosen(game, save, theirs, draft)


def _completed(save: Save, theirs: HandState, dealt: GameState) -> Draft:
    """Where only this phone's counts are known, the rest are the sheet's."""
    draft = Draft(dealt, save.texts)
    return Draft.of(theirs.entry, dealt).updated(draft.texts) if draft.blanks else draft


def _counted_in(game: Game, save: Save) -> Saved | None:
    """A count that was saved as it was given needs no answer, only a receipt to follow it by."""
    hands = _perhaps_unseen(game, save, save.number or 1)
    for hand in sorted(hands, key=lambda hand: hand.struck):
        dealt = state_for(game, hand)
        for version in _versions(hand) if hand.number >= (save.number or 1) else ():
            if _scores_alike(_award_of(_completed(save, version, dealt)), version):
                give_receipt(game, save.key, "", hand.number, version.revision)
                return Saved(hand)
    return None


def _correct(game: Game, save: Save) -> Saved:
    """Only the boxes that were changed are applied, so two fixes to one hand both stand."""
    hand = _hand_at(game, save.number)
    if hand is None:
        raise _Unwritten(Adrift(False, is_whole=False))
    dealt = state_for(game, hand)
    mine, theirs = Draft(dealt, save.texts), Draft.of(hand.entry, dealt)
    seen = _version_seen(save, hand)
    if seen is not hand:
        was = Draft.of(seen.entry, dealt) if seen else Draft(dealt, {})
        edits = {name: mine.text(name) for name in mine.names if mine.text(name) != was.text(name)}
        contested = any(
            theirs.text(name) not in (was.text(name), edits[name]) for name in edits if name != WAY
        )
        merged = theirs.updated(edits)
        if not (seen and _award_of(merged)):
            return _as_chosen(game, save, hand, mine)
        if contested:
            return _as_chosen(game, save, hand, merged)
        mine = merged
    if hand.struck or save.lost:
        return _as_chosen(game, save, hand, mine)
    fix_hand(game, hand.number, mine.hand(), by=save.by, ask_if_odd=not save.confirmed)
    return Saved(hand)


def _version_seen(save: Save, hand: Hand) -> HandState | None:
    revision = save.revision or hand.revision
    seen = next((each for each in _versions(hand) if each.revision == revision), None)
    return seen if seen and save.seen_at in ("", seen.at.isoformat()) else None


def _as_chosen(game: Game, save: Save, theirs: Hand, mine: Draft) -> Saved:
    """Replace the hand if the table has said so of this very version, and otherwise ask."""
    award = _award_of(mine)
    is_same = _scores_alike(award, theirs)
    if is_same and save.fixes and not theirs.struck:
        return Saved(theirs)
    was_shown = save.about == theirs.number and theirs.at <= (save.seen_until or theirs.at)
    if not (save.choice is Decision.MINE and was_shown):
        raise _Unwritten(Clash(theirs, award, is_same, may_add=not save.fixes))
    if theirs.struck:
        set_struck(game, theirs.number, False, by=save.by)
    fix_hand(game, theirs.number, mine.hand(), by=save.by)
    return Saved(theirs)


def _add(game: Game, save: Save, draft: Draft) -> Saved:
    moved_on = game.followed_by_id not in (None, save.followed_by)
    is_behind = save.lost or save.unsaved or (save.number or 0) > game.next_number
    if save.choice is not Decision.HERE:
        if draft.state.over or moved_on or (is_behind and not save.choice):
            raise _Unwritten(Adrift(next_game(game) is not None, is_whole=not draft.blanks))
    elif draft.state.over:
        play_on(game)
    if draft.has_strays(save.texts):
        raise Refusal("The players or the rules have changed since this hand was entered.")
    ask = not save.confirmed
    return Saved(record_hand(game, draft.hand(), by=save.by, key=save.key, ask_if_odd=ask))


def _to_next_game(game: Game, save: Save) -> Moved:
    by_name = Draft(state_of(game), save.texts).hand()
    found = next_game(game)
    if found is None and game.status is Status.PLAYING:
        raise Refusal("This game is being played again, so there is no next one.")
    following = load_game(game.group, found.id) if found else play_again(game)
    state = state_of(following)
    return Moved(following, Draft.of(state.entry(by_name), state))


def _award_of(draft: Draft) -> Award | None:
    with suppress(Refusal):
        return draft.state.award(draft.entry())
    return None


def _scores_alike(mine: Award | None, theirs: HandState) -> bool:
    """One phone may have given a total, and the other the cards."""
    award = award_from(theirs.award)
    return mine is not None and (mine.points, mine.marks) == (award.points, award.marks)


def _versions(hand: Hand) -> list[HandState]:
    """Newest first."""
    return [hand, *earlier_versions(hand)]


def _likeness(mine: Award | None, theirs: Hand) -> int:
    """How many scores agree, since one of them may have been misheard."""
    agreed = mine.points.items() & award_from(theirs.award).points.items() if mine else ()
    return sum(points != 0 for _, points in agreed)
