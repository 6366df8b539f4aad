"""What is popular now, at several speeds, on a clock that counts choices and not hours.

A half-life of 5,000 means "the last 5,000 or so choices", whether they took a minute or a month. So one recipe fits
news and shops, and neither a quiet night nor one click on top of an old import blanks the trends.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints

SPEEDS = 6
CLOCK_MARKS = 4096
INERTIA = 20.0  # imaginary choices, spread like those of all time, that a trend must outweigh


def half_lives(choices: int) -> Floats:
    """From the fastest to the slowest, for a log of this size."""
    slowest = max(choices / 5, 400)
    return np.geomspace(min(250, slowest / 10), slowest, SPEEDS)


@dataclass(frozen=True)
class Trends:
    """Each user counts once for each item."""

    half_lives: Floats
    counts: Floats  # speeds + 1 by items: decayed weights, and in the last row those of all time
    people: Ints  # per item
    first: Floats  # per item: the clock at its first choice, or infinity
    last: Floats
    marks: Floats  # 2 by marks: times, and the clock at each
    clock: float = 0.0

    @classmethod
    def empty(cls, half_lives: Floats) -> "Trends":
        nothing = np.empty(0)
        counts = np.empty((SPEEDS + 1, 0), np.float32)
        return cls(half_lives, counts, np.empty(0, np.int32), nothing, nothing, np.zeros((2, 0)))

    def after(self, items: Ints, weights: Floats, times: Floats, size: int) -> "Trends":
        """With further choices, oldest first, and room for `size` items.

        A choice of unknown time, or from before the trends' own past hours, counts for all time alone.
        """
        extra = size - len(self.people)
        counts = np.pad(self.counts, ((0, 0), (0, extra)))
        counts[-1] += np.bincount(items, weights, size)
        people = np.pad(self.people, (0, extra)) + np.bincount(items, minlength=size).astype(np.int32)
        current = times >= self._time_at(self.clock - self.half_lives[1])
        items, weights, times = items[current], weights[current], times[current]
        ticks = self.clock + np.searchsorted(times, times, side="right")
        clock = self.clock + len(items)
        for row, half_life in zip(counts, self.half_lives, strict=False):
            row *= np.exp2((self.clock - clock) / half_life)
            row += np.bincount(items, weights * np.exp2((ticks - clock) / half_life), size)
        first, last = np.pad(self.first, (0, extra), constant_values=np.inf), np.pad(self.last, (0, extra))
        np.minimum.at(first, items, ticks)
        np.maximum.at(last, items, ticks)
        marks = np.maximum.accumulate(np.hstack([self.marks, [times, ticks]]), axis=1)
        if marks.shape[1] > CLOCK_MARKS:  # thinned so that the recent past stays sharp
            wanted = clock + 1 - np.geomspace(clock, 1, CLOCK_MARKS // 2)
            marks = marks[:, np.unique(np.searchsorted(marks[1], wanted).clip(max=marks.shape[1] - 1))]
        return Trends(self.half_lives, counts, people, first, last, marks, clock)

    def since(self, time: float) -> float:
        """How many choices came after a time; all of them if it is unknown."""
        if not self.marks.shape[1] or np.isnan(time):
            return self.clock
        return self.clock - float(np.interp(time, self.marks[0], self.marks[1], left=0))

    @cached_property
    def shares(self) -> Floats:
        """Like `counts`, with each row adding up to one."""
        overall = self.counts[-1] / max(self.counts[-1].sum(), 1e-9)
        recent = self.counts[:-1] + np.float32(INERTIA) * overall
        return np.vstack([recent / np.maximum(recent.sum(axis=1, keepdims=True), 1e-9), overall])

    @cached_property
    def recent_choices(self) -> Floats:
        """The sum of each row of `counts`."""
        return self.counts.sum(axis=1)

    @cached_property
    def typical_audience(self) -> float:
        """How many people chose the item of an average choice."""
        return float(self.shares[-1] @ self.people)

    def _time_at(self, clock: float) -> float:
        return float(np.interp(clock, self.marks[1], self.marks[0], left=-np.inf)) if self.marks.shape[1] else -np.inf
