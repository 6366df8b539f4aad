"""Splitting events into what a model may know and what it must foresee."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..data import Dataset, Query
from .feedback import Taste, pairs_of

WINDOWS = 10
WINDOW_SHARE = 0.03
LONGEST_WINDOW = 25_000  # events: more would add no labels that are used, and would blur fast trends
FEWEST_MOMENTS = 30  # distinct times below which a log has no order worth learning from
NEWCOMERS = 0.04  # of the users in a hold-out, those whose whole history is hidden
CROSSERS = 0.1  # and those for whom one whole channel is hidden


@dataclass(frozen=True)
class Question:
    """A query, and the items that the user went on to like."""

    query: Query
    items: Ints
    strengths: Floats
    channel: int = -1  # asked of this channel alone
    time: float = np.nan  # of the user's next event

    def allowed(self, channels: Ints) -> Mask:
        """Of a catalogue with these channels, the items that may answer it."""
        allowed = (channels == self.channel) | (self.channel < 0)
        allowed[self.query.items] = False
        return allowed


@dataclass(frozen=True)
class Window:
    """Two sets of rows of a data set's events."""

    past: Mask | slice
    future: Mask | slice
    timed: bool
    crossed: Ints | None = None  # per user: the channel that was hidden from them, or -1

    def questions(self, past: Dataset, future: Dataset, most: int, by_channel: bool = True) -> Iterator[Question]:
        """Up to `most`, for users drawn at random. `past` and `future` hold this window's rows."""
        random = np.random.default_rng(len(past.events))
        channels = past.channels
        several = by_channel and len(np.unique(channels[future.events.items])) > 1
        users = random.permutation(np.unique(future.events.users))
        if self.crossed is not None:  # they are few, and each cost the sources a whole channel of one user
            crossers = self.crossed[users] >= 0
            users = users[np.argsort(~crossers | (np.cumsum(crossers) > most // 4), kind="stable")]
        for user in users[:most].tolist():
            query, coming = past.query(user), future.query(user)
            if self.timed and not len(query.items) and random.random() < 0.5:
                query, coming = _mid_visit(coming, random)
            liked = Taste.of(coming, 1.0)
            new = ~np.isin(liked.items, query.items)
            channel = -1 if self.crossed is None else int(self.crossed[user])
            if channel < 0 and several and new.any() and random.random() < 0.3:
                channel = int(channels[random.choice(liked.items[new])])
            if channel >= 0:
                new &= channels[liked.items] == channel
            if new.any():
                yield Question(query, liked.items[new], liked.weights[new], channel, coming.times[0])


def is_timed(data: Dataset) -> bool:
    """Whether most events have a time, and the latest of them are spread over enough moments to be cut."""
    times = data.events.times
    latest = times[len(times) - int(len(times) * WINDOWS * WINDOW_SHARE) :]
    return bool(np.isnan(times).sum() < len(times) / 2 and np.count_nonzero(np.diff(latest)) >= FEWEST_MOMENTS)


def cut_before(times: Floats, row: int) -> int:
    """The first row with the time of `row`, so that no cut parts the events of one moment."""
    unknown = int(np.isnan(times).sum())
    return unknown + int(np.searchsorted(times[unknown:], times[row]))


def plan(data: Dataset) -> list[Window]:
    """Short windows of time, the latest last; or, for a log without times, random hold-outs."""
    return _in_time(data) if is_timed(data) else _at_random(data)


def _in_time(data: Dataset, reach: int = 1) -> list[Window]:
    count = len(data.events)
    width = max(min(int(count * WINDOW_SHARE), LONGEST_WINDOW), 1)
    cuts = sorted({cut_before(data.events.times, count - back * width) for back in range(1, WINDOWS + 1)} | {count})
    return [
        Window(slice(cut), slice(cut, cuts[min(place + reach, len(cuts) - 1)]), timed=True)
        for place, cut in enumerate(cuts[:-1])
    ]


def _at_random(data: Dataset) -> list[Window]:
    events, random = data.events, np.random.default_rng(0)
    pairs, pair_of = np.unique(pairs_of(events), return_inverse=True)
    folds = random.integers(WINDOWS, size=len(pairs))[pair_of]
    used = data.channels[events.items]
    visits = np.unique(events.users.astype(np.int64) << 32 | used, return_index=True)[1]
    windows = []
    for fold in range(WINDOWS):
        lot, crossed = random.random(data.shape[0]), np.full(data.shape[0], -1)
        shuffled = random.permutation(visits)
        crossed[events.users[shuffled]] = used[shuffled]  # one of the user's own channels, each as likely
        elsewhere = np.bincount(events.users, used != crossed[events.users], data.shape[0]) > 0
        crossed[(lot < 1 - CROSSERS) | ~elsewhere] = -1
        hidden = (folds == fold) | (lot < NEWCOMERS)[events.users] | (used == crossed[events.users])
        windows.append(Window(~hidden, hidden, timed=False, crossed=crossed))
    return windows


def _mid_visit(visit: Query, random: np.random.Generator) -> tuple[Query, Query]:
    """A newcomer as serving meets them: with a few events that no source has been fitted on."""
    cut = cut_before(visit.times, int(random.integers(len(visit.items))))
    return replace(visit.keep(slice(cut)), user=-1), visit.keep(slice(cut, None))
