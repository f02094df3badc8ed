"""A preset: a game, with its scoring, its rulings, and what a table may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from companion.rules.melds.meld_rules import MeldRules
from companion.rules.refusal import Refusal
from companion.rules.rulings.question import Question
from companion.rules.scoring.base import Scoring
from companion.rules.settings import Setting
from companion.rules.table_rules import Rules, declared
from companion.rules.words import counted, quoted

MELD_SETTINGS = (
    *("ace", "decks", "deal", "jokers", "wild", "duplicate_suits", "lay_off", "throw_back"),
    *("last_discard", "floating", "empty_stock", "card_values", "values", "wild_value"),
)
LAY_OFF_CAP = ("lay_off_cap", "lay_off_cap_at")


@dataclass(frozen=True)
class Offer:
    """One answer to a question on the new-game screen."""

    label: str
    changes: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class TableChoice:
    """Something that a table must agree before the deal."""

    label: str
    offers: tuple[Offer, ...]


@dataclass(frozen=True, kw_only=True)
class Preset:
    title: str
    short: str  # On its button.
    blurb: str
    scoring: Scoring[Any]
    defaults: Rules
    players: range
    meld_settings: tuple[str, ...] = ()  # Which of the shared ones apply.
    choices: tuple[TableChoice, ...] = ()
    rulings: tuple[Question, ...] = ()  # What the referee can be asked, the most asked first.
    featured: bool = False
    family: str = "Rummy"  # Its heading among the games that are not featured.
    # Shown with its scores: templates/sheet/games/NAME.html, styled by static/css/NAME/.
    banner: str | None = None
    leads_to: str | None = None  # The game to suggest once this one feels easy.
    named_kind: str | None = None  # Only in a group's copy of it, under a name of its own.

    @property
    def key(self) -> str:
        return self.defaults.game

    @property
    def kind(self) -> str:
        """What a group keeps its rules, rulings and standings under."""
        return self.named_kind or self.key

    @property
    def has_melds(self) -> bool:
        return isinstance(self.defaults, MeldRules)

    @property
    def takes_latecomers(self) -> bool:
        return len(self.players) > 1

    @property
    def pairs(self) -> bool:
        """Whether four usually play it two against two."""
        return self.defaults.at_table(4).team_count == 2

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        """What a table may change, by key: the end, the scoring's own, then the cards."""
        every = declared(type(self.defaults))
        shared = declared(MeldRules if self.has_melds else Rules)
        own = [key for key in every if key not in shared]
        return {key: every[key] for key in (*declared(Rules), *own, *self.meld_settings)}

    def rules(self, changes: Mapping[str, object]) -> Rules:
        """The defaults with these changes. An unknown key or value is refused."""
        checked: dict[str, Any] = {}
        for key, value in changes.items():
            if key not in self.settings:
                if self._is_fixed_at(key, value):
                    continue
                raise Refusal(f"{self.title} has no setting called {quoted(key)}.")
            try:
                checked[key] = self.settings[key].check(value)
            except Refusal as refusal:
                raise Refusal(str(refusal), key) from None
        return replace(self.defaults, **checked) if checked else self.defaults

    def _is_fixed_at(self, key: str, value: object) -> bool:
        """Saying that gin has no jokers is true, although it is not a choice."""
        if not (self.has_melds and key in MELD_SETTINGS):
            return False
        fixed = declared(type(self.defaults))[key].as_json(getattr(self.defaults, key))
        return type(value) is type(fixed) and value == fixed

    def as_json(self, rules: Rules) -> dict[str, object]:
        """Every setting, so that stored rules never depend on a later release's defaults."""
        return {key: s.as_json(getattr(rules, key)) for key, s in self.settings.items()}

    def changes(self, rules: Rules) -> dict[str, object]:
        """Only the house rules."""
        usual = self.as_json(self.defaults)
        return {key: value for key, value in self.as_json(rules).items() if value != usual[key]}

    def check_table(self, rules: Rules, players: int) -> None:
        """Refuse a number of players that this game, or its pack, cannot seat."""
        if players not in self.players:
            fewest, most = self.players[0], self.players[-1]
            seats = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
            raise Refusal(f"{self.title} takes {seats} players, not {players}.", "players")
        rules = rules.at_table(players)
        if (teams := rules.team_count) == 1:
            raise Refusal("One team has nobody to play. Choose 2 to 4 teams, or 0.", "teams")
        if teams and players % teams:
            raise Refusal(f"{counted(players, 'player')} cannot make {teams} even teams.", "teams")
        rounds = map(rules.in_round, range(1, rules.round_count + 1))
        deal = max(each.hand_size or 0 for each in (rules, *rounds))
        if deal * players > rules.cards_in_play - self.has_melds:
            raise Refusal(
                f"{counted(rules.cards_in_play, rules.piece)} are too few to deal "
                f"{deal} each to {players} players.",
                "deal",
            )


IN_TEAMS = TableChoice(
    "Play", (Offer("Each alone", {"teams": None}), Offer("In two teams", {"teams": 2}))
)


def targets(*numbers: int | None) -> TableChoice:
    offers = (Offer(str(n or "No target"), {"target": n, "hands": None}) for n in numbers)
    return TableChoice("Play to", (*offers, Offer("One hand", {"target": None, "hands": 1})))
