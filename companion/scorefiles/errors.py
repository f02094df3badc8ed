"""The one way in which reading a score file fails."""

from .roles import Column

QUOTED_LENGTH = 60


class ScoreFileError(ValueError):
    """A sentence for the user that names the place, the value and the fix.

    `too_large` marks a file past a size limit. `columns` and `worksheets` hold what was
    understood before the fault, so that a page can still offer to choose them differently.
    """

    def __init__(self, sentence: str, *, too_large: bool = False) -> None:
        super().__init__(sentence)
        self.too_large = too_large
        self.columns: tuple[Column, ...] = ()
        self.worksheets: tuple[str, ...] = ()


def quoted(cell: str) -> str:
    """A cell as it is shown in a sentence."""
    if len(cell) > QUOTED_LENGTH:
        cell = cell[:QUOTED_LENGTH] + "…"
    return f"“{cell}”"
