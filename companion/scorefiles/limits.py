"""How much a score file may hold."""

from .errors import ScoreFileError

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 16_384  # As in Excel.
MAX_CELLS = 5_000_000
MAX_PLAYERS_IN_A_HAND = 12
MAX_NAME_LENGTH = 40
MAX_SCORE = 1_000_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise _too_large(f"is larger than {MAX_BYTES // MEGABYTE} MB")


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise _too_large(f"unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise _too_large(f"has more than {MAX_ROWS:,} rows")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise _too_large(f"has more than {MAX_COLUMNS:,} columns")
    check_cells(rows * columns)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise _too_large(f"spans more than {MAX_CELLS:,} cells")


def _too_large(fault: str) -> ScoreFileError:
    return ScoreFileError(
        f"The file {fault}. Split it into smaller files and import them one by one.",
        too_large=True,
    )
