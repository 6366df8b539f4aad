"""Series of events at a Levenshtein distance below two: one user's repeated submissions, and copied accounts."""

import numpy as np
from numba import njit

from .arrays import Floats, Ints, Mask, sparse_matrix
from .data import Dataset, Events, Kind

SUBMISSION_GAP = 2.0  # seconds; a user's events that follow each other this closely were submitted together
REPEAT_WINDOW = 300.0  # seconds; the same order placed later than this is a new order
SHORTEST_COPY = 20  # ratings; shorter series agree by chance


def without_repeats(events: Events) -> Events:
    """The events, less those that were submitted again straight away. The newer copy stays.

    An event goes only if the same user, item, kind and value come again in the same submission, or in the next one
    where that is at most one edit away. Events with a review, or with no time, always stay.
    """
    timed = np.flatnonzero(~np.isnan(events.times))
    if not len(timed):
        return events
    # Building a sparse matrix is a counting sort, which keeps each user's events in order.
    by_user = sparse_matrix(np.ones(len(timed)), events.users[timed], timed, (events.users.max() + 1, len(events)))
    order = by_user.indices
    actions = events.items[order].astype(np.int64) * len(Kind) + events.kinds[order]
    repeated = _repeated(by_user.indptr, actions, np.nan_to_num(events.values[order]), events.times[order])
    kept = events.reviews >= 0
    kept[order[~repeated]] = True
    kept |= np.isnan(events.times)
    return events if kept.all() else events[kept]


@njit(cache=True, nogil=True)
def within_one_edit(first: Ints, second: Ints) -> bool:
    """Whether the Levenshtein distance is below two: past what they share at both ends, one element at most is left."""
    shorter, longer = min(len(first), len(second)), max(len(first), len(second))
    head = tail = 0
    while head < shorter and first[head] == second[head]:
        head += 1
    while head + tail < shorter and first[-1 - tail] == second[-1 - tail]:
        tail += 1
    return longer - head - tail <= 1


@njit(cache=True, nogil=True)
def _repeated(starts: Ints, actions: Ints, values: Floats, times: Floats) -> Mask:
    repeated, last_seen = np.zeros(len(actions), np.bool_), np.full(actions.max() + 1, -1, np.int32)
    for user in range(len(starts) - 1):
        previous = start = starts[user]
        while start < starts[user + 1]:
            end = start + 1
            while end < starts[user + 1] and times[end] - times[end - 1] <= SUBMISSION_GAP:
                end += 1
            soon = previous < start and times[start] - times[start - 1] <= REPEAT_WINDOW
            since = previous if soon and within_one_edit(actions[previous:start], actions[start:end]) else start
            for event in range(start, end):
                earlier = last_seen[actions[event]]
                if earlier >= since and values[earlier] == values[event]:
                    repeated[earlier] = True
                last_seen[actions[event]] = event
            previous, start = start, end
    return repeated


def near_identical(data: Dataset) -> list[tuple[int, int, int]]:
    """Pairs of users whose long rating series are at most one edit apart, in whatever order they were entered.

    Each is (user, later user, length of the shorter series), longest first. The copies of one series are each paired
    with its first account, so a thousand copies make a thousand pairs and not half a million.
    """
    rated = data.events.kinds == Kind.RATING
    lengths = np.bincount(data.events.users[rated], minlength=len(data.people))
    ratings = data.events[rated & (lengths >= SHORTEST_COPY)[data.events.users]]
    # A series' key is the sum of its ratings' hashes. Two series are one edit apart if they share a key, whole or
    # with one rating left out, so sorting the keys finds them all.
    hashes = _scramble(ratings.items.astype(np.uint64) << 32 | ratings.values.astype(np.float32).view(np.uint32))
    sums = np.zeros(len(lengths), np.uint64)
    np.add.at(sums, ratings.users, hashes)
    long = np.flatnonzero(lengths >= SHORTEST_COPY)
    keys, owners = np.concatenate([sums[long], sums[ratings.users] - hashes]), np.concatenate([long, ratings.users])
    order = np.argsort(keys)
    keys, owners = keys[order], owners[order]
    opens = np.flatnonzero(np.diff(keys, prepend=~keys[:1]))
    firsts = np.repeat(np.minimum.reduceat(owners, opens), np.diff(opens, append=len(keys)))
    pairs = np.divmod(np.unique((firsts * len(lengths) + owners)[firsts != owners]), max(len(lengths), 1))
    found = zip(
        *(column.tolist() for column in (*pairs, np.minimum(lengths[pairs[0]], lengths[pairs[1]]))), strict=True
    )
    return sorted(found, key=lambda pair: -pair[2])


def _scramble(numbers: Ints) -> Ints:
    """SplitMix64's finaliser: neighbouring numbers get unrelated hashes."""
    numbers = numbers + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        numbers = (numbers ^ (numbers >> shift)) * np.uint64(factor)
    return numbers ^ (numbers >> 31)
