"""Read the score files that families keep: CSV, TSV, text, .xlsx or a paste.

>>> reading = read_scores("Hand,Ann,Bo\\n1,40,-15\\n2,,60")
>>> dict(reading.sums)
{'Ann': 40, 'Bo': 45}

A reading is always the best guess. What the file leaves open is in `reading.questions`:
put them to the user and read again with `Answers`.
"""

from .errors import ScoreFileError
from .games import split_games
from .limits import MAX_BYTES
from .questions import Answers, Choice, Doubt, Question
from .reader import read_scores
from .reading import Hand, Layout, Reading, Reason, SetAside
from .roles import Column, Role
from .table import EXPORT_HEADINGS

__all__ = [
    "EXPORT_HEADINGS",
    "MAX_BYTES",
    "Answers",
    "Choice",
    "Column",
    "Doubt",
    "Hand",
    "Layout",
    "Question",
    "Reading",
    "Reason",
    "Role",
    "ScoreFileError",
    "SetAside",
    "read_scores",
    "split_games",
]
