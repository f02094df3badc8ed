"""The transfer API."""

from flask import Blueprint

bp = Blueprint("api_transfer", __name__)
