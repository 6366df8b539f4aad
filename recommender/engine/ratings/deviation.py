"""Deviation adjustment (Eq. 10 of Li and others, 2015): what a predictor misses, learned from attributes.

It takes any base predictor. The misses are taken on ratings that the base was not fitted on.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..attributes import OneHot
from ..data import RATING_SCALE, Dataset, Query
from .folds import deal
from .predictor import Predictor

MOST_MISSES, MOST_USERS = 20_000, 2000
MOST_ATTRIBUTES = 64  # of people, and of items
EXACT_ROWS = 2000  # exact SVR takes quadratic time: past this, the kernel is approximated
LANDMARKS = 256
COST, TUBE = 0.1, 0.1  # SVR's C and ε
HIDDEN_UNITS, EPOCHS = 16, 10


@dataclass(frozen=True)
class KernelRegression:
    """Support vector regression with the kernel exp(-gamma · |x - centre|²)."""

    centres: Floats
    weights: Floats
    intercept: float
    gamma: float

    @classmethod
    def fit(cls, rows: Floats, targets: Floats) -> "KernelRegression":
        from sklearn.kernel_approximation import Nystroem
        from sklearn.linear_model import SGDRegressor
        from sklearn.svm import SVR

        gamma = 0.5 / max(float(rows.var(axis=0).sum()), 0.5)  # one over the mean squared distance
        if len(rows) <= EXACT_ROWS:
            exact = SVR(gamma=gamma, C=COST, epsilon=TUBE).fit(rows, targets)
            return cls(rows[exact.support_], exact.dual_coef_[0], float(exact.intercept_[0]), gamma)
        mapping = Nystroem(gamma=gamma, n_components=LANDMARKS, random_state=0)
        linear = SGDRegressor(
            loss="epsilon_insensitive", epsilon=TUBE, alpha=1 / (COST * len(rows)), learning_rate="constant",
            eta0=0.02, average=True, max_iter=EPOCHS, tol=None, random_state=0,
        ).fit(mapping.fit_transform(rows.astype(np.float64)), targets)  # fmt: skip
        centres = mapping.components_.astype(np.float32)
        return cls(centres, linear.coef_ @ mapping.normalization_, float(linear.intercept_[0]), gamma)

    def __call__(self, rows: Floats) -> Floats:
        lengths = np.einsum("ij,ij->i", self.centres, self.centres)
        distances = np.square(rows).sum(axis=1)[:, None] - 2 * rows @ self.centres.T + lengths
        return np.exp(-self.gamma * distances.astype(np.float64)) @ self.weights + self.intercept


@dataclass(frozen=True)
class Network:
    """One hidden layer of tanh units, trained by back-propagation."""

    hidden_weights: Floats
    hidden_biases: Floats
    weights: Floats
    intercept: float

    @classmethod
    def fit(cls, rows: Floats, targets: Floats) -> "Network":
        from sklearn.neural_network import MLPRegressor

        # Small batches on small data, so that a few epochs are enough steps.
        batch = int(np.clip(len(rows) // 20, 1, 200))
        network = MLPRegressor(
            hidden_layer_sizes=(HIDDEN_UNITS,), activation="tanh", alpha=0.5, batch_size=batch,
            learning_rate_init=0.005, random_state=np.random.RandomState(0),
        )  # fmt: skip
        for _ in range(EPOCHS):
            network.partial_fit(rows, targets)
        return cls(network.coefs_[0], network.intercepts_[0], network.coefs_[1][:, 0], float(network.intercepts_[1][0]))

    def __call__(self, rows: Floats) -> Floats:
        return np.tanh(rows @ self.hidden_weights + self.hidden_biases) @ self.weights + self.intercept


@dataclass(frozen=True)
class Attributes:
    """Gender, age, occupation and interests beside year, categories, creator, channel and price."""

    people: OneHot
    items: sparse.csr_array  # with an empty last row for an item added since

    @classmethod
    def fit(cls, data: Dataset) -> "Attributes":
        items = OneHot.fit(data.items, most=MOST_ATTRIBUTES).matrix(data.items)
        # The spare column keeps the regressions defined where nothing is known.
        items.resize((items.shape[0] + 1, items.shape[1] + 1))
        return cls(OneHot.fit(data.people, most=MOST_ATTRIBUTES), items)

    def rows(self, query: Query, items: Ints) -> Floats:
        rows = np.zeros((len(items), self.people.width + self.items.shape[1]), np.float32)
        rows[:, self.people.of(query.person)] = 1
        starts, columns, of_items = self.items.indptr, self.items.indices, rows[:, self.people.width :]
        for place, item in enumerate(np.minimum(items, len(starts) - 2)):
            of_items[place, columns[starts[item] : starts[item + 1]]] = 1
        return rows


@dataclass(frozen=True)
class Adjusted:
    base: Predictor
    attributes: Attributes
    regression: KernelRegression | Network

    def predict(self, query: Query, items: Ints, times: Floats) -> Floats:
        deviations = self.regression(self.attributes.rows(query, items))
        return np.clip(self.base.predict(query, items, times) + deviations, *RATING_SCALE)


@dataclass(frozen=True)
class Misses:
    """What a base predictor missed on held-out ratings, with the attributes of each."""

    base: Predictor  # fitted on all ratings
    attributes: Attributes
    rows: Floats
    misses: Floats

    @classmethod
    def of(cls, data: Dataset, fit_base: Callable[[Dataset], Predictor]) -> "Misses":
        attributes = Attributes.fit(data)
        folds = deal(data)
        if not folds:
            return cls(fit_base(data), attributes, attributes.rows(Query(), np.zeros(1, np.int32)), np.zeros(1))
        fold = folds[0].sample(MOST_MISSES, MOST_USERS)
        rows = np.concatenate([attributes.rows(question.query, question.items) for question in fold.questions])
        return cls(fit_base(data), attributes, rows, fold.answers - fold.ask(fit_base(fold.rest)))

    def adjust(self, method: type[KernelRegression] | type[Network]) -> Adjusted:
        return Adjusted(self.base, self.attributes, method.fit(self.rows, self.misses))
