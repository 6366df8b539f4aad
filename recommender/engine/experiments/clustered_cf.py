"""The first paper's recommender in its variants, built from the list engine's parts (Li 2025, section 3.2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints, Mask, sparse_matrix, unit_rows
from ..clustering import kmeans
from ..data import Dataset, Query
from ..forest import FIXED_SETTINGS, Forest, lightgbm
from ..lists.feedback import Choices, Taste
from ..lists.scorers.factors import Factors
from ..lists.scorers.segments import Segments, UserNeighbours, cluster, group_shares
from ..lists.tuning import tune
from ..lists.windows import Question

CANDIDATES = 200  # that collaborative filtering hands to LightGBM
TREES = 150
TREE_SETTINGS = FIXED_SETTINGS | {"objective": "binary", "num_leaves": 15, "learning_rate": 0.05, "lambda_l2": 10}

# Takes vectors and the rows that are active, and gives centres and each row's cluster.
Clusterer = Callable[[Floats, Ints], tuple[Floats, Ints]]


def randomly_started(vectors: Floats, active: Ints) -> tuple[Floats, Ints]:
    """Plain k-means, with as many clusters as the list engine would make."""
    centres, labels = cluster(vectors, active)
    points = unit_rows(vectors[active])
    found = kmeans(points, np.random.default_rng(0).choice(points, len(centres), replace=False), np.zeros(1))
    labels[active] = found.labels
    return found.centres, labels


def undivided(vectors: Floats, active: Ints) -> tuple[Floats, Ints]:
    """One cluster of everything."""
    return np.zeros((1, vectors.shape[1]), np.float32), np.where(np.isin(np.arange(len(vectors)), active), 0, -1)


@dataclass(frozen=True)
class Behaviour:
    """Who chose what (Eq. 1), and its factorization."""

    unit: float
    matrix: sparse.csr_array
    factors: Factors
    users: Floats
    popularity: Floats  # two by items: the share of choices, of all time and lately

    @classmethod
    def of(cls, data: Dataset) -> "Behaviour":
        choices = Choices.of(data)
        matrix = choices.matrix()
        totals = np.array([matrix.sum(axis=0), choices.matrix(1 + matrix.nnz / 30).sum(axis=0)])
        shares = totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-9)
        return cls(choices.unit, matrix, *Factors.fit(matrix, tune(data, []).als_ridge), shares)


@dataclass(frozen=True)
class ClusteredFiltering:
    behaviour: Behaviour
    segments: Segments
    neighbours: UserNeighbours
    groups: Ints  # per item
    forest: Forest | None = None

    @classmethod
    def fit(cls, behaviour: Behaviour, clusterer: Clusterer) -> "ClusteredFiltering":
        matrix, users = behaviour.matrix, behaviour.users
        active = np.flatnonzero(np.diff(matrix.indptr))
        centres, labels = clusterer(users, active)
        membership = sparse_matrix(np.ones(len(active)), labels[active], active, (len(centres), len(users)))
        segments = Segments(centres, labels, group_shares(membership, matrix))
        groups = clusterer(behaviour.factors.items, np.flatnonzero(behaviour.popularity[0]))[1]
        return cls(behaviour, segments, UserNeighbours.fit(matrix, users, segments), groups)

    def boosted(self, earlier: "ClusteredFiltering", questions: Sequence[Question]) -> "ClusteredFiltering":
        """With trees (Eq. 4-6) that learned, from an earlier fit, which of its candidates were then chosen."""
        rows, labels = [], []
        for question in questions:
            _, items, features = earlier._candidates(question.query)
            rows.append(features.T)
            labels.append(np.isin(items, question.items))
        module = lightgbm()
        booster = module.train(TREE_SETTINGS, module.Dataset(np.vstack(rows), np.concatenate(labels)), TREES)
        return replace(self, forest=Forest.of(booster))

    def interest(self, query: Query) -> Floats:
        """From 0 to 1 for every item: Eq. 3, or the trees' probability for the candidates and 0 for the rest."""
        scores, items, features = self._candidates(query)
        if self.forest is not None:
            scores[:] = 0
            scores[items] = 1 / (1 + np.exp(-self.forest.predict(features)))
        return scores.clip(0, 1)

    def _candidates(self, query: Query) -> tuple[Floats, Ints, Floats]:
        """Every item's CF score, the best new items, and their features."""
        behaviour, size = self.behaviour, len(self.groups)
        taste = behaviour.factors.fold_in(Taste.of(query, behaviour.unit))
        filtered, in_segment = (scorer.scores(taste).dense(size) for scorer in (self.neighbours, self.segments))
        items = top(filtered, behaviour.popularity[0], new_to(query, size), CANDIDATES)
        own_groups = np.bincount(self.groups[taste.items] + 1, minlength=self.groups.max() + 2)
        features = (
            filtered[items],
            *behaviour.popularity[:, items],
            np.full(len(items), len(taste.items)),
            in_segment[items],
            own_groups[self.groups[items] + 1] / max(len(taste.items), 1),
        )
        return filtered, items, np.array(features, np.float32)


def new_to(query: Query, size: int) -> Mask:
    return np.bincount(query.items, minlength=size) == 0


def top(scores: Floats, popularity: Floats, allowed: Mask, count: int) -> Ints:
    """The best allowed items. Popularity settles ties, and so fills a list that the scores leave short."""
    items = np.flatnonzero(allowed)
    keys = -(scores[items] + 1e-6 * popularity[items].astype(np.float64))
    kept = np.argpartition(keys, count)[:count] if len(items) > count else np.arange(len(items))
    return items[kept[np.argsort(keys[kept], kind="stable")]]
