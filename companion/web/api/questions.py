"""The questions API."""

from flask import Blueprint

bp = Blueprint("api_questions", __name__)
