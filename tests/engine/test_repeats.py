import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.data import Events, Kind
from recommender.engine.repeats import near_identical, within_one_edit, without_repeats
from tests.engine.tribes import dataset, ratings


def log(*rows, kind=Kind.PURCHASE):
    """Rows of (time, user, item), with stars if there is a fourth column."""
    table = np.array([(*row, np.nan)[:4] for row in rows], np.float64).reshape(-1, 4)
    times, users, items, values = table.T
    kinds, reviews = np.full(len(table), kind, np.int8), np.full(len(table), -1, np.int32)
    return Events(users.astype(np.int32), items.astype(np.int32), kinds, values.astype(np.float32), times, reviews)


def basket(time, items, user=0):
    return [(time, user, item) for item in items]


def left(events):
    kept = without_repeats(events)
    return list(zip(kept.times.tolist(), kept.users.tolist(), kept.items.tolist(), strict=True))


def levenshtein(first, second):
    if not first or not second:
        return len(first) + len(second)
    swap = levenshtein(first[1:], second[1:]) + (first[0] != second[0])
    return min(swap, levenshtein(first[1:], second) + 1, levenshtein(first, second[1:]) + 1)


@given(*[st.lists(st.integers(0, 1), max_size=5)] * 2)
def test_the_quick_check_agrees_with_the_definition_of_the_distance(first, second):
    assert within_one_edit(np.array(first, np.int64), np.array(second, np.int64)) == (levenshtein(first, second) < 2)


def test_an_order_submitted_twice_counts_once_at_the_later_time():
    assert left(log(*basket(0, [1, 2, 3]), *basket(30, [1, 2, 3]))) == basket(30, [1, 2, 3])


def test_what_only_the_first_submission_had_stays():
    assert left(log(*basket(0, [1, 2, 3]), *basket(30, [1, 4, 3]))) == [(0, 0, 2), *basket(30, [1, 4, 3])]


def test_different_orders_later_orders_and_other_peoples_orders_stay():
    for second in (basket(30, [1, 5, 6]), basket(86_400, [1, 2, 3]), basket(1, [1, 2, 3], user=1)):
        rows = [*basket(0, [1, 2, 3]), *second]
        assert left(log(*rows)) == rows


def test_events_with_no_time_or_with_a_review_stay():
    assert len(without_repeats(log(*basket(np.nan, [1, 1])))) == 2
    reviewed = log(*basket(0, [1, 1]))
    reviewed.reviews[0] = 0
    assert len(without_repeats(reviewed)) == 2


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 2), st.integers(0, 3), st.integers(1, 3)), max_size=30))
def test_no_distinct_rating_is_ever_lost(rows):
    kept = without_repeats(log(*sorted(rows), kind=Kind.RATING))
    assert set(zip(kept.users, kept.items, kept.values, strict=True)) == {row[1:] for row in rows}
    assert (np.diff(kept.times) >= 0).all()


def accounts(*series):
    rows = [(user, *rating) for user, one in enumerate(series) for rating in one]
    return dataset(ratings(*np.array(rows).reshape(-1, 3).T), len(series), 100)


SERIES = [(item, 1 + item % 5) for item in range(25)]


def test_accounts_one_edit_from_a_long_series_are_paired_with_it():
    changed, swapped, shorter = [(0, 5), *SERIES[1:]], [*SERIES[:9], (77, 2), *SERIES[10:]], SERIES[:-1]
    for copy, length in ((SERIES[::-1], 25), (changed, 25), (swapped, 25), (shorter, 24)):
        assert near_identical(accounts([(3, 3)], SERIES, copy)) == [(1, 2, length)]


def test_two_edits_or_a_short_series_are_no_copy():
    assert near_identical(accounts(SERIES, [(0, 5), (1, 5), *SERIES[2:]], SERIES[:10], SERIES[:10])) == []
    assert near_identical(accounts()) == []


def test_many_copies_make_one_pair_each():
    assert near_identical(accounts(*[SERIES] * 500)) == [(0, user, 25) for user in range(1, 500)]
