"""Plain against fused factorization on held-out ratings (the fusion paper's Fig. 2, 3 and 9, Tables 1, 2 and 4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, Kind, Query
from ..fusion.methods import METHODS
from ..fusion.neighbours import Imputation, Raters, VectorNeighbours
from ..fusion.stage import WAYS
from ..fusion.training import Trainer
from ..progress import Progress, part, silent
from ..ratings.predictor import Predictor
from ..topics import Topics
from .report import Claim, Report, Table, UnsuitableData, plot_bars, plot_lines

FEWEST_RATINGS = 500
HELD_OUT = 0.2
MOST_USERS = 2000
COUNTS = np.arange(10, 101, 10)
LIKED = 3.5  # stars from which an item is of interest, and from which a prediction recommends it
MEASURES = ("MAE", "RMSE", "F1", "RAC")

Scores = dict[str, float]


@dataclass(frozen=True)
class Exam:
    """Users as training knew them, and the ratings that were held out from each."""

    queries: Sequence[Query]
    items: Sequence[Ints]
    stars: Sequence[Floats]

    def scores(self, predicted: Floats) -> Scores:
        """RAC is the share of a user's items of interest that are recommended, averaged over users."""
        actual = np.concatenate(self.stars)
        users = np.repeat(np.arange(len(self.stars)), [len(stars) for stars in self.stars])
        wanted, offered = actual >= LIKED, predicted >= LIKED
        hits, interests = np.bincount(users, wanted & offered), np.bincount(users, wanted)
        misses = predicted.astype(np.float64) - actual
        return {
            "MAE": float(np.abs(misses).mean()),
            "RMSE": float(np.sqrt(np.mean(misses**2))),
            "F1": float(2 * hits.sum() / max(wanted.sum() + offered.sum(), 1)),
            "RAC": float((hits / np.maximum(interests, 1)).sum() / max(np.count_nonzero(interests), 1)),
        }

    def of(self, model: Predictor) -> Scores:
        return self.scores(self._answers(lambda query, items: model.predict(query, items, np.full(len(items), np.nan))))

    @property
    def of_everything(self) -> Scores:
        return self.scores(np.full(sum(map(len, self.items)), LIKED))

    def by_count(self, model: VectorNeighbours | Imputation) -> list[Scores]:
        return [self.scores(row) for row in self._answers(lambda query, items: model.by_count(query, items, COUNTS))]

    def without_ratings(self) -> "Exam":
        """The same users, as if they had only looked at what they rated."""
        return replace(self, queries=[replace(one, kinds=np.full_like(one.kinds, Kind.VIEW)) for one in self.queries])

    def _answers(self, ask: Callable[[Query, Ints], Floats]) -> Floats:
        return np.concatenate([ask(*pair) for pair in zip(self.queries, self.items, strict=True)], axis=-1)


def run(data: Dataset, plots: Path, progress: Progress = silent) -> Report:
    progress("Reading attributes, text and follows", 0)
    past, exam = _split(data)
    trainer = Trainer(past)
    sides = trainer.stage.sides
    if not (sources := sides.sources):
        raise UnsuitableData("There is nothing to fuse: the data has no attributes, no text and no follows.")
    raters = Raters.of(trainer.stage.ratings, trainer.baseline)
    direct: dict[str, dict[str, Scores]] = {}
    by_count: dict[str, list[Scores]] = {}
    for place, method in enumerate(METHODS):
        name = method.upper()
        progress(f"Fitting {name}", 0.1 + 0.6 * place / len(METHODS))
        plain, fused = trainer.plain(method), {way: trainer.fused(method, way) for way in WAYS}
        direct[name] = {"plain": exam.of(plain)} | {way: exam.of(model) for way, model in fused.items()}
        by_count[name] = exam.by_count(VectorNeighbours.of(plain, trainer.vectors(plain), raters))
        by_count[f"{name} fused"] = exam.by_count(
            VectorNeighbours.of(fused["mean"], trainer.vectors(fused["mean"]), raters)
        )
    by_count["imputation"] = exam.by_count(Imputation.of(sides, raters))
    whole = trainer.fused("als", "mean")
    ablation = {"nothing": direct["ALS"]["mean"], "the user's ratings": exam.without_ratings().of(whole)}
    ablation |= _ablate(past, exam, sources, part(progress, 0.7, 1))

    lines = {measure: {name: [row[measure] for row in rows] for name, rows in by_count.items()} for measure in MEASURES}
    errors = {measure: lines[measure] for measure in ("MAE", "RMSE")}
    return Report(
        title="Fused matrix factorization",
        tables=[
            _direct_table(direct),
            *(
                Table(
                    f"{measure} from K neighbours",
                    ["K", *columns],
                    list(zip(COUNTS.tolist(), *columns.values(), strict=True)),
                )
                for measure, columns in lines.items()
            ),
            *_topic_table(sides.topics),
            Table(
                "Ablation of fused ALS",
                ["without", *MEASURES],
                [[name, *row.values()] for name, row in ablation.items()],
            ),
        ],
        claims=_claims(direct, lines, ablation),
        plots=[
            plot_lines(plots / "fusion-error-by-k.png", "neighbours, K", COUNTS, errors),
            *_topic_plot(sides.topics, plots),
        ],
        notes=[
            f"A random {HELD_OUT:.0%} of the ratings is held out. {sum(map(len, exam.items)):,} of them are scored, "
            f"from {len(exam.queries):,} users. Side information: {', '.join(sources)}.",
            "Plain models have biases, and penalties tuned on a part of the training ratings.",
            f"For F1 and RAC, a held-out item is of interest from {LIKED} stars, and recommended if predicted as high.",
            f"Recommending every held-out item would score an F1 of {exam.of_everything['F1']:.3f}.",
            "The tables by K predict from the nearest raters under each model's user vectors, fused by weighted mean.",
        ],
    )


