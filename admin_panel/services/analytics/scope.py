"""The period and the channel that figures are about. Days are UTC days."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from django.utils import timezone

from recommender.engine.arrays import Ints, Mask
from recommender.errors import Fault, InvalidInput
from recommender.models import Item

from .columns import Columns
from .tables import UNDATED, integers

HOUR = 3600 * 10**6
DAY = 24 * HOUR
STRAYS = 0.01  # the share of rows at either end that a default period may leave out
UNITS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30.4, "year": 365}  # in days

Figure = dict[str, Any]


def figure(columns: Sequence[str], rows: Iterable[Sequence[Any]], **notes: Any) -> Figure:
    return {"columns": list(columns), "rows": [list(row) for row in rows], **notes}


def share(part: float | np.integer, whole: float | np.integer) -> float | None:
    return round(float(part / whole), 6) if whole else None


def items_of(channel: str) -> Ints:
    return integers(["id"], f"{Item._meta.db_table} WHERE channel = %s", [channel])[0]


@dataclass(frozen=True)
class Asked:
    start: date | None = None
    end: date | None = None
    channel: str = ""
    everything: bool = False  # with no dates: all time, and not only where most rows are


class Scope:
    """The rows of a table that were asked for. Those with no time count unless a date is given."""

    def __init__(self, columns: Columns, asked: Asked, other_days: Sequence[int] = ()) -> None:
        """`other_days` also hold something to show."""
        self.columns, self.asked = columns, asked
        micros = columns["micros"]
        undated = int(np.searchsorted(micros, UNDATED, side="right"))
        days = [*other_days, *(micros[[undated, -1]] // DAY).tolist()] if undated < len(micros) else other_days
        today = _day(timezone.now().date())
        self.known = self.first, self.last = min(days, default=today), max(days, default=today)
        if asked.start or asked.end:
            self.last = _day(asked.end) if asked.end else max(self.last, _day(asked.start))
            self.first = _day(asked.start) if asked.start else min(self.first, self.last)
            if self.first > self.last:
                raise InvalidInput("The period ends before it starts.", [Fault("It is before the start.", "end")])
        elif not (asked.everything or other_days) and (strays := int((len(micros) - undated) * STRAYS)):
            # One click today must not squeeze an import from years ago into a single bar.
            first, last = (micros[[undated + strays, -1 - strays]] // DAY).tolist()
            margin = max(last - first, 30)
            near = np.searchsorted(micros, [(first - margin) * DAY, (last + 1 + margin) * DAY])
            self.first, self.last = (micros[[near[0], near[1] - 1]] // DAY).tolist()
        self._dated = slice(*np.searchsorted(micros, [self.first * DAY, (self.last + 1) * DAY]).tolist())
        self._undated = 0 if asked.start or asked.end else undated
        self._taken: dict[str, np.ndarray] = {}

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._taken:
            column = self._in_period(self.columns[name])
            self._taken[name] = column[self._chosen] if self.asked.channel else column
        return self._taken[name]

    def earlier(self, name: str) -> np.ndarray:
        """The channel's rows from before the period, and those with no time."""
        column = self.columns[name][: self._dated.start]
        return column[self._in_channel[: self._dated.start]] if self.asked.channel else column

    def buckets(self, most: int, units: Iterable[str] = UNITS) -> tuple[str, list[str], Ints]:
        """The finest unit that cuts the period in about `most` parts or fewer, their names, and their edges."""
        unit = next((name for name in units if (self.last + 1 - self.first) / UNITS[name] <= most), "year")
        first, last = np.datetime64(self.first, "D"), np.datetime64(self.last, "D")
        if unit == "hour":
            starts = np.arange(first, last + 1, dtype="M8[h]").astype("M8[m]")
        elif unit == "week":
            starts = np.arange(first - (self.first + 3) % 7, last + 1, 7)  # Mondays
        else:
            kind = f"M8[{unit[0].upper()}]"
            starts = np.arange(first.astype(kind), last.astype(kind) + 1)
        edges = np.append(starts.astype("M8[us]").astype(np.int64), (self.last + 1) * DAY)
        return unit, starts.astype(str).tolist(), edges

    def describe(self) -> dict[str, Any]:
        days = {"start": self.first, "end": self.last, "earliest": self.known[0], "latest": self.known[1]}
        return {name: str(np.datetime64(day, "D")) for name, day in days.items()}

    def _in_period(self, column: np.ndarray) -> np.ndarray:
        return np.concatenate([column[: self._undated], column[self._dated]]) if self._undated else column[self._dated]

    @cached_property
    def _in_channel(self) -> Mask:
        items, members = self.columns["item"], items_of(self.asked.channel)
        chosen = np.zeros(max(items.max(initial=0), members.max(initial=0)) + 1, np.bool_)
        chosen[members] = True
        return chosen[items]

    @cached_property
    def _chosen(self) -> Mask | slice:
        chosen = self._in_period(self._in_channel)
        return slice(None) if chosen.all() else chosen


def _day(when: date | None) -> int:
    return int(np.datetime64(when, "D").astype(np.int64))
