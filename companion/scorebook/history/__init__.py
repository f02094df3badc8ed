"""Scores across nights: standings, ratings and records."""

from companion.store.models import Group


def rebuild(group: Group) -> None:
    """Work the group's kept figures out afresh, after games were written around the session."""