def _split(data: Dataset) -> tuple[Dataset, Exam]:
    random, rated = np.random.default_rng(1), data.events.kinds == Kind.RATING
    if rated.sum() < FEWEST_RATINGS:
        raise UnsuitableData(f"This experiment needs {FEWEST_RATINGS} ratings, and the data has {rated.sum()}.")
    held = rated & (random.random(len(rated)) < HELD_OUT)
    past, future = data.keep(~held), data.keep(held)
    users = random.permutation(np.unique(future.events.users))[:MOST_USERS].tolist()
    asked = [future.query(user) for user in users]
    return past, Exam([past.query(user) for user in users], [one.items for one in asked], [one.values for one in asked])


def _ablate(past: Dataset, exam: Exam, sources: list[str], progress: Progress) -> dict[str, Scores]:
    scores = {}
    for place, source in enumerate(sources):
        progress(f"Fitting without {source}", place / len(sources))
        scores[source] = exam.of(Trainer(past, set(sources) - {source}).fused("als", "mean"))
    return scores


def _fall(scores: dict[str, Scores], way: str, measure: str) -> float:
    """By how many percent fusion lowers an error."""
    return 100 * (1 - scores[way][measure] / max(scores["plain"][measure], 1e-9))


def _direct_table(direct: dict[str, dict[str, Scores]]) -> Table:
    rows: list[list[str | float]] = [
        [name, way, *row.values(), _fall(scores, way, "MAE"), _fall(scores, way, "RMSE")]
        for name, scores in direct.items()
        for way, row in scores.items()
    ]
    return Table("Predictions of the factors", ["model", "fusion", *MEASURES, "MAE fall, %", "RMSE fall, %"], rows)


def _claims(
    direct: dict[str, dict[str, Scores]], lines: dict[str, dict[str, list[float]]], ablation: dict[str, Scores]
) -> list[Claim]:
    mae, rmse = ([_fall(scores, way, error) for scores in direct.values() for way in WAYS] for error in ("MAE", "RMSE"))
    f1 = np.array([lines["F1"][f"{name} fused"] for name in direct])
    rac_rise = 100 * (np.mean(lines["RAC"]["LFM fused"]) / max(float(np.mean(lines["RAC"]["LFM"])), 1e-9) - 1)
    least_loss = min(row["RMSE"] for name, row in ablation.items() if name != "nothing") - ablation["nothing"]["RMSE"]
    return [
        Claim("Fusion lowers MAE, mean of the models, %", "at least", 12.8, float(np.mean(mae))),
        Claim("Fusion lowers RMSE, mean of the models, %", "at least", 13.2, float(np.mean(rmse))),
        Claim("No fused model is worse than its plain twin (least fall of RMSE, %)", "at least", 0, min(rmse)),
        Claim("Mean F1 of the fused models at K = 10", "at least", 0.97, float(f1[:, 0].mean())),
        Claim("Lowest F1 of a fused model at K = 100", "at least", 0.76, float(f1[:, -1].min())),
        Claim("Fusion raises LFM's mean RAC, %", "at least", 54.2, float(rac_rise)),
        Claim("Every component helps (least rise of RMSE without one)", "above", 0, least_loss),
    ]


def _topic_table(topics: Topics | None) -> list[Table]:
    """The plot's words as text too: its font has no Chinese characters."""
    rows: list[list[str | int]] = [
        [place + 1, ", ".join(words)] for place, words in enumerate(topics.words if topics else ())
    ]
    return [Table("Topics", ["topic", "keywords"], rows)] if rows else []


def _topic_plot(topics: Topics | None, plots: Path) -> list[Path]:
    if not (topics and topics.words):
        return []
    panels = {
        f"Topic {place + 1}": dict(zip(words, chances.tolist(), strict=True))
        for place, (words, chances) in enumerate(zip(topics.words, topics.chances, strict=True))
    }
    return [plot_bars(plots / "fusion-topics.png", "probability in the topic", panels)]
