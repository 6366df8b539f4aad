"""Our methods beside the libraries that do the same, on the same rows, in one process."""

import math
import os
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
import surprise
from implicit.cpu.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from recommender.engine.arrays import Floats, sparse_matrix
from recommender.engine.data import RATING_SCALE, Dataset, Events, Kind, Person
from recommender.engine.fusion import methods
from recommender.engine.fusion.factors import Ratings
from recommender.engine.lists.scorers import als
from recommender.engine.ratings.collaborative import NEIGHBOURS, ItemFiltering, UserFiltering
from recommender.engine.ratings.predictor import Predictor
from recommender.engine.ratings.similarity import Neighbourhood

from .bench import Bench
from .tables import show

RIDGE, MOST_SWEEPS, SAME_LOSS, SAME_RMSE = 10.0, 30, 1.001, 1.003
MOST_COMPARED = 8000  # users, and items: Surprise holds several dense matrices of their pairs
T = TypeVar("T")


def run(bench: Bench) -> None:
    data = _read(bench)
    header = ["method", "peer", "ours, s", "peer, s", "times as fast", "our loss or RMSE", "the peer's"]
    with threadpool_limits(1, "blas"):  # as implicit asks; both use every core in their own loops
        rows = [*_als(data), *_ratings(data)]
    show("Beside the peers", header, [(*row[:4], row[3] / row[2], *(f"{x:.5g}" for x in row[4:])) for row in rows])


def _read(bench: Bench) -> Dataset:
    users, items = (
        np.unique(bench.events[name].to_numpy().astype(str), return_inverse=True)[1] for name in ("user_id", "item_id")
    )
    last = len(users) - 1 - np.unique((users << 32 | items)[::-1], return_index=True)[1]
    values = bench.events["value"].to_numpy()[last]
    kinds = np.where(np.isnan(values), Kind.VIEW, Kind.RATING).astype(np.int8)
    unknown = np.full(len(last), np.nan), np.full(len(last), -1, np.int32)
    events = Events(users[last].astype(np.int32), items[last].astype(np.int32), kinds, values, *unknown)
    people = int(users.max()) + 1
    return Dataset(events, [None] * (items.max() + 1), [Person()] * people, sparse.csr_array((people, people)))


def _timed(work: Callable[[], T], times: int = 3) -> tuple[float, T]:
    """The fastest of a few runs, which leaves out compiling."""
    least = math.inf
    for _ in range(times):
        started, result = time.perf_counter(), work()
        least = min(least, time.perf_counter() - started)
    return least, result


def _als(data: Dataset) -> Iterator[tuple]:
    """The peer gets the fewest sweeps with which it reaches our loss."""
    matrix = sparse_matrix(np.ones(len(data.events)), data.events.users, data.events.items, data.shape)
    confidences = sparse.csr_matrix(matrix * np.float32(1 + als.CONFIDENCE))
    seconds, vectors = _timed(lambda: als.fit(matrix, RIDGE))
    ours, rank, losses = _loss(matrix, *vectors), als.rank_for(matrix), []

    def peer(sweeps: int, watch: bool = False) -> Any:
        fitted = AlternatingLeastSquares(rank, RIDGE, iterations=sweeps, num_threads=os.cpu_count(), random_state=0)

        def note(*_: object) -> None:
            losses.append(_loss(matrix, fitted.user_factors, fitted.item_factors))
            if losses[-1] <= ours * SAME_LOSS:
                raise StopIteration

        try:
            fitted.fit(confidences, show_progress=False, callback=note if watch else None)
        except StopIteration:
            return

    peer(MOST_SWEEPS, watch=True)
    name = f"implicit, {len(losses)} sweeps"
    yield f"ALS fit, {rank} factors", name, seconds, _timed(lambda: peer(len(losses)), 2)[0], ours, losses[-1]


