"""The rating model: "you will probably rate this 4.3".

A factorization, corrected by what held-out ratings show of its misses. The correction sees the context of each
prediction, and the predictions of those other members that prove to add something.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..data import RATING_SCALE, Dataset, Kind, Query
from ..progress import Progress, part, silent
from .biases import Biases
from .context import Context
from .correction import Correction, choose_members, fit_correction
from .members import fit_members
from .predictor import Predictor
from .table import errors, ratings_of, thinned
from .trials import Trial, plan

MOST_RATINGS = 3_000_000
MOST_THREADS = 4
BATCH = 256  # items at a time, which bounds the memory of a prediction
CORE = "factorization"


@dataclass(frozen=True)
class RatingModel:
    context: Context
    members: dict[str, Predictor]  # those served beside the factorization
    correction: Correction
    # "ratings" and "held_out" are counts. "model", "model_without_times" and each entry of "baselines" and "members"
    # hold "rmse" and "mae" on the same held-out ratings (None where there are none). "served" names the members in
    # use, and "correction" is "none", "linear" or "trees".
    report: dict[str, Any]

    @classmethod
    def fit(cls, data: Dataset, progress: Progress = silent) -> "RatingModel | None":
        """None where the data has no ratings. `progress` is called on the caller's thread."""
        ratings = int(np.count_nonzero(data.events.kinds == Kind.RATING))
        if not ratings:
            return None
        # Loaded before the threads start: two that import scikit-learn at once can meet it half initialised.
        import sklearn.svm  # noqa: F401
        from threadpoolctl import threadpool_limits

        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
        try:
            with threadpool_limits(1, "blas"):
                return _fit(thinned(data, MOST_RATINGS), ratings, pool, progress)
        finally:
            pool.shutdown(cancel_futures=True)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        predicted = np.empty(len(items))
        for start in range(0, len(items), BATCH):
            asked = (query, items[start : start + BATCH], times[start : start + BATCH])
            opinions = [member.predict(*asked) for member in self.members.values()]
            predicted[start : start + BATCH] = self.correction.predict(_joined(self.context.columns(*asked), opinions))
        return _within_scale(predicted, self.context)


def _fit(data: Dataset, ratings: int, pool: Executor, progress: Progress) -> RatingModel:
    trials, screening = plan(data)
    if screening is None:
        nothing = np.empty(0)
        report = _report(ratings, nothing, (nothing, nothing), (nothing, nothing), {CORE: nothing}, [], Correction())
        return RatingModel(Context.fit(data), {}, Correction(), report)

    jobs: list[Callable[[], Any]] = [partial(_opinions, screening, None), partial(Context.fit, data)]
    jobs += [partial(_columns, trial) for trial in trials]
    candidates, context, *columns = _run(pool, jobs, "Factorizing ratings", part(progress, 0, 0.6))
    held = len(screening.answers)
    served = choose_members(columns[0][:, :held], candidates, screening.answers)

    jobs = [partial(fit_members, data, served), *(partial(_opinions, trial, served) for trial in trials)]
    members, *opinions = _run(pool, jobs, "Fitting rating members", part(progress, 0.6, 0.8))

    progress("Correcting ratings", 0.8)
    table = np.hstack([_joined(own, list(said.values())) for own, said in zip(columns, opinions, strict=True)])
    answers = np.concatenate([trial.answers for trial in trials])
    users = np.concatenate([np.full(len(asked.items), asked.user) for trial in trials for asked in trial.questions])
    correction, predicted = fit_correction(table, answers, users, pool.map)
    predicted = _within_scale(predicted, context)
    progress("Correcting ratings", 1.0)

    untimed = held if np.isfinite(data.events.times).any() else 0
    model = (predicted[:held], predicted[untimed : untimed + held])
    baselines = (np.full(held, ratings_of(screening.rest).values.mean()), screening.ask(Biases.fit(screening.rest)))
    everyone = {CORE: table[0, :held]} | candidates
    report = _report(ratings, screening.answers, model, baselines, everyone, list(members), correction)
    return RatingModel(context, members, correction, report)


def _run(pool: Executor, jobs: Sequence[Callable[[], Any]], stage: str, progress: Progress) -> list[Any]:
    results: list[Any] = []
    for future in [pool.submit(job) for job in jobs]:
        progress(stage, len(results) / len(jobs))
        results.append(future.result())
    return results


def _columns(trial: Trial) -> Floats:
    return trial.columns(Context.fit(trial.rest))


def _opinions(trial: Trial, wanted: list[str] | None) -> dict[str, Floats]:
    return {name: trial.ask(member) for name, member in fit_members(trial.rest, wanted).items()}


def _joined(columns: Floats, opinions: list[Floats]) -> Floats:
    """The context's columns, then how far each member departs from the factorization."""
    return np.vstack([columns, *(opinion - columns[0] for opinion in opinions)], dtype=np.float32)


def _within_scale(predicted: Floats, context: Context) -> Floats:
    """Below one star only where people can give half of one."""
    return predicted.clip(max(context.factorization.stars.values[0], RATING_SCALE[0]), RATING_SCALE[1])


def _report(
    ratings: int,
    answers: Floats,
    model: tuple[Floats, Floats],
    baselines: tuple[Floats, Floats],
    members: dict[str, Floats],
    served: list[str],
    correction: Correction,
) -> dict[str, Any]:
    return {
        "ratings": ratings,
        "held_out": len(answers),
        "model": errors(model[0], answers),
        "model_without_times": errors(model[1], answers),
        "baselines": {"global mean": errors(baselines[0], answers), "biases": errors(baselines[1], answers)},
        "members": {name: errors(predicted, answers) for name, predicted in members.items()},
        "served": (CORE, *served),
        "correction": "trees" if correction.forest else "linear" if correction.blend else "none",
    }
