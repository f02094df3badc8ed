"""The JSON API, a blueprint to a file."""

from companion.web.api import games, groups, questions, referee, standings, transfer

BLUEPRINTS = (groups.bp, games.bp, referee.bp, questions.bp, standings.bp, transfer.bp)
