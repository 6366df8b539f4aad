"""The learned projection that carries side information into the space of the rating vectors."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints

MOST_ROWS = 10_000  # that a projection learns from
HALF_EVIDENCE = 2.0  # this many rated items or followed people count for half of what very many would


def pooling(matrix: sparse.csr_array) -> sparse.csr_array:
    """Weights that average over a row's n entries, scaled by the evidence n / (n + HALF_EVIDENCE)."""
    scales = 1 / (matrix.sum(axis=1) + np.float32(HALF_EVIDENCE))
    weights = (matrix.data * np.repeat(scales, np.diff(matrix.indptr))).astype(np.float32)
    return sparse.csr_array((weights, matrix.indices, matrix.indptr), matrix.shape)


def pooled(table: Floats, rows: Ints) -> Floats:
    """The same for one user. Rows past the end of the table, added since fitting, are no evidence."""
    rows = rows[rows < len(table)]
    return table[rows].sum(axis=0) / (len(rows) + HALF_EVIDENCE)


@dataclass(frozen=True)
class Block:
    """Features that are weighted sums of a table's rows, such as the mean topics of the items that a user rated."""

    weights: sparse.csr_array  # users or items, by the table's rows
    table: Floats

    @classmethod
    def centred(cls, weights: sparse.csr_array, table: Floats) -> "Block":
        """With the table's usual row taken off, little evidence means features close to the average."""
        use = weights.sum(axis=0) * table.any(axis=1)
        usual = use @ table / max(use.sum(), 1e-9)
        return cls(weights, ((table - usual) * table.any(axis=1, keepdims=True)).astype(np.float32))

    def features(self, rows: Ints) -> Floats:
        return self.weights[rows] @ self.table


@dataclass(frozen=True)
class Projection:
    tables: dict[str, Floats]  # each block's table, projected
    offset: Floats

    def apply(self, blocks: Mapping[str, Block]) -> Floats:
        """A vector for each row of the blocks, or just the offset if there are none."""
        return sum((blocks[name].weights @ table for name, table in self.tables.items()), start=self.offset)


def sample(candidates: Ints) -> Ints:
    if len(candidates) <= MOST_ROWS:
        return candidates
    return np.sort(np.random.default_rng(0).choice(candidates, MOST_ROWS, replace=False))


def unshrunk(vectors: Floats, reliability: Floats) -> Floats:
    """What the ratings alone say of each coordinate, before the penalty pulls it to zero."""
    return vectors / np.maximum(reliability, 1e-6)


def project(blocks: Mapping[str, Block], vectors: Floats, reliability: Floats) -> Projection:
    """Regress the vectors on the concatenated blocks. A row counts as far as its ratings can be relied on."""
    width = vectors.shape[1]
    if not blocks:
        return Projection({}, np.zeros(width, np.float32))
    rows = sample(np.flatnonzero(reliability[:, 0]))
    features = np.hstack([block.features(rows) for block in blocks.values()])
    widths = [block.table.shape[1] for block in blocks.values()]
    groups = np.repeat(np.arange(len(blocks)), widths)
    slopes, offset = np.zeros((len(groups), width), np.float32), np.zeros(width, np.float32)
    # Biases are known far better than factors, and other features predict them.
    for axes in (slice(0, 1), slice(1, width)):
        weights = reliability[rows, axes].mean(axis=1) + np.float32(1e-6)
        middle = weights @ features / weights.sum()
        targets = vectors[rows, axes] / weights[:, None]
        targets -= weights @ targets / weights.sum()
        roots = np.sqrt(weights)[:, None]
        scaled = (features - middle) * roots
        # Where the ratings say almost nothing of the factors, the targets are huge. So neither one block beforehand,
        # nor all of them afterwards, may spread the vectors wider than the ridge penalty on them expects.
        least = np.bincount(groups, np.square(scaled).sum(axis=0)) / weights.sum() + 1e-6
        found = ridge(scaled, targets * roots, groups, least)
        spread, widest = np.square(scaled @ found).sum() / weights.sum(), np.square(targets * roots).sum() / len(rows)
        slopes[:, axes] = found * min(1, np.sqrt(widest / (spread + 1e-30)))
        offset[axes] = -middle @ slopes[:, axes]
    parts = np.split(slopes, np.cumsum(widths)[:-1])
    return Projection({name: blocks[name].table @ part for name, part in zip(blocks, parts, strict=True)}, offset)


def ridge(features: Floats, targets: Floats, groups: Ints, least: Floats, rounds: int = 8) -> Floats:
    """Eq. 7, with each group of columns given the penalty, `least` or more, that makes the targets likeliest.

    The update is MacKay's (1992).
    """
    gram, moments = (features.T @ features).astype(np.float64), (features.T @ targets).astype(np.float64)
    total = float(np.square(targets, dtype=np.float64).sum())
    penalties = 10 * least
    for _ in range(rounds):
        inverse = np.linalg.inv(gram + np.diag(penalties[groups]))
        slopes = inverse @ moments
        freedom = np.bincount(groups, 1 - penalties[groups] * inverse.diagonal())
        noise = (total - (slopes * (2 * moments - gram @ slopes)).sum()) / max(len(features) - freedom.sum(), 1)
        sizes = np.bincount(groups, (slopes**2).sum(axis=1))
        penalties = np.clip(noise * freedom / (sizes + 1e-30), least, 1e8 * least)
    return slopes
