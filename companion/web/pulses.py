"""Pages that belong to no one game keep up by asking for themselves again: see keep-up.js."""

import hashlib

from flask import request

UNCHANGED = "", 204


def pulse_for(shown: object) -> str:
    """A short mark that changes whenever what a page shows does."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def is_shown(pulse: str) -> bool:
    return request.headers.get("X-Pulse") == pulse