def _loss(matrix: sparse.csr_array, users: Floats, items: Floats) -> float:
    """Hu, Koren and Volinsky's objective over all cells, per chosen cell."""
    users, items, cells = users.astype(np.float64), items.astype(np.float64), matrix.tocoo()
    total = np.sum((users.T @ users) * (items.T @ items)) + RIDGE * (np.sum(users**2) + np.sum(items**2))
    for start in range(0, cells.nnz, 100_000):
        step = slice(start, start + 100_000)
        fitted = np.einsum("ij,ij->i", users[cells.row[step]], items[cells.col[step]])
        total += np.sum((1 + als.CONFIDENCE) * (1 - fitted) ** 2 - fitted**2)
    return float(total / cells.nnz)


def _ratings(data: Dataset) -> Iterator[tuple]:
    rated = data.keep(data.events.kinds == Kind.RATING)
    if len(rated.events):
        yield _lfm(*_split(rated))
        few = rated.keep((rated.events.users < MOST_COMPARED) & (rated.events.items < MOST_COMPARED))
        yield _neighbours(*_split(few))


def _split(data: Dataset) -> tuple[Dataset, Events, Any]:
    held = np.random.default_rng(0).random(len(data.events)) < 0.2
    train = data.keep(~held)
    reader = surprise.Dataset(surprise.Reader(rating_scale=RATING_SCALE))
    return train, data.events[held], reader.construct_trainset([(*row, None) for row in _rows(train.events)])


def _rows(events: Events) -> list[tuple[int, int, float]]:
    return list(zip(events.users.tolist(), events.items.tolist(), events.values.tolist(), strict=True))


def _our_rmse(predictor: Predictor, train: Dataset, held: Events) -> float:
    order, misses = np.argsort(held.users, kind="stable"), np.empty(len(held))
    for rows in np.split(order, np.flatnonzero(np.diff(held.users[order])) + 1):
        predicted = predictor.predict(train.query(held.users[rows[0]]), held.items[rows], held.times[rows])
        misses[rows] = predicted - held.values[rows]
    return float(np.sqrt(np.mean(misses**2)))


def _peer_rmse(model: Any, held: Events) -> float:
    return math.sqrt(np.mean([(answer.est - answer.r_ui) ** 2 for answer in model.test(_rows(held))]))


def _lfm(train: Dataset, held: Events, trainset: Any) -> tuple:
    """The peer has our number of factors, and the fastest of its settings that reaches our error, else its best."""
    ratings = Ratings.of(train.events, train.shape)
    seconds, fit = _timed(lambda: methods.lfm(ratings, methods.Settings()))
    ours, tried = _our_rmse(fit.factors, train, held), []
    for epochs in (5, 10, 20, 40):
        for rate, ridge in ((0.005, 0.02), (0.01, 0.05), (0.02, 0.05), (0.02, 0.1)):
            model = surprise.SVD(methods.RANK, epochs, lr_all=rate, reg_all=ridge, random_state=0)
            taken = _timed(lambda model=model: model.fit(trainset), 2)[0]
            tried.append((_peer_rmse(model, held), taken, epochs))
        if min(tried)[0] <= ours * SAME_RMSE:
            break
    theirs, taken, epochs = min(tried)
    return f"LFM fit, {methods.RANK} factors", f"Surprise SVD, {epochs} epochs", seconds, taken, ours, theirs


def _neighbours(train: Dataset, held: Events, trainset: Any) -> tuple:
    """By users and by items. The error is the mean of the two."""

    def ours() -> float:
        fitted = Neighbourhood.fit(train, pearson=True)
        return sum(_our_rmse(kind(fitted), train, held) for kind in (UserFiltering, ItemFiltering)) / 2

    def theirs() -> float:
        options = ({"name": "pearson", "min_support": 2, "user_based": by_user} for by_user in (True, False))
        models = (surprise.KNNWithMeans(NEIGHBOURS, sim_options=one, verbose=False) for one in options)
        return sum(_peer_rmse(model.fit(trainset), held) for model in models) / 2

    (seconds, error), (taken, their_error) = _timed(ours), _timed(theirs, 1)
    return "user and item neighbours, fit and predict", "Surprise KNNWithMeans", seconds, taken, error, their_error
