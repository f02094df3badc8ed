"""The health pages."""

from flask import Blueprint

bp = Blueprint("health", __name__)
