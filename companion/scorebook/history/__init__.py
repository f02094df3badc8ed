"""Scores across nights: standings, ratings and records.

Finished games become `results`, from which `sums`, `meetings` and `ratings` are kept true by
`upkeep` at the end of every write. The other modules read those, and never a hand.
"""

from companion.scorebook.history.upkeep import rebuild

__all__ = ["rebuild"]
