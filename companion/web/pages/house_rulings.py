"""The house_rulings pages."""

from flask import Blueprint

bp = Blueprint("house_rulings", __name__)
