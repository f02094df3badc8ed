"""The referee API."""

from flask import Blueprint

bp = Blueprint("api_referee", __name__)
