"""What a table plays for. It is only arithmetic: no money moves."""

import re
from collections.abc import Mapping
from decimal import Decimal

from companion.rules import Refusal
from companion.rules.words import quoted
from companion.scorebook.locks import changing
from companion.store.models import Game, Json

CENT = Decimal("0.01")
# A comma is a decimal mark too, but not where it could mean thousands.
_AMOUNT = re.compile(r"(?=.)[0-9]{0,6}(\.[0-9]{1,4}|,[0-9]{1,2})?")


def checked_stake(value: object) -> Json:
    """A stake as it is stored, from what a request gave. None, or an empty object, is no stake."""
    if value is None or value == {}:
        return {}
    if not isinstance(value, Mapping) or set(value) != {"per", "amount"}:
        raise Refusal('A stake looks like {"per": "point", "amount": "0.05"}.', "stake")
    per, written = value["per"], str(value["amount"]).strip()
    if per not in ("point", "game"):
        raise Refusal(f"A stake is per “point” or per “game”, not {quoted(per)}.", "stake")
    if not (_AMOUNT.fullmatch(written) and (amount := Decimal(written.replace(",", ".")))):
        raise Refusal(
            f"A stake is an amount above 0 and under a million, like 0.05, not {quoted(written)}.",
            "stake",
        )
    in_cents = amount.quantize(CENT)
    if per == "game" and amount != in_cents:
        raise Refusal("Only a stake per point can be a fraction of a cent.", "stake")
    return {"per": per, "amount": str(in_cents if amount == in_cents else amount.normalize())}


def set_stake(game: Game, value: object) -> None:
    """Before, during or after the game. Payments are worked out when asked for, so they follow."""
    stake = checked_stake(value)
    with changing(game):
        game.stake = stake


def stake_in_words(stake: Json) -> str:
    """0.05 a point."""
    return f"{stake['amount']} a {stake['per']}"
