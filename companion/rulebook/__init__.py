"""The rulebook: what the rules say at one table, in words."""

from companion.rulebook.card import CardLine, rule_card

__all__ = ["CardLine", "rule_card"]
