"""The standings API."""

from flask import Blueprint

bp = Blueprint("api_standings", __name__)
