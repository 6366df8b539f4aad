"""The rating model: "you will probably rate this 4.3".

A factorization, corrected by what held-out ratings show of its misses. The correction sees the context of each
prediction, and the predictions of those other members that prove to add something.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..data import RATING_SCALE, Dataset, Kind, Query
from ..progress import Progress, silent
from ..stages import Plan, Results, Stage, Wave, threads
from . import trials as held_out
from .biases import Biases
from .context import Context
from .correction import Correction, choose_members, fit_correction
from .members import fit_members
from .predictor import Predictor
from .table import errors, ratings_of, thinned
from .trials import Trial

MOST_RATINGS = 3_000_000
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
        return plan(data).run(progress)

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        predicted = np.empty(len(items))
        for start in range(0, len(items), BATCH):
            asked = (query, items[start : start + BATCH], times[start : start + BATCH])
            opinions = [member.predict(*asked) for member in self.members.values()]
            predicted[start : start + BATCH] = self.correction.predict(_joined(self.context.columns(*asked), opinions))
        return _within_scale(predicted, self.context)


def plan(everything: Dataset) -> Plan[RatingModel | None]:
    ratings = int(np.count_nonzero(everything.events.kinds == Kind.RATING))
    if not ratings:
        return Plan([], lambda results: None)
    # Loaded before any threads start: two that import scikit-learn at once can meet it half initialised.
    import sklearn.svm  # noqa: F401

    data = thinned(everything, MOST_RATINGS)
    trials, screening = held_out.plan(data)

    def context(results: Results, progress: Progress) -> Context:
        return Context.fit(data)

    if screening is None:
        nothing = np.empty(0)
        report = _report(ratings, nothing, (nothing, nothing), (nothing, nothing), {CORE: nothing}, [], Correction())
        only = Wave("Factorizing ratings", 1, {"context": context})
        return Plan([only], lambda results: RatingModel(results("context"), {}, Correction(), report))

    def members(results: Results, progress: Progress) -> dict[str, Predictor]:
        return fit_members(data, results("served"))

    first: dict[str, Stage] = {"screening": partial(_screen, screening), "context": context}
    second: dict[str, Stage] = {"members": members}
    for place, trial in enumerate(trials):
        first[f"fold-{place}"], second[f"opinions-{place}"] = partial(_columns, trial), partial(_opinions, trial)
    waves = [
        Wave("Factorizing ratings", 0.6, first),
        Wave("Choosing rating members", 0.6, {"served": partial(_choose, screening)}),
        Wave("Fitting rating members", 0.8, second),
        Wave("Correcting ratings", 1, {"correction": partial(_correct, data, ratings, trials, screening)}),
    ]
    return Plan(waves, lambda results: RatingModel(results("context"), results("members"), *results("correction")))


def _screen(screening: Trial, results: Results, progress: Progress) -> dict[str, Floats]:
    return _ask_members(screening, None)


def _columns(trial: Trial, results: Results, progress: Progress) -> Floats:
    return trial.columns(Context.fit(trial.rest))


def _choose(screening: Trial, results: Results, progress: Progress) -> list[str]:
    return choose_members(results("fold-0")[:, : len(screening.answers)], results("screening"), screening.answers)


def _opinions(trial: Trial, results: Results, progress: Progress) -> dict[str, Floats]:
    return _ask_members(trial, results("served"))


def _correct(
    data: Dataset, ratings: int, trials: list[Trial], screening: Trial, results: Results, progress: Progress
) -> tuple[Correction, dict[str, Any]]:
    opinions = [results(f"opinions-{place}") for place in range(len(trials))]
    table = np.hstack([_joined(results(f"fold-{place}"), list(said.values())) for place, said in enumerate(opinions)])
    answers = np.concatenate([trial.answers for trial in trials])
    users = np.concatenate([np.full(len(asked.items), asked.user) for trial in trials for asked in trial.questions])
    with threads() as pool:
        correction, predicted = fit_correction(table, answers, users, pool.map)
    predicted = _within_scale(predicted, results("context"))
    progress("Correcting ratings", 1.0)

    held = len(screening.answers)
    untimed = held if np.isfinite(data.events.times).any() else 0
    model = (predicted[:held], predicted[untimed : untimed + held])
    baselines = (np.full(held, ratings_of(screening.rest).values.mean()), screening.ask(Biases.fit(screening.rest)))
    everyone = {CORE: table[0, :held]} | results("screening")
    return correction, _report(ratings, screening.answers, model, baselines, everyone, list(opinions[0]), correction)


def _ask_members(trial: Trial, wanted: list[str] | None) -> dict[str, Floats]:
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
