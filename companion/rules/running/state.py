"""One game, from the first deal to the end. Everything that records a hand does it here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from companion.rules.entry.award import Award, Situation
from companion.rules.entry.cells import Points
from companion.rules.entry.fields import REJOINED, Entry, entry_by_seat
from companion.rules.games import PRESETS, find_preset
from companion.rules.refusal import Refusal, about
from companion.rules.running.totals import Place, add_hand, as_posted, places
from companion.rules.scoring.base import Posting, Score, Scoring
from companion.rules.scoring.presets import Preset
from companion.rules.table import Table, name_key
from companion.rules.table_rules import ENDING, Rules

MOST_SEATS = 24  # Counting those who have left.


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Outcome:
    status: Status
    places: tuple[Place, ...]  # By side.


@dataclass(frozen=True)
class GameState:
    """A value: whatever changes the game gives a new state, and leaves this one as it was."""

    rules: Rules  # The game's own, by which its end is judged.
    table: Table
    starts: tuple[int, ...]  # By side: the totals that they began on.
    scores: tuple[Score, ...]  # By side.
    dealer_seat: int = 0
    hands: int = 0
    rounds: frozenset[int] = frozenset()  # Those that have a hand.
    last: Award | None = None
    postings: Mapping[int, Posting] = field(default_factory=dict)  # Of the last hand, by side.
    agreed: Rules | None = None  # For the open hand alone.
    dealt_in: Situation | None = None  # While an earlier hand is scored again.
    stopped: Status | None = None  # By the table's word.
    played_on: bool = False  # Past the end that the rules set.
    # As it was stored, so that a later release never decides an old game afresh.
    decided: Outcome | None = None

    @classmethod
    def start(cls, game: str, players: Sequence[str], /, **settings: object) -> "GameState":
        """A new game, with any house rules. The players are in seat order, and the first deals."""
        rules = find_preset(game).rules(settings)
        are_listed = isinstance(players, list | tuple)
        if not (are_listed and all(isinstance(name, str) and name.strip() for name in players)):
            raise Refusal("The players must be a list of names in seat order.", "players")
        if len(set(map(name_key, players))) < len(players):
            raise Refusal("Two players have the same name. Add an initial to one.", "players")
        PRESETS[game].check_table(rules, len(players))
        return cls.seating(rules, players)

    @classmethod
    def seating(
        cls,
        rules: Rules,
        names: Sequence[str],
        starts: Sequence[int] = (),
        order: Sequence[int] = (),
    ) -> "GameState":
        """Before any hand, for everyone who was ever in a game. `order` is who is in it now."""
        rules = rules.at_table(len(order or names))
        table = Table(tuple(names), tuple(order or range(len(names))), rules.team_count)
        by_side = tuple(
            start
            for seat, start in enumerate(starts or [0] * len(names))
            if table.side(seat) == seat
        )
        return cls(rules, table, by_side, tuple(map(Score, by_side)))

    def _with(self, **changes: Any) -> "GameState":
        return replace(self, decided=None, **changes)

    # How it stands.

    @property
    def preset(self) -> Preset:
        return PRESETS[self.rules.game]

    @property
    def scoring(self) -> Scoring[Any]:
        return self.preset.scoring

    @cached_property
    def hand_rules(self) -> Rules:
        """The rules of the open hand."""
        return (self.agreed or self.rules).in_round(self.situation.round)

    @cached_property
    def situation(self) -> Situation:
        """That of the open hand. A table that plays on repeats the last round, with everyone in."""
        if self.dealt_in:
            return self.dealt_in
        scoring, sides = self.scoring, () if self.played_on else self.table.sides
        out = tuple(side for side in sides if scoring.is_eliminated(self.scores[side], self.rules))
        total = scoring.reentry((self.scores[side] for side in sides), self.rules) if out else None
        is_allowed = total is not None and scoring.allows_reentry(total, self.rules)
        return Situation(
            round=min(self.rounds_left, default=self.rules.round_count or None),
            eliminated=out,
            reentry=total if is_allowed else None,
        )

    @property
    def rounds_left(self) -> set[int]:
        return set(range(1, self.rules.round_count + 1)) - self.rounds

    @property
    def round(self) -> int | None:
        """The next, in a game of rounds that is not over."""
        return None if self.over else self.situation.round

    @property
    def can_eliminate(self) -> bool:
        """Whether this is a game in which players go out, and may re-enter."""
        return REJOINED in self.scoring.fields(self.rules)

    @property
    def eliminated(self) -> list[str]:
        return [self.table.side_name(side) for side in self.situation.eliminated]

    @property
    def is_at_end(self) -> bool:
        """Whether the rules end the game here. Someone who has left cannot end it."""
        most = self.rules.hands
        if most is not None and self.scoring.hands_counted(self.scores, self.hands) >= most:
            return True
        if self.rules.round_count and not self.rounds_left:
            return True
        playing = {side: self.scores[side] for side in self.table.sides}
        return self.hands > 0 and self.scoring.reaches_end(playing, self.last, self.rules)

    @cached_property
    def outcome(self) -> Outcome:
        if self.decided:
            return self.decided
        ends = not self.played_on and self.is_at_end
        status = self.stopped or (Status.FINISHED if ends else Status.PLAYING)
        if status is Status.FINISHED and not self.hands:
            status = Status.ABANDONED  # Nobody wins a game in which nothing was played.
        over = status is Status.FINISHED
        rules = self.scoring.playing_on(self.rules) if self.played_on else self.rules
        return Outcome(status, places(self.scores, self.last, self.table, rules, over=over))

    @property
    def over(self) -> bool:
        return self.outcome.status is not Status.PLAYING

    @property
    def dealer(self) -> str:
        return self.table.names[self.dealer_seat]

    @property
    def starter(self) -> str:
        return self.table.names[self.first_in(self.table.left_of(self.dealer_seat))]

    def first_in(self, seat: int) -> int:
        """This seat, or if it is eliminated the next that is not."""
        out = self.situation.eliminated
        if seat not in out or len(out) == len(self.table.order):
            return seat
        return self.table.left_of(seat, set(self.table.order) - set(out))

    @property
    def totals(self) -> dict[str, int]:
        """By name, with the end's bonuses once finished. Partners both show their side's."""
        return {name: self.outcome.places[s].total for name, s in self.table.sides_by_name.items()}

    @property
    def winning_sides(self) -> list[int]:
        finished = self.outcome.status is Status.FINISHED
        return [s for s in self.table.sides if finished and self.outcome.places[s].place == 1]

    @property
    def winners(self) -> list[str]:
        return [name for name, s in self.table.sides_by_name.items() if s in self.winning_sides]

    # Playing a hand.

    def play(self, hand: Mapping[str, object]) -> "GameState":
        """The game after a hand as the API takes it."""
        if self.over:
            raise Refusal("This game is over, so it takes no more hands.")
        return self.record(self.award(self.entry(hand)))

    def entry(self, hand: object) -> Entry:
        """A hand by name, as it is stored: by seat."""
        return entry_by_seat(hand, self.scoring.fields(self.hand_rules), self.table)

    def award(self, entry: Entry) -> Award:
        return self.scoring.award(entry, self.table, self.hand_rules, self.situation)

    def record(self, award: Award) -> "GameState":
        """The game after a hand that is already scored. One played past the end still counts."""
        scores, postings = add_hand(self.scores, award, self.hand_rules)
        after = self._with(
            scores=scores,
            postings=postings,
            hands=self.hands + 1,
            rounds=self.rounds | {number} if (number := award.situation.round) else self.rounds,
            last=award,
            agreed=None,
            dealt_in=None,
            dealer_seat=self.next_dealer(award, {s: each.points for s, each in postings.items()}),
        )
        return after._with_dealer_in()

    def _with_dealer_in(self) -> "GameState":
        seat = self.first_in(self.dealer_seat)
        return self if seat == self.dealer_seat else replace(self, dealer_seat=seat)

    def next_dealer(self, award: Award, posted: Mapping[int, int]) -> int:
        """The seat that deals after the open hand, given what its row shows by side."""
        award = as_posted(award, posted)
        if award.redeal:
            return self.dealer_seat
        by_rule = {"left": None, "winner": award.winner, "loser": award.loser}
        side = None if award.winner is None else by_rule[self.hand_rules.next_dealer]
        among = None if side is None else self.table.seats_of(side)
        return self.table.left_of(self.dealer_seat, among)

    def agree(self, changes: Mapping[str, object]) -> "GameState":
        """Change settings for the open hand alone."""
        rules = self.preset.rules({**self.preset.as_json(self.hand_rules), **changes})
        if rules.round_count != self.rules.round_count:
            raise Refusal("The number of rounds cannot be agreed for one hand only.")
        return replace(self, agreed=self._same_sides(rules))

    # Working the sheet again, after a correction.

    def cleared(self) -> "GameState":
        """Back at the starting totals, for the hands to be recorded again."""
        scores = tuple(map(Score, self.starts))
        return self._with(scores=scores, hands=0, rounds=frozenset(), last=None, agreed=None)

    def as_dealt(
        self, order: Sequence[int], dealer: int, rules: Rules | None, situation: Situation
    ) -> "GameState":
        """Seated as an earlier hand was, and under its rules, or else the game's own."""
        table, order = self.table, tuple(order)
        return self._with(
            rules=self.rules if rules else self.rules.at_table(len(order)),
            table=table if order == table.order else replace(table, order=order),
            dealer_seat=dealer,
            agreed=rules and rules.at_table(len(order)),
            dealt_in=situation,
        )

    def with_hands_of(self, other: "GameState") -> "GameState":
        """This table, with the scores that recording the hands again came to."""
        state = self._with(
            scores=other.scores, hands=other.hands, rounds=other.rounds, last=other.last
        )
        # If the end that was played past is gone, the next one counts.
        return state._with(played_on=self.played_on and state.is_at_end)._with_dealer_in()

    # The table's word.

    def finish(self) -> "GameState":
        return self._with(stopped=Status.FINISHED)

    def abandon(self) -> "GameState":
        return self._with(stopped=Status.ABANDONED)

    def play_on(self) -> "GameState":
        """Reopen the game. If the rules had ended it, it now runs until the table says."""
        return self._with(stopped=None, played_on=self.is_at_end)

    def under(self, rules: Rules) -> "GameState":
        """With other rules from here on. If they end the game another way, that end counts."""
        ending = (*ENDING, "round_count")
        same_end = all(getattr(rules, k, None) == getattr(self.rules, k, None) for k in ending)
        rules = self._same_sides(rules)
        state = self._with(rules=rules, agreed=None, played_on=self.played_on and same_end)
        return state._with_dealer_in()

    def _same_sides(self, rules: Rules) -> Rules:
        rules = rules.at_table(len(self.table.order))
        if rules.team_count != self.table.teams:
            raise Refusal("The teams cannot change in a game. Start a new one for that.", "teams")
        return rules

    # Who is in.

    def with_dealer(self, seat: int) -> "GameState":
        return replace(self, dealer_seat=self.first_in(self.table.seated(seat)))

    def join(self, name: str, left_of: int, start: int | None = None) -> "GameState":
        """Seat a latecomer, or someone who had left. With no `start`, on 0 or their own total."""
        names, order, state = self.table.names, list(self.table.order), self
        seat = names.index(name) if name in names else len(names)
        if seat in order:
            raise Refusal(f"{name} is already in this game.", "name")
        order.insert(order.index(self.table.seated(left_of, "left_of")) + 1, seat)
        if seat == len(names):
            if seat >= MOST_SEATS:
                raise Refusal(
                    f"A game holds {MOST_SEATS} players at most, counting those who left."
                )
            names = (*names, name)
            state = self._with(starts=(*self.starts, 0), scores=(*self.scores, Score()))
        state = state._seated(names, order)
        if start is None:
            return state
        with about("start"):
            gap = Points().read(start, self.rules) - state.scores[seat].total
        if gap and self.rules.at_target(start) and not self.played_on:
            raise Refusal(f"Starting on {start} would end the game at once.", "start")
        return state.with_start(seat, state.starts[seat] + gap)

    def with_start(self, seat: int, start: int) -> "GameState":
        """With another starting total, and so a total that differs by as much."""
        if not self.preset.takes_latecomers:
            raise Refusal(f"Everyone starts {self.preset.title} on 0.", "start")
        with about("start"):
            Points().read(start, self.rules)
        seat = self.table.side(seat)
        starts, scores = list(self.starts), list(self.scores)
        scores[seat] = replace(scores[seat], total=scores[seat].total + start - starts[seat])
        starts[seat] = start
        return self._with(starts=tuple(starts), scores=tuple(scores))

    def leave(self, seat: int) -> "GameState":
        """They keep their total, but can neither win nor end the game."""
        order = [other for other in self.table.order if other != self.table.seated(seat)]
        state = self._seated(self.table.names, order)
        return state.with_dealer(self.table.left_of(seat)) if seat == self.dealer_seat else state

    def move_up(self, seat: int) -> "GameState":
        """Change places with the player before, or in teams with the partner before."""
        order = list(self.table.order)
        at = order.index(self.table.seated(seat))
        other = at - (self.table.teams or 1)
        order[at], order[other] = order[other], order[at]
        return replace(self, table=replace(self.table, order=tuple(order)))

    def _seated(self, names: tuple[str, ...], order: Sequence[int]) -> "GameState":
        self.preset.check_table(self.rules, len(order))
        if self.table.teams or self.rules.at_table(len(order)).team_count:
            raise Refusal("That would change the teams. Start a new game for it.")
        return self._with(
            table=replace(self.table, names=names, order=tuple(order)),
            rules=self.rules.at_table(len(order)),
            agreed=self.agreed and self.agreed.at_table(len(order)),
        )
