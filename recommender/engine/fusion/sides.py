"""What is known of users and items besides their ratings, as blocks of features."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints, sparse_matrix
from ..attributes import OneHot
from ..data import Dataset
from ..topics import Topics
from .graph import messages
from .methods import truncated_svd
from .projection import Block, pooling, sample

SOURCES = ("attributes", "topics", "follows")
MOST_GENRES = 32
FOLLOW_RANK = 16
PROFILE_RANK = 16


@dataclass(frozen=True)
class Facts:
    """The part that does not depend on events, so that subsets of a data set can share it."""

    sources: Collection[str]
    people: OneHot
    of_people: sparse.csr_array
    of_items: sparse.csr_array
    genres: Floats  # items by the commonest categories
    follows: sparse.csr_array

    @classmethod
    def of(cls, data: Dataset, sources: Collection[str] = SOURCES) -> "Facts":
        used = "attributes" in sources
        people, items = OneHot.fit(data.people, most=64 * used), OneHot.fit(data.items, most=128 * used)
        of_items = items.matrix(data.items)
        genres = [column for label, column in items.columns.items() if label.startswith("category=")][:MOST_GENRES]
        edges = data.follows.tocoo()
        kept = (edges.row != edges.col) & ("follows" in sources)
        follows = sparse_matrix(np.ones(kept.sum()), edges.row[kept], edges.col[kept], edges.shape)
        return cls(sources, people, people.matrix(data.people), of_items, of_items[:, genres].toarray(), follows)

    @cached_property
    def follow_factors(self) -> Floats:
        """The followed side of the factorized follow matrix. A follower's factors are a mean of these rows."""
        return truncated_svd(pooling(self.follows), FOLLOW_RANK)[2]


@dataclass(frozen=True)
class Sides:
    data: Dataset
    facts: Facts
    given_topics: Topics | None = None

    @cached_property
    def topics(self) -> Topics | None:
        return (self.given_topics or Topics.fit(self.data)) if "topics" in self.facts.sources else None

    @property
    def sources(self) -> list[str]:
        """Those of SOURCES that this data has."""
        attributes = "attributes" in self.of_items or "person" in self.of_profiles
        present = (attributes, self.topics and self.topics.words, self.facts.follows.nnz)
        return [source for source, found in zip(SOURCES, present, strict=True) if found]

    @cached_property
    def histories(self) -> sparse.csr_array:
        """Users by items: the weights that average over each user's events."""
        events = self.data.events
        return pooling(sparse_matrix(np.ones(len(events)), events.users, events.items, self.data.shape))

    @cached_property
    def genres(self) -> Block:
        return Block.centred(self.histories, self.facts.genres)

    @cached_property
    def of_items(self) -> dict[str, Block]:
        """With a last row for unknown items."""
        rows, labels = len(self.data.items) + 1, self.facts.of_items
        blocks = {"attributes": _one_hot(_identity(rows, rows - 1) @ labels)}
        if self.topics:
            blocks["topics"] = Block.centred(_identity(rows, rows - 1), self.topics.items)
        return _informative(blocks)

    @cached_property
    def of_profiles(self) -> dict[str, Block]:
        """The topic domain: who a user says they are, what they choose, and what they write about."""
        blocks = {"person": _one_hot(self.facts.of_people), "genres": self.genres}
        if self.topics:
            reviewers = self.topics.reviewers
            blocks["topics"] = Block.centred(self.histories, self.topics.items)
            blocks["reviews"] = Block.centred(_identity(len(self.data.people), len(reviewers)), reviewers)
        return _informative(blocks)

    def of_follows(self, vectors: Floats, reliability: Floats) -> dict[str, Block]:
        """The social domain, given every user's rating vector."""
        if not self.facts.follows.nnz:
            return {}
        follows = pooling(self.facts.follows)
        structure = Block.centred(follows, self.facts.follow_factors)
        profiles = _principal([*self.of_profiles.values(), structure], sample(np.arange(len(vectors))))
        convolved = Block.centred(follows, messages(follows, profiles, vectors, reliability))
        return _informative({"structure": structure, "convolution": convolved})


def _one_hot(matrix: sparse.csr_array) -> Block:
    """A label that everything has, like a site's only channel, tells nothing."""
    counts = matrix.sum(axis=0)
    varied = counts < np.count_nonzero(np.diff(matrix.indptr))
    return Block(matrix, np.eye(matrix.shape[1], dtype=np.float32)[:, varied])


def _identity(rows: int, columns: int) -> sparse.csr_array:
    return sparse.eye_array(rows, columns, dtype=np.float32, format="csr")


def _informative(blocks: dict[str, Block]) -> dict[str, Block]:
    return {name: block for name, block in blocks.items() if (np.abs(block.table) > 1e-5).any()}


def _principal(blocks: list[Block], rows: Ints) -> Floats:
    """Every user's leading principal components of the blocks, each block scaled to the same spread."""
    parts = [block.features(rows) for block in blocks]
    scales = [1 / np.sqrt(part.var(axis=0).sum() + 1e-9) for part in parts]
    features = np.hstack([part * scale for part, scale in zip(parts, scales, strict=True)])
    middle = features.mean(axis=0)
    axes = np.linalg.eigh((features - middle).T @ (features - middle))[1][:, -PROFILE_RANK:]
    pieces = np.split(axes, np.cumsum([part.shape[1] for part in parts])[:-1])
    terms = zip(blocks, scales, pieces, strict=True)
    return sum((block.weights @ (block.table @ (scale * piece)) for block, scale, piece in terms), -middle @ axes)
