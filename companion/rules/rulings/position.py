"""A player in mid-turn, and the turns that the table's rules allow them."""

from dataclasses import dataclass, replace

from companion.rules.cards.card import ACE, Card, without
from companion.rules.melds.arrangements import arrange
from companion.rules.melds.meld_rules import MeldRules
from companion.rules.melds.turn_plans import Turn, TurnPlan
from companion.rules.rulings.checks import CardList, MeldList
from companion.rules.rulings.inputs import must_meld_first
from companion.rules.rulings.laying_off import cap_for, cap_sentence
from companion.rules.rulings.ruling import CardRow, lay_off_rows, meld_rows, row


@dataclass(frozen=True)
class Position:
    """A player who has drawn, and what the rules let them do."""

    rules: MeldRules
    hand: CardList
    table: MeldList
    melded: bool
    taken: Card | None = None  # From the discards, this turn.

    @property
    def minimum(self) -> int:
        """What this turn's melds must count."""
        return 0 if self.melded else self.rules.points_to_open

    @property
    def discardable(self) -> CardList:
        if self.taken is None or self.rules.may_throw_back:
            return self.hand
        return without(self.hand, [self.taken])

    @property
    def may_lay_off(self) -> bool:
        """Whether the melds on the table could be of any use."""
        if self.rules.lay_off == "none" or cap_for(len(self.hand), self.rules) == 0:
            return False
        if self.melded or not must_meld_first(self.rules):
            return True
        return bool(arrange(self.hand, self.rules).melds)

    def under(self, rules: MeldRules) -> "Position":
        return replace(self, rules=rules)

    def without_a_last_discard(self) -> "Position":
        return self.under(replace(self.rules, last_discard=False, floating=False))

    def way_out(self) -> Turn | None:
        return self._first_turn(None)

    def way_to_play(self, card: Card) -> Turn | None:
        return self._first_turn(card)

    def _first_turn(self, playing: Card | None) -> Turn | None:
        rules, plan = self.rules, TurnPlan(self.hand, self.rules, self.table)
        # A card's price is the most that it can count, so a turn costs what it fails to meld.
        plan.price_cards(self._most_for if self.minimum else lambda card: 0)
        plan.allow_melds(at_table_value=bool(self.minimum))
        if rules.lay_off != "none":
            plan.allow_lay_offs(cap_for(len(self.hand), rules), count=False)
        must_discard = rules.must_keep_a_discard if playing else rules.discards_to_go_out
        plan.allow_discard(self.discardable, required=must_discard, count=False)
        needs_a_meld = rules.lay_off == "after_own_meld" and not (self.melded or self.minimum)
        if needs_a_meld and (playing or not self._last_card):
            plan.require_a_meld()
        if playing:
            plan.require_playing(playing)
        else:
            plan.require_every_card()
        spare = sum(map(self._most_for, self.hand)) - self.minimum if self.minimum else 0
        return plan.best(at_most=spare)

    def _most_for(self, card: Card) -> int:
        low = self.rules.points_when_low(card) if card.rank == ACE else 0
        return max(self.rules.points_of(card), low)

    @property
    def _last_card(self) -> bool:
        return len(self.hand) == 1 and bool(self.discardable)

    def nearest(self) -> Turn:
        """A turn that leaves the fewest cards."""
        rules, plan = self.rules, TurnPlan(self.hand, self.rules, self.table)
        plan.price_cards(lambda card: 1)
        plan.allow_melds()
        if rules.lay_off == "any" or (rules.lay_off == "after_own_meld" and self.melded):
            plan.allow_lay_offs(cap_for(len(self.hand), rules))
        plan.allow_discard(self.discardable, required=False)
        turn = plan.best()
        assert turn, "Playing nothing is always possible."
        return turn

    def eased(self) -> list[tuple["Position", str, str]]:
        """This position with one rule lifted at a time: the rule's topic, and its sentence."""
        rules, eased = self.rules, []
        if self.minimum:
            reason = f"Your first melds must count {self.minimum}, and these do not."
            eased.append((replace(self, melded=True), "opening", reason))
        if len(self.discardable) < len(self.hand):
            reason = f"You would have to throw back the {self.taken}, which you just took."
            eased.append((replace(self, taken=None), "discard_just_taken", reason))
        if rules.must_keep_a_discard:
            reason = "You must end with a discard, and this would leave you none."
            eased.append((self.without_a_last_discard(), "last_discard", reason))
        if cap_for(len(self.hand), rules) is not None:
            uncapped = replace(rules, lay_off_cap=None)
            eased.append((self.under(uncapped), "lay_off", cap_sentence(rules)))
        if rules.lay_off != "any":
            reason = "It takes a lay-off, and this table allows none."
            if rules.lay_off == "after_own_meld":
                reason = "It takes a lay-off, and you need a meld of your own first."
            eased.append((self.under(replace(rules, lay_off="any")), "lay_off", reason))
        if rules.ace in ("low", "high"):
            place = "above a king" if rules.ace == "low" else "below a two"
            reason = f"It takes an ace {place}, and aces are {rules.ace} at this table."
            eased.append((self.under(replace(rules, ace="high_or_low")), "ace_high", reason))
        return eased

    def rows(self, turn: Turn) -> tuple[CardRow, ...]:
        rows = meld_rows(turn.melds, self.rules) + lay_off_rows(self.table, turn.table)
        rows += row("Discard", [turn.discard] if turn.discard else [])
        return rows + row("Left in your hand", turn.left, turn.left)
