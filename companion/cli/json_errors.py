"""Refusals that waitress makes before the app sees a request, in the API's form."""

import json
from typing import Any

from waitress.utilities import Error


class _InJson(Error):
    def to_response(self, ident: str | None = None) -> Any:
        headers = [("Content-Type", "application/json")]
        return f"{self.code} {self.reason}", headers, json.dumps({"error": self.body}).encode()


class TooLarge(_InJson):
    code, reason = 413, "Request Entity Too Large"


class Busy(_InJson):
    code, reason = 429, "Too Many Requests"
