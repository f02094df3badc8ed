"""Score sheets as families keep them, each with what really happened and what its owner knows."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

from openpyxl import Workbook

from companion.rules import PRESETS, GameState
from companion.scorebook.transfer.spreadsheets.kinds import importable

NAMES = ("Ann", "Bo", "Cy", "Di", "Zoë", "José", "Gran", "Max")
LENGTHS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 40, 90)
DATES = ("%Y-%m-%d", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%d %b", "serial")
MARKS = ("dates", "dates", "game", "hand", "hand", "totals", "winner", "gaps", "target", "rows")
NUMBERS = ("points",) * 6 + ("running",) * 3 + ("lifetime",)
SAVED = ("commas", "commas", "semicolons", "utf-16", "spaces", "xlsx")
EXTRAS = ("title", "footer", "column", "side table", "note", "dashes", "newest first")

Points = dict[str, int]
Table = list[list[object]]


@dataclass
class Sheet:
    """`games` is the truth. The owner says `unasked` at once, and `knows` only when asked."""

    game: str
    players: list[str]
    games: list[tuple[date | None, list[Points]]]
    layout: str
    mark: str
    numbers: str
    saved: str
    dates: str | None
    extras: set[str]
    content: bytes = b""
    unasked: dict[str, str] = field(default_factory=dict)
    knows: dict[str, str] = field(default_factory=dict)

    @property
    def is_ordinary(self) -> bool:
        """With no oddity but a title or a note, and with years in its dates."""
        is_tidy = self.extras <= {"title", "note"} and self.dates != "%d %b"
        return is_tidy and self.numbers != "lifetime"


def made_up(seed: int) -> Sheet:
    luck = Random(seed)
    preset = luck.choice(list(importable(None).values()))
    players = luck.sample(NAMES, luck.choice([n for n in preset.players if 2 <= n <= 5]))
    layout = luck.choice(("wide",) * 4 + ("long", "sideways"))
    mark = luck.choice(MARKS if layout == "wide" else MARKS[:5])
    if mark == "target" and not preset.defaults.target:
        mark = "hand"
    dates = luck.choice(DATES) if mark == "dates" or luck.random() < 0.5 else None
    sheet = Sheet(
        *(preset.key, players, [], layout, mark),
        numbers="points" if mark == "rows" else luck.choice(NUMBERS),
        saved=luck.choice(SAVED),
        dates=dates,
        extras={extra for extra in EXTRAS if luck.random() < 0.12 and layout == "wide"},
    )
    if sheet.numbers == "lifetime" and mark in ("totals", "target"):
        sheet.numbers = "running"
    if not dates or mark not in ("dates", "game", "hand") or sheet.numbers == "lifetime":
        sheet.extras.discard("newest first")
    _play(sheet, luck)
    sheet.content = _saved(sheet, _laid_out(sheet, luck))
    return sheet


def _play(sheet: Sheet, luck: Random) -> None:
    left, night = luck.choice(LENGTHS), date(2024, 1, 5) + timedelta(days=luck.randrange(300))
    first, target = night, PRESETS[sheet.game].defaults.target
    while left > 0:
        most = 99 if sheet.mark == "rows" else left
        hands = _game(sheet, luck, most if target else min(most, luck.randint(2, 7)))
        hands = [_sums(hands)] if sheet.mark == "rows" else hands
        sheet.games.append((night if sheet.dates else None, hands))
        left -= len(hands)
        if sheet.mark == "dates" or luck.random() < 0.5:
            night += timedelta(days=luck.choice((1, 7, 7, 14)))
    sheet.unasked = {"game": sheet.game}
    if sheet.mark == "target" and sheet.numbers == "points":
        sheet.unasked["target"] = str(target)  # Nothing in such a file shows it.
    if sheet.mark == "rows" and not target:
        sheet.unasked["split"] = "rows"  # Nor this.
    newest_first = "newest first" in sheet.extras
    truths = {
        "running_totals": sheet.numbers != "points",
        "totals_restart": sheet.numbers == "running",
        "newest_first": newest_first,
        "day_first": not (sheet.dates or "").startswith("%m"),
        "year_first": False,
        "falls_end_games": sheet.mark == "target" and len(sheet.games) > 1,
        "games_span_nights": False,
    }
    sheet.knows = {name: str(truth).lower() for name, truth in truths.items()} | {
        "year": str((sheet.games[-1][0] or first if newest_first else first).year),
        "split": "rows" if sheet.mark == "rows" else "games",
        "dates_run": "backwards" if newest_first else "forwards",
        "dashes": "zero",
        "label-final": "final",
    }


def _game(sheet: Sheet, luck: Random, most: int) -> list[Points]:
    """Through the game's own rules, until it ends or somebody reaches its target."""
    state, hands = GameState.start(sheet.game, sheet.players), []
    target, before = state.rules.target, dict.fromkeys(sheet.players, 0)
    while len(hands) < most and not (target and max(before.values()) >= target):
        hand = state.scoring.sample(sheet.players, luck.choice(sheet.players), luck)
        state = state.record(state.award(state.entry(hand)))
        totals = {name: state.scores[s].total for name, s in state.table.sides_by_name.items()}
        hands.append({name: totals[name] - before[name] for name in sheet.players})
        before = totals
    return hands


