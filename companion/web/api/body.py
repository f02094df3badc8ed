"""Reading a request's JSON."""

import json
from typing import Any

from flask import request

from companion.rules import Refusal
from companion.rules.words import listed, quoted


def json_body(*known: str) -> dict[str, Any]:
    """The body's object; no body is an empty one. With `known`, any other key is refused."""
    try:
        body = json.loads(request.get_data() or b"{}", parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The body is not JSON: {error}.") from None
    if not isinstance(body, dict):
        raise Refusal("The body must be a JSON object.")
    for key in body:
        if known and key not in known:
            raise Refusal(f"{quoted(key)} is not expected here; this takes {listed(known)}.")
    return body


def _number(text: str) -> float:
    """JSON does not tell 23.0 from 23, and some languages write every number that way."""
    return int(value) if (value := float(text)).is_integer() else value


def pop_number(body: dict[str, Any], key: str) -> int | None:
    value = body.pop(key, None)
    if value is not None and type(value) is not int:
        raise Refusal(f"“{key}” must be a whole number, not {quoted(value)}.")
    return value
