"""Dates as files spell them. What one cell leaves open is settled by the rest of the file, or refused."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache

from ..errors import InvalidInput
from .numbers import plain
from .values import Refusal, Unsettled, shown

# The places of the year, the month and the day.
ORDERS = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}
NAMED_FORMATS = [*ORDERS, "epoch", "spreadsheet"]

_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-/.年]) ?([0-9]{1,2})(?:\2|月) ?([0-9]{1,4})(?![0-9])[.日]?,?[ T]*(.*)")
_NUMBER = re.compile(r"-?[0-9]{1,19}(?:[.,][0-9]{1,20})?")
_COMPACT_DATE = re.compile(r"(1[89]|20)[0-9]{2}[01][0-9][0-3][0-9]([0-9]{4}|[0-9]{6})?(\.0)?")
_FRACTION_OF_AN_HOUR = re.compile(r"[0-9][ T][0-9]{1,2}[.,][0-9]+$")  # the parsers would misread 07.01
_YEAR = re.compile(r"[12][0-9]{3}(\.0)?")
_SPREADSHEET_DAYS = (20_000, 80_000)  # 1954 to 2119


def check_format(date_format: str | None) -> None:
    if date_format is None or date_format in NAMED_FORMATS:
        return
    with suppress(ValueError, re.error):
        example = datetime.fromisoformat("2021-01-29T07:01Z")
        if datetime.strptime(example.strftime(date_format), date_format).year == example.year:
            return
    raise InvalidInput(
        f"--date-format takes {', '.join(NAMED_FORMATS)}, or a pattern with a year, as '%d/%m/%Y %H:%M'."
    )


class Dates:
    """Reads one column. `column` yields its cells, and `file` those of every date column."""

    def __init__(
        self,
        column: Callable[[], Iterable[str]],
        file: Callable[[], Iterable[str]],
        date_format: str | None,
        *,
        could_be_years: bool,
    ) -> None:
        self._column = column
        self._file = file
        self._format = date_format
        self._could_be_years = could_be_years

    def read(self, cell: str) -> datetime | int | str | None:
        """A datetime, or an epoch number as JSON would hold it."""
        if not self._format and len(cell) in (10, 13) and cell.isdecimal():
            return int(cell)
        if (written := plain(cell)) is None:
            return None
        try:
            if self._format and self._format not in NAMED_FORMATS:
                return datetime.strptime(written, self._format)
            if _NUMBER.fullmatch(written):
                return self._from_number(written.replace(",", "."))
            if _FRACTION_OF_AN_HOUR.search(written):
                raise ValueError
            with suppress(ValueError):
                return datetime.fromisoformat(written)
            if match := _NUMERIC_DATE.fullmatch(written):
                return _with_time(self._day(match), match[5])
            return _from_words(written)
        except (ValueError, OverflowError) as error:
            advice = f"It does not fit {self._format}." if self._format else "Give its form with --date-format."
            raise Refusal(f"{shown(cell)} is not a date. {advice}") from error

    def _from_number(self, written: str) -> datetime | str:
        if self._format == "spreadsheet":
            return datetime(1899, 12, 30) + timedelta(seconds=round(float(written) * 86_400))
        if self._format == "epoch":
            return written
        if _COMPACT_DATE.fullmatch(written) and self._all_compact:
            return datetime.fromisoformat(f"{written[:8]}T{written[8:].removesuffix('.0') or '00'}")
        if self._could_be_years and _YEAR.fullmatch(written):
            raise Unsettled(f"{shown(written)} could be a year. Say so with --date-format %Y, or name the column year.")
        if _could_be_days(written) and self._all_days:
            raise Unsettled(
                f"{shown(written)} could be a spreadsheet's count of days, or seconds since 1970. "
                "Say which with --date-format spreadsheet or --date-format epoch."
            )
        return written

    def _day(self, match: re.Match[str]) -> date:
        days = _days(*match.groups()[:4])
        if not days:
            raise ValueError
        if len(match[1]) == 4:
            return days["year-first"]
        orders = [self._format] if self._format in ORDERS else self._orders
        fitting = {days[order]: order for order in orders if order in days}
        if not fitting:
            raise Unsettled(f"{shown(match[0])} is not {' or '.join(orders)}, as the file's dates are.")
        if len(fitting) > 1:
            first, second = list(fitting.values())[:2]
            raise Unsettled(
                f"{shown(match[0])} could be {first} or {second}, and no other date settles it. "
                f"Say which with --date-format {first} or --date-format {second}."
            )
        return fitting.popitem()[0]

    @cached_property
    def _orders(self) -> list[str]:
        orders = list(ORDERS)
        for cell in self._file():
            if (match := _NUMERIC_DATE.fullmatch(plain(cell) or "")) and len(match[1]) < 4:
                days = _days(*match.groups()[:4])
                orders = [order for order in orders if order in days] or orders
                if len(orders) == 1:
                    break
        return orders

    @cached_property
    def _all_compact(self) -> bool:
        return all(map(_COMPACT_DATE.fullmatch, self._numbers()))

    @cached_property
    def _all_days(self) -> bool:
        return all(map(_could_be_days, self._numbers()))

    def _numbers(self) -> Iterable[str]:
        cells = (plain(cell) or "" for cell in self._column())
        return (cell.replace(",", ".") for cell in cells if _NUMBER.fullmatch(cell) and cell != "0")


def _could_be_days(number: str) -> bool:
    return _SPREADSHEET_DAYS[0] <= float(number) <= _SPREADSHEET_DAYS[1]


@lru_cache(maxsize=4096)
def _days(first: str, mark: str, second: str, third: str) -> dict[str, date]:
    """The day under each order that fits these numbers."""
    days = {}
    for order, places in ORDERS.items():
        year, month, day = ((first, second, third)[place] for place in places)
        if len(year) == 2 and (order, mark) != ("year-first", "."):
            year = str(datetime.strptime(year, "%y").year)
        if len(year) == 4 and len(month) <= 2 and len(day) <= 2:
            with suppress(ValueError):
                days[order] = date(int(year), int(month), int(day))
    return days


def _with_time(day: date, time: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(f"{day}T{'0' * (time[1:2] == ':')}{time or '00'}")
    return _from_words(f"{day} {time}")


def _from_words(written: str) -> datetime:
    from dateutil import parser

    # dateutil would guess the order of a date in figures, and fill in a missing part from its default.
    if not re.search(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[A-Za-z]{3}", written) or len(written) > 80:
        raise ValueError
    # It also reads GMT+2 as POSIX does, two hours behind.
    written = re.sub(r"(?:GMT|UTC) ?(?=[-+][0-9])| \(.*\)$", "", written)
    first, second = (
        parser.parse(written, default=default, dayfirst=other and not written[:4].isdigit(), tzinfos=_zone)
        for other, default in ((False, datetime(2000, 1, 1)), (True, datetime(2004, 3, 3)))
    )
    if first != second:
        raise ValueError
    return first


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise Refusal(f"The time zone {name} means different things in different places. Write an offset, as +01:00.")
    return offset
