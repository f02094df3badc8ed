"""Reading the cards in a photo, which is never stored. Only a server has this."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import TYPE_CHECKING, Any, NoReturn

from flask import Blueprint, Flask, abort, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests
from werkzeug.formparser import FormDataParser

from companion.photo.extra import MOST_BYTES, MOST_DECKS, TooLarge, is_installed
from companion.rules import Refusal, Rules
from companion.rules.words import quoted
from companion.store.database import db
from companion.store.models import Role
from companion.web.access import needs
from companion.web.errors import RETRY_SECONDS
from companion.web.table_in_view import table_in_view

if TYPE_CHECKING:
    from companion.photo.reading import Reading

bp = Blueprint("api_photo", __name__)

PHOTO_PATH = "/api/photo"
MOST_PHOTOS = 8  # One is being read, and the others wait.
BUSY = "Other photos are being read. Try again in a moment, or tap the cards in."
_places = threading.Semaphore(MOST_PHOTOS)
# One core. It is always the same thread, since each keeps the memory that it once used.
_reader = ThreadPoolExecutor(1)


def install(app: Flask) -> None:
    app.config.setdefault("READS_PHOTOS", is_installed())
    app.register_blueprint(bp)


class _InMemory(FormDataParser):
    """Werkzeug would put a large file on the disk."""

    def __init__(self, **options: Any) -> None:
        options["stream_factory"] = lambda **_: BytesIO()
        super().__init__(**options)


@bp.url_value_preprocessor
def _make_room_for_a_photo(*_: object) -> None:
    """Here, since the access check reads the form before the view."""
    request.max_content_length = MOST_BYTES
    request.form_data_parser_class = _InMemory


@bp.post(PHOTO_PATH)
@needs(Role.WATCH)
def read() -> ResponseReturnValue:
    if not current_app.config["READS_PHOTOS"]:
        _cannot_read()
    files = request.files.getlist("file")
    if len(files) != 1:
        raise Refusal("Send one photo, as the part “file” of a multipart form.")
    table = table_in_view() if request.args.keys() & {"table", "game"} else None
    rules = table.rules if table else None
    decks = _decks(rules)
    db.session.close()  # Its connection is for the tables.
    try:
        from companion.photo.opening import open_photo
        from companion.photo.reading import read_photo
    except ImportError:
        current_app.logger.exception("The extra “photo” is installed, but does not load.")
        current_app.config["READS_PHOTOS"] = False
        _cannot_read()
    photo = open_photo(files[0].read())
    return _as_json(_in_turn(lambda: read_photo(photo, decks, rules)))


def _cannot_read() -> NoReturn:
    abort(501, "This server cannot read photos: it needs the extra “photo”. Tap the cards in.")


def _decks(rules: Rules | None) -> int:
    text = request.values.get("decks", "").strip()
    if not text:
        return rules.copies if rules else 1
    if text not in map(str, range(1, MOST_DECKS + 1)):
        raise Refusal(f"“decks” must be a whole number from 1 to {MOST_DECKS}, not {quoted(text)}.")
    return int(text)


def _in_turn(work: Callable[[], "Reading"]) -> "Reading":
    if not _places.acquire(blocking=False):
        raise TooManyRequests(BUSY, retry_after=RETRY_SECONDS)
    try:
        return _reader.submit(work).result()
    finally:
        _places.release()


def _as_json(reading: "Reading") -> dict[str, object]:
    return {
        "cards": [
            {"card": each.card.code, "sure": each.is_sure, "box": each.box, "group": number}
            for number, group in enumerate(reading.groups)
            for each in group
        ],
        "melds": reading.are_melds,
        "advice": reading.advice,
        "size": reading.size,
    }


@bp.errorhandler(TooLarge)
def _too_many_pixels(refusal: TooLarge) -> ResponseReturnValue:
    return {"error": str(refusal)}, 413


@bp.errorhandler(RequestEntityTooLarge)
def _too_many_bytes(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return {"error": f"That file is too large. Send a photo of under {MOST_BYTES >> 20} MB."}, 413
