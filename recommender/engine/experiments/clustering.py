"""RSO-seeded k-means against other starts on Iris (Li 2025, Table 2)."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from ..arrays import Floats
from ..clustering import Clustering, kmeans, rso_kmeans, swarm
from ..progress import Progress, silent
from .report import Claim, Report, Table, plot_lines

CLUSTERS, SEEDS, RATS, ROUNDS = 3, 30, 50, 300
OURS, PUBLISHED, RANDOM, PLUS_PLUS = "RSO (Recsite's rule)", "RSO (published rule)", "random starts", "k-means++"
COLUMNS = ("start", "mean SSE", "SSE deviation", "worst SSE", "silhouette", "squared silhouette", "Calinski-Harabasz")


def run(plots: Path, progress: Progress = silent) -> Report:
    from sklearn.cluster import kmeans_plusplus
    from sklearn.datasets import load_iris

    points, no_curve, random = load_iris().data, np.zeros(1), np.random.default_rng
    starts: dict[str, Callable[[int], Clustering]] = {
        RANDOM: lambda seed: kmeans(points, random(seed).choice(points, CLUSTERS, replace=False), no_curve),
        PLUS_PLUS: lambda seed: kmeans(points, kmeans_plusplus(points, CLUSTERS, random_state=seed)[0], no_curve),
        PUBLISHED: lambda seed: kmeans(
            points, *swarm(points, CLUSTERS, random(seed), rats=RATS, rounds=ROUNDS, published=True)
        ),
        OURS: lambda seed: rso_kmeans(points, CLUSTERS, seed=seed, rats=RATS, rounds=ROUNDS),
    }
    runs = {}
    for place, (name, start) in enumerate(starts.items()):
        progress(f"Clustering from {name}", place / len(starts))
        runs[name] = [start(seed) for seed in range(SEEDS)]
    rows = {name: _measures(points, found) for name, found in runs.items()}
    ours = rows[OURS]
    curves = {name: _mean_curve(runs[name]) for name in (PUBLISHED, OURS)}
    return Report(
        title="RSO-seeded k-means on Iris",
        tables=[
            Table(f"k = {CLUSTERS}, {SEEDS} seeds", COLUMNS, [[name, *row.values()] for name, row in rows.items()])
        ],
        claims=[
            Claim("The SSE hardly varies between runs (deviation)", "at most", 0.01, ours["SSE deviation"]),
            Claim("Silhouette", "at least", 0.71, ours["silhouette"]),
            Claim("Silhouette, if distances are squared", "at least", 0.71, ours["squared silhouette"]),
            Claim("Calinski-Harabasz index", "at least", 562.23, ours["Calinski-Harabasz"]),
            Claim(
                "RSO lowers the mean SSE of random starts, by", "above", 0, rows[RANDOM]["mean SSE"] - ours["mean SSE"]
            ),
        ],
        plots=[plot_lines(plots / "rso-convergence.png", "round", np.arange(ROUNDS + 1), {"best SSE, mean": curves})],
        notes=[
            f"Every start is followed by the same k-means. The swarm has {RATS} rats and up to {ROUNDS} rounds.",
            "Recsite's rule moves one centre of a rat at a time, adds a k-means step, and stops once it stalls.",
        ],
    )


def _measures(points: Floats, runs: list[Clustering]) -> dict[str, float]:
    from sklearn.metrics import calinski_harabasz_score, silhouette_score

    errors = np.array([run.sse for run in runs])
    shapes = [
        (
            silhouette_score(points, run.labels),
            silhouette_score(points, run.labels, metric="sqeuclidean"),
            calinski_harabasz_score(points, run.labels),
        )
        for run in runs
    ]
    figures = (errors.mean(), errors.std(ddof=1), errors.max(), *np.mean(shapes, axis=0))
    return dict(zip(COLUMNS[1:], map(float, figures), strict=True))


def _mean_curve(runs: list[Clustering]) -> Floats:
    """A swarm that stopped early keeps its last value."""
    return np.mean([np.pad(run.curve, (0, ROUNDS + 1 - len(run.curve)), "edge") for run in runs], axis=0)
