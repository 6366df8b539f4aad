"""How good one list is, and how sure a mean over users is."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

K = 10


def hits(shown: Ints, wanted: Ints) -> np.ndarray:
    return (shown[:, None] == wanted).any(axis=1)


def ndcg(shown: Ints, wanted: Ints, k: int = K) -> float:
    """Binary NDCG at k."""
    gains = 1 / np.log2(np.arange(k) + 2)
    return float(gains[np.flatnonzero(hits(shown[:k], wanted))].sum() / gains[: len(wanted)].sum())


def accuracy(shown: Ints, wanted: Ints, k: int = K) -> dict[str, float]:
    found = int(hits(shown[:k], wanted).sum())
    precision, recall, f1 = found / k, found / len(wanted), 2 * found / (k + len(wanted))
    return {"ndcg": ndcg(shown, wanted, k), "precision": precision, "recall": recall, "f1": f1}


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Floats) -> "Estimate":
        mean = float(np.mean(values))
        margin = 1.96 * float(np.std(values, ddof=1)) / len(values) ** 0.5 if len(values) > 1 else abs(mean)
        return cls(mean, mean - margin, mean + margin)
