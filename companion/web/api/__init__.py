"""The JSON API, a blueprint to a file."""

from companion.web.api import (
    games,
    groups,
    named_games,
    nights,
    questions,
    referee,
    seasons,
    standings,
    transfer,
)

BLUEPRINTS = (
    groups.bp,
    games.bp,
    named_games.bp,
    referee.bp,
    questions.bp,
    standings.bp,
    seasons.bp,
    nights.bp,
    transfer.bp,
)
