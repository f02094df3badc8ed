"""The players pages."""

from flask import Blueprint

bp = Blueprint("players", __name__)