def _sums(hands: list[Points]) -> Points:
    return {name: sum(hand[name] for hand in hands) for name in hands[0]}


def _laid_out(sheet: Sheet, luck: Random) -> Table:
    mark, names, extras = sheet.mark, sheet.players, sheet.extras
    heads = ["Date"] * bool(sheet.dates) + ["Game"] * (mark == "game")
    if mark == "hand" or sheet.layout != "wide" or (mark == "totals" and not heads):
        heads.append(luck.choice(("Hand", "Round")))
    total = luck.choice(("Total", "TOTAL", "Final", "Totals:", ""))
    once = luck.random() < 0.3 and "newest first" not in extras  # Dates on a night's first row.
    other = luck.choice(("stock_left", "Melds", "Turns taken", "minutes", "Pot $"))
    after = ["Winner"] * (mark == "winner") + [other] * ("column" in extras)
    rows: Table = []
    standing: Counter[str] = Counter()
    above = None
    for game, (night, hands) in enumerate(sheet.games, 1):
        if sheet.numbers != "lifetime":
            standing.clear()
        for number, hand in enumerate(hands, 1):
            standing.update(hand)
            written = hand if sheet.numbers == "points" else standing
            cells = {"Date": "" if once and night == above else _day(night, sheet), "Game": game}
            cells |= {"Winner": max(standing, key=standing.__getitem__) * (number == len(hands))}
            cells |= {other: luck.randint(2, 40)}
            has_dashes = "dashes" in extras and any(hand.values())
            scores = ["-" if has_dashes and not hand[name] else written[name] for name in names]
            rows.append([*(cells.get(h, number) for h in heads), *scores, *map(cells.get, after)])
            above = night
        if mark == "totals":
            label = total or "Total" * (len(hands) == 1 or sheet.numbers != "points")
            rows.append([*[""] * (len(heads) - 1), label, *_sums(hands).values()])
        elif mark == "gaps":
            rows.append([])
    are_bare = mark == "totals" and not total and sheet.numbers == "points"
    sheet.knows |= dict.fromkeys(("subtotals", "last_row_totals"), str(are_bare).lower())
    table: Table = [[*heads, *names, *after], *(rows[::-1] if "newest first" in extras else rows)]
    for at, heading in enumerate(table[0], 1):
        sheet.knows[f"column-{at}"] = "player" if heading in names else "ignored"
    if sheet.layout == "long":
        lead = len(heads)
        scored = (
            [*row[:lead], *each] for row in rows for each in zip(names, row[lead:], strict=True)
        )
        return [[*heads, "Player", "Score"], *scored]
    if sheet.layout == "sideways":
        return [list(row) for row in zip(*table, strict=True)]
    return _with_extras(sheet, table, len(heads), luck)


def _with_extras(sheet: Sheet, table: Table, lead: int, luck: Random) -> Table:
    width, first = len(table[0]), sheet.players[0]
    if "footer" in sheet.extras:
        label = luck.choice(("To go", "Owes", "Needs", "Average", "Pennies", "Wooden spoons"))
        figures = [luck.randint(1, 400) for _ in sheet.players]
        table.append([label, *[""] * (lead - 1), *figures])
        sheet.knows[f"label-{label.lower()}"] = "ignored"
    if "note" in sheet.extras:
        table.append(
            [luck.choice((f"{first} wins", '"Lucky seven", said Gran', "Pizza next time"))]
        )
    if "side table" in sheet.extras and sheet.saved != "spaces":
        side = [["Measure", *sheet.players], ["Best", *[luck.randint(1, 90)] * len(sheet.players)]]
        for row, more in zip(table, side, strict=False):
            row += [*[""] * (width + 1 - len(row)), *more]
    return [["Friday rummy"], [], *table] if "title" in sheet.extras else table


def _day(night: date | None, sheet: Sheet) -> object:
    if night is None or sheet.dates is None:
        return ""
    if sheet.dates == "serial":
        return (night - date(1899, 12, 30)).days
    return night if sheet.saved == "xlsx" else night.strftime(sheet.dates)


def _saved(sheet: Sheet, table: Table) -> bytes:
    if sheet.saved == "xlsx":
        book, file = Workbook(), io.BytesIO()
        for row in table:
            book.worksheets[0].append([None if cell == "" else cell for cell in row])
        book.save(file)
        return file.getvalue()
    cells = [str(cell) for row in table if row[1:] for cell in row]
    if sheet.saved == "spaces" and all(cell and " " not in cell for cell in cells):
        return "\n".join("".join(f"{cell!s:>12}" for cell in row) for row in table).encode()
    text = io.StringIO()
    separator, encoding = {"semicolons": (";", "cp1252"), "utf-16": ("\t", "utf-16")}.get(
        sheet.saved, (",", "utf-8")
    )
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue().encode(encoding)
