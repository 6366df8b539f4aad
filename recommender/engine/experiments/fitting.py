"""The experiment of Li and others (2015): personalized fitting against plain CF, and the deviation adjustment."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ..data import Dataset
from ..progress import Progress, silent
from ..ratings.biases import Biases
from ..ratings.collaborative import NEIGHBOURS, ItemFiltering, UserFiltering
from ..ratings.deviation import KernelRegression, Misses, Network
from ..ratings.folds import deal
from ..ratings.personalized import PersonalizedFitting
from ..ratings.predictor import Predictor
from ..ratings.similarity import SHRINK, Neighbourhood
from ..ratings.table import errors, ratings_of, thinned
from .report import Claim, Report, Table, UnsuitableData, plot_lines

LEAST_RATINGS, MOST_RATINGS = 100, 500_000
HELD_ROWS, HELD_USERS = 20_000, 2000
SIZES = (10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 150)
USERS, ITEMS, FITTING = "user CF", "item CF", "personalized fitting"
METHODS: dict[str, Callable[[Neighbourhood, int], Predictor]] = {
    USERS: UserFiltering,
    ITEMS: ItemFiltering,
    FITTING: PersonalizedFitting,
}
MEASURES = ("MAE", "RMSE")
ADJUSTMENTS = ("none", "network", "SVR")

Scores = dict[str, float]  # by measure


def run(data: Dataset, plots: Path, progress: Progress = silent) -> Report:
    count = len(ratings_of(data))
    if count < LEAST_RATINGS:
        raise UnsuitableData(f"This experiment needs at least {LEAST_RATINGS} ratings, and there are {count}.")
    fold = deal(thinned(data, MOST_RATINGS))[0].sample(HELD_ROWS, HELD_USERS)

    def score(predictor: Predictor) -> Scores:
        found = errors(fold.ask(predictor), fold.answers)
        return {measure: found[measure.lower()] or 0.0 for measure in MEASURES}

    progress("Finding neighbours", 0.0)
    pearson = Neighbourhood.fit(fold.rest, pearson=True)
    curves: dict[str, list[Scores]] = {name: [] for name in METHODS}
    for place, k in enumerate(SIZES):
        progress(f"Predicting from {k} neighbours", 0.5 * place / len(SIZES))
        for name, method in METHODS.items():
            curves[name].append(score(method(pearson, k)))
    usual = {name: curve[SIZES.index(NEIGHBOURS)] for name, curve in curves.items()}

    progress("Comparing similarities", 0.5)
    similarities = {"Pearson": usual}
    for label, settings in {"Pearson, unshrunk": (True, 0.0), "cosine": (False, SHRINK)}.items():
        near = Neighbourhood.fit(fold.rest, pearson=settings[0], shrink=settings[1])
        similarities[label] = {name: score(method(near, NEIGHBOURS)) for name, method in METHODS.items()}

    adjusted: dict[str, dict[str, Scores]] = {adjustment: {} for adjustment in ADJUSTMENTS}
    for place, (name, method) in enumerate(METHODS.items()):
        progress(f"Adjusting {name}", 0.6 + 0.4 * place / len(METHODS))
        misses = Misses.of(fold.rest, partial(_fit_base, method))
        adjusted["none"][name] = usual[name]
        adjusted["network"][name] = score(misses.adjust(Network))
        adjusted["SVR"][name] = score(misses.adjust(KernelRegression))

    by_size = {k: {name: curves[name][place] for name in METHODS} for place, k in enumerate(SIZES)}
    panels = {measure: {name: [at[measure] for at in curves[name]] for name in METHODS} for measure in MEASURES}
    biases = score(Biases.fit(fold.rest))
    return Report(
        title="Personalized fitting and deviation adjustment",
        tables=[
            _table("Error against the number of neighbours (Figures 1 and 2)", "k", by_size),
            _table(f"Deviation adjustment at k = {NEIGHBOURS} (Table 3)", "adjustment", adjusted),
            _table(f"Similarity measures at k = {NEIGHBOURS}", "similarity", similarities),
        ],
        claims=_claims(panels, adjusted),
        plots=[plot_lines(plots / "fitting-error-against-k.png", "neighbours (k)", SIZES, panels)],
        notes=[
            f"Fitted on {len(ratings_of(fold.rest)):,} ratings and scored on {len(fold.answers):,} held out at random.",
            f"User and item biases alone score MAE {biases['MAE']:.4f} and RMSE {biases['RMSE']:.4f}.",
            "The paper's claims are comparisons, so each one's bar is the rival's figure on this data.",
            f"Similarity is the signed Pearson correlation, times n / (n + {SHRINK:g}) for n ratings in common.",
            "User and item CF take the k nearest among those with a rating to offer.",
            "The adjustments learn from the base's misses on a fifth of the fitted ratings, held out from it.",
        ],
    )


def _fit_base(method: Callable[[Neighbourhood, int], Predictor], data: Dataset) -> Predictor:
    return method(Neighbourhood.fit(data, pearson=True), NEIGHBOURS)


def _table(title: str, heading: str, rows: Mapping[Any, dict[str, Scores]]) -> Table:
    cells = [(name, measure) for measure in MEASURES for name in METHODS]
    columns = [heading, *(f"{measure}, {name}" for name, measure in cells)]
    return Table(title, columns, [[label, *(row[name][m] for name, m in cells)] for label, row in rows.items()])


def _claims(curves: dict[str, dict[str, list[float]]], adjusted: dict[str, dict[str, Scores]]) -> list[Claim]:
    usual, mae = SIZES.index(NEIGHBOURS), curves["MAE"]
    claims = [Claim("Item CF has a lower MAE than user CF", "below", mae[USERS][usual], mae[ITEMS][usual])]
    for measure, lines in curves.items():
        rival = min(lines[USERS][usual], lines[ITEMS][usual])
        claims.append(Claim(f"{FITTING.capitalize()} beats both on {measure}", "below", rival, lines[FITTING][usual]))
    best = f"{FITTING.capitalize()} has its lowest MAE at k = {NEIGHBOURS}"
    claims.append(Claim(best, "at most", min(mae[FITTING]), mae[FITTING][usual]))
    for name in METHODS:
        plain, network, svr = (adjusted[adjustment][name]["MAE"] for adjustment in ADJUSTMENTS)
        claims.append(Claim(f"SVR lowers the MAE of {name}", "below", plain, svr))
        claims.append(Claim(f"SVR has a lower MAE than the network for {name}", "below", network, svr))
    return claims
