"""Has waitress receive a photo into memory, where it would use a temporary file."""

import sys
from typing import Any
from weakref import WeakSet

from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser

from companion.cli.json_errors import Busy
from companion.photo.extra import MOST_BYTES
from companion.web.api.photo import BUSY, MOST_PHOTOS, PHOTO_PATH

MOST_HELD = 2 * MOST_PHOTOS  # Bodies arrive before their links are checked, so memory needs this.


class _Body(OverflowableBuffer):
    """What it has no room for is dropped. Cutting the sender off would lose it the answer."""

    def __init__(self) -> None:
        super().__init__(overflow=sys.maxsize)
        self.has_room = len(_held) < MOST_HELD
        if self.has_room:
            _held.add(self)

    def append(self, s: bytes) -> None:
        if self.has_room and len(self) <= MOST_BYTES:
            super().append(s)

    def close(self) -> None:
        _held.discard(self)
        super().close()


_held: WeakSet[_Body] = WeakSet()  # Waitress does not close one whose sender went away.


class PhotoParser(HTTPRequestParser):
    path: str
    _photo: _Body | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        receiver: Any = self.body_rcv
        if receiver is not None and self.path == PHOTO_PATH:
            self._photo = receiver.buf = _Body()

    def received(self, data: bytes) -> int:
        taken = super().received(data)
        if self.completed and self._photo is not None and not self._photo.has_room:
            self.error = Busy(BUSY)
        return taken
