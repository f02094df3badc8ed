"""The stretches of time that standings cover."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from companion.rules import Refusal
from companion.rules.words import day, quoted

_WRITTEN = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


def date_in(written: object, field: str | None = None) -> date:
    try:
        return datetime.strptime(str(written), "%Y-%m-%d").date()
    except ValueError:
        raise Refusal(f"{quoted(written)} is not a date, like 2026-03-14.", field) from None


class Span(StrEnum):
    NIGHT = "Night"
    MONTH = "Month"
    YEAR = "Year"
    ALL = "All time"


@dataclass(frozen=True)
class DateRange:
    first: date
    last: date

    @property
    def is_all_time(self) -> bool:
        return (self.first, self.last) == (date.min, date.max)


@dataclass(frozen=True)
class Period(DateRange):
    """A range that an address can name."""

    span: Span | None  # None between any two dates.
    key: str  # 2026-03-14, 2026-03, 2026, all, or 2026-09-01..2027-05-31.

    @classmethod
    def between(cls, first: date | None, last: date | None) -> "Period":
        """An end that is not given is open."""
        if not (first or last):
            return ALL_TIME
        if first and last and last < first:
            raise Refusal(f"The last night, {day(last)}, is before the first, {day(first)}.")
        return cls(first or date.min, last or date.max, None, f"{first or ''}..{last or ''}")

    @classmethod
    def around(cls, night: date, span: Span) -> "Period":
        if span is Span.ALL:
            return ALL_TIME
        written = night.isoformat()
        if span is Span.YEAR:
            return cls(date(night.year, 1, 1), date(night.year, 12, 31), span, written[:4])
        if span is Span.MONTH:
            _, days = calendar.monthrange(night.year, night.month)
            return cls(night.replace(day=1), night.replace(day=days), span, written[:7])
        return cls(night, night, span, written)

    @classmethod
    def parse(cls, key: str) -> "Period":
        if key in ("", ALL_TIME.key):
            return ALL_TIME
        if ".." in key:
            first, _, last = key.partition("..")
            return cls.between(*(date_in(end) if end else None for end in (first, last)))
        refusal = Refusal(f"{quoted(key)} is not a period, like 2026-03-14, 2026-03, 2026 or all.")
        if not (written := _WRITTEN.fullmatch(key)):
            raise refusal
        year, month, of_month = written.groups()
        try:
            night = date(int(year), int(month or 1), int(of_month or 1))
        except ValueError:
            raise refusal from None
        return cls.around(night, Span.NIGHT if of_month else Span.MONTH if month else Span.YEAR)

    @property
    def title(self) -> str:
        if self.span is None:
            if self.last == date.max:
                return f"Since {day(self.first)}"
            return f"{'Up' if self.first == date.min else day(self.first)} to {day(self.last)}"
        if self.span is Span.NIGHT:
            return f"{self.first:%A} {day(self.first)}"
        if self.span is Span.MONTH:
            return f"{self.first:%B %Y}"
        return self.key if self.span is Span.YEAR else self.span.value


ALL_TIME = Period(date.min, date.max, Span.ALL, "all")
