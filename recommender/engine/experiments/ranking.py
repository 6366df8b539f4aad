"""Clustered collaborative filtering with and without LightGBM, on later events (Li 2025, Tables 3 and 4)."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ..arrays import Floats
from ..data import Dataset, Query
from ..evaluation.comparison import SERVED, answer
from ..evaluation.holdout import HELD_OUT, split
from ..evaluation.metrics import Estimate, accuracy
from ..lists import training
from ..lists.scorers.segments import cluster
from ..lists.windows import Question, is_timed
from ..progress import Progress, part, silent
from .clustered_cf import Behaviour, ClusteredFiltering, new_to, randomly_started, top, undivided
from .report import Cell, Claim, Report, Table, UnsuitableData, plot_bars

SHOWN = 5  # the paper recommends a top five
MOST_USERS = 2000
FEWEST_USERS = 20
K_MEANS, RSO, BOOSTED = "k-means + CF", "RSO k-means + CF", "LightGBM + CF"
TOGETHER, POPULAR, PRODUCT = "RSO k-means + LightGBM + CF", "most popular", "Recsite's lists"
MEASURES = ("precision", "recall", "f1")

Results = dict[str, Floats]  # each measure for each user, in percent


def run(data: Dataset, plots: Path, progress: Progress = silent) -> Report:
    past, questions = _ask(data)
    earlier, lessons = _ask(past)
    progress("Factorizing behaviour", 0)
    now, before = Behaviour.of(past), Behaviour.of(earlier)
    progress("Clustering and boosting", 0.1)
    models = {K_MEANS: ClusteredFiltering.fit(now, randomly_started), RSO: ClusteredFiltering.fit(now, cluster)}
    models[BOOSTED] = ClusteredFiltering.fit(now, undivided).boosted(ClusteredFiltering.fit(before, undivided), lessons)
    models[TOGETHER] = models[RSO].boosted(ClusteredFiltering.fit(before, cluster), lessons)
    progress("Asking for lists", 0.2)
    popularity = now.popularity[0]
    results = {name: _results(model.interest, popularity, questions) for name, model in models.items()}
    results[POPULAR] = _results(lambda query: np.zeros(len(popularity)), popularity, questions)
    product = training.train(past, part(progress, 0.3, 0.95))
    served = [answer(product.sources, product.ranker, question).lists[SERVED] for question in questions]
    results[PRODUCT] = _percent(
        [accuracy(items, one.items, SHOWN) for items, one in zip(served, questions, strict=True)]
    )

    figures = {name: _means(found) for name, found in results.items()}
    rows: list[list[Cell]] = [
        [name, *(row.get(measure, "") for measure in ("mae", "rmse", *MEASURES))] for name, row in figures.items()
    ]
    panels = {f"F1 of the top {SHOWN}": {name: row["f1"] for name, row in figures.items()}}
    held_out = "latest" if is_timed(data) else "events have too few times for a split in time, so a random"
    return Report(
        title="Clustered collaborative filtering with LightGBM",
        tables=[Table("In percent", ["method", "MAE", "RMSE", "precision", "recall", "F1"], rows)],
        claims=_claims(figures[TOGETHER], results),
        plots=[plot_bars(plots / "ranking-f1.png", "percent", panels)],
        notes=[
            f"The {held_out} {HELD_OUT:.0%} of the events is held out. Each of {len(questions):,} users with a history "
            f"gets {SHOWN} items that are new to them, from the whole catalogue.",
            "MAE and RMSE compare the interest in every new item, from 0 to 1, with whether it was chosen. Few are, so "
            f'both are small for any method: "{POPULAR}" is scored as predicting no interest in anything.',
            "A lead in F1 is given as the lower end of its 95% interval over users, so chance alone does not pass.",
        ],
    )


def _ask(data: Dataset) -> tuple[Dataset, list[Question]]:
    """The earlier events, and what people with a history among them chose next."""
    past, questions = data, []
    if len(data.events) >= FEWEST_USERS:
        window = split(data)
        past = data.keep(window.past)
        asked = window.questions(past, data.keep(window.future), 3 * MOST_USERS, by_channel=False)
        questions = [one for one in asked if one.query.user >= 0 and len(one.query.items)][:MOST_USERS]
    if len(questions) < FEWEST_USERS:
        raise UnsuitableData(
            f"This experiment needs {FEWEST_USERS} users with a history who choose something new in each of the last "
            f"two tenths of the events, and one of those has {len(questions)}."
        )
    return past, questions


def _results(interest: Callable[[Query], Floats], popularity: Floats, questions: Sequence[Question]) -> Results:
    rows = []
    for question in questions:
        scores, new = interest(question.query), new_to(question.query, len(popularity))
        misses = (scores - np.bincount(question.items, minlength=len(scores)))[new]
        errors = {"mae": np.abs(misses).mean(), "mse": np.mean(misses**2)}
        rows.append(errors | accuracy(top(scores, popularity, new, SHOWN), question.items, SHOWN))
    return _percent(rows)


def _percent(rows: Sequence[dict[str, float]]) -> Results:
    return {measure: 100 * np.array([row[measure] for row in rows]) for measure in rows[0]}


def _means(results: Results) -> dict[str, float]:
    means = {measure: float(values.mean()) for measure, values in results.items()}
    return means | ({"rmse": 100 * (means["mse"] / 100) ** 0.5} if "mse" in means else {})


def _claims(together: dict[str, float], results: dict[str, Results]) -> list[Claim]:
    def lead(winner: str, loser: str) -> Claim:
        margin = Estimate.of(results[winner]["f1"] - results[loser]["f1"]).low
        return Claim(f"{winner} leads {loser} in F1, by points", "above", 0, margin)

    return [
        Claim("Precision of all together, %", "at least", 98.76, together["precision"]),
        Claim("Recall of all together, %", "at least", 98.64, together["recall"]),
        Claim("F1 of all together, %", "at least", 98.53, together["f1"]),
        Claim("MAE of all together, %", "at most", 1.08, together["mae"]),
        Claim("RMSE of all together, %", "at most", 2.41, together["rmse"]),
        lead(RSO, K_MEANS),
        lead(TOGETHER, RSO),
        lead(TOGETHER, BOOSTED),
    ]
