"""Refusals that are not about the input itself."""

from companion.rules import Refusal


class NotFound(Refusal):
    """No such thing in this group."""


class Conflict(Refusal):
    """The request was fine, but the game has moved on."""


class NumberTaken(Conflict):
    """Another phone saved this hand first."""


class Stale(Conflict):
    """The hand was corrected after this correction began."""


class Doubtful(Refusal):
    """Possible, but odd enough to ask about."""
