"""The words that score sheets use for their columns and for rows that are not hands."""

import re
from enum import StrEnum
from functools import lru_cache


class ColumnRole(StrEnum):
    PLAYER = "player"  # One player's points, under their name.
    NAMES = "names"  # Whose points these are, where each score has a row of its own...
    POINTS = "points"  # ...and the points.
    DATE = "date"
    GAME = "game"  # Which game or session a hand belongs to.
    KIND = "kind"  # What was played.
    HAND = "hand"
    WINNER = "winner"
    TOTAL = "total"
    IGNORED = "ignored"


# What is counted beside the scores.
MEASURES = (
    "melds?|stock|deadwood|knocks?|pot|stakes?|bids?|tricks|bags|turns|tiles|jokers|draws|discards"
    "|cards|deck|decks|length|mins?|minutes|seconds|duration|count|bonus|left|remaining|balance"
)
NIGHT_WORDS = "day|night|evening|week|when|played"
HEADINGS = {
    ColumnRole.DATE: "date|dates|datum|fecha|data|dato|timestamp|datetime|date time|date played"
    "|played on|match date|game date",
    ColumnRole.GAME: f"game|match|session|spiel|partie|partida|game night|{NIGHT_WORDS}",
    ColumnRole.KIND: "kind|variant|type|game type",
    ColumnRole.HAND: "hand|hands|round|rounds|rnd|rd|deal|turn|runde|ronde|ronda|manche|mano",
    ColumnRole.NAMES: "player|players|name|names|player name|who|team|spieler|joueur|jugador"
    "|speler",
    ColumnRole.POINTS: "score|scores|points|pts|punkte|puntos|punten|hand score|net score|result"
    "|winner score|winner s score|winning score|winner points"
    "|loser score|loser s score|losing score|loser points",
    ColumnRole.WINNER: "winner|game winner|match winner|won by|who won|sieger|gewinner|gagnant",
    ColumnRole.IGNORED: "id|no|nr|num|number|index|row|dealer|shuffle|end|loser|won|out"
    "|went out|note|notes|comment|comments|remarks|place|location|venue|table|time|duration|minutes"
    "|year|month|season|target|rank|diff|difference|lead|margin|average|avg|cards|wild|unnamed",
}
ROLE_BY_HEADING = {word: role for role, words in HEADINGS.items() for word in words.split("|")}

TOTAL_WORDS = "(?:sub|grand)?-? ?totals?|totaal|totale|gesamt|summe|suma|somme|sum|cumulative"
TOTAL_HEADING = re.compile(rf"\b(?:{TOTAL_WORDS}|running|so far)\b", re.IGNORECASE)
TOTAL_LABEL = re.compile(
    rf"\W{{0,4}}(?:(?:\S+ ){{0,2}}(?:{TOTAL_WORDS})\b.{{0,24}}|final scores?\W*|overall\W*|Σ)",
    re.IGNORECASE,
)
SUMMARY_LABEL = re.compile(
    r"(?:average|avg|mean|median|best|worst|highest|lowest|maximum|minimum|wins|won|rank|place"
    r"|position|diff|difference|lead|margin|count|(?:hands|games) (?:won|played)|winner|target"
    r"|(?:points |left )?to (?:go|win)|owes?|owed|needs?|needed|remaining|behind)(?: score)?\W*",
    re.IGNORECASE,
)
ROW_LABELS = {
    "start": re.compile(r"(?:start|starting|handicap)(?: score| total)?\W*", re.IGNORECASE),
    "totals": TOTAL_LABEL,
    "ignored": SUMMARY_LABEL,
    "bonus": re.compile(r"(?:(?:\w+ )?bonus(?:es)?|re-?entry)\W*", re.IGNORECASE),
    "final": re.compile(r"(?:final|result|score|end)\W*", re.IGNORECASE),  # Or a last hand.
}
WHO_WON = re.compile(r"\b(?:wins|winner)\b", re.IGNORECASE)
MONEY = r"(?<![^\W\d_])[$£€](?![^\W\d_])"  # Within a word it is a letter, wrongly decoded.
MEASURE = re.compile(rf"\b(?:{MEASURES})\b|%|{MONEY}", re.IGNORECASE)
HAND_LABEL = re.compile(
    rf"(?:{HEADINGS[ColumnRole.HAND]}|game|[rhg])?[ .#_-]*(\d+)[.):]?", re.IGNORECASE
)
GAME_LABEL = re.compile(rf"\W*((?:{HEADINGS[ColumnRole.GAME]})[ #]*\d+)\W*", re.IGNORECASE)
NUMBERING = re.compile(r"(?: (?:id|no|nr|num|number|\d+)|\d+)$")
AFTER_A_NAME = re.compile(
    r"(?:['’]s)?[ _(\[]+(?:running )?(?:scores?|points|pts|total)[)\]]?$", re.IGNORECASE
)


def heading_role(heading: str) -> ColumnRole | None:
    """The role that a heading announces, or None for what may be a player's name."""
    if heading == "#":
        return ColumnRole.IGNORED
    if TOTAL_HEADING.search(heading.replace("_", " ")):
        return ColumnRole.TOTAL
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)", "", heading).casefold()))
    return ROLE_BY_HEADING.get(words) or ROLE_BY_HEADING.get(NUMBERING.sub("", words))


def name_in(heading: str) -> str:
    """The Ann in "Ann's score"."""
    return AFTER_A_NAME.sub("", heading) or heading


@lru_cache(maxsize=256)  # Names and labels come round on every row.
def row_label(cell: str) -> str | None:
    """What a cell says that its row holds in place of a hand."""
    if not cell or cell[0].isdigit():
        return None
    return next((name for name, label in ROW_LABELS.items() if label.fullmatch(cell)), None)
