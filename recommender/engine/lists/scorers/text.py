"""TF-IDF similarity of what items say about themselves. It needs no events, so a new item takes part at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numba import njit
from scipy import sparse

from ...arrays import Floats, Ints, positions, sparse_matrix
from ...data import Item
from ..feedback import Taste
from ..scores import NO_SCORES, Scores
from .bags import READERS, Bag, of_interest
from .tables import bucket_of, buckets_for, place_of, scaled, sum_of_rows


@dataclass(frozen=True)
class Shelf:
    """Unit vectors of some items, readable by item and by term."""

    items: Ints  # sorted
    vocabulary: Ints  # sorted hashes
    rows: sparse.csr_array  # items by terms
    columns: sparse.csr_array

    @classmethod
    def of(cls, bags: Mapping[int, Bag], beside: "Shelf | None" = None) -> "Shelf":
        """Terms are weighted by their rarity here and `beside` together."""
        items = np.array(sorted(bags), np.int32)
        ordered = [bags[item] for item in items.tolist()]
        hashes = np.fromiter((term for bag in ordered for term in bag), np.int64)
        weights = np.fromiter((weight for bag in ordered for weight in bag.values()), np.float32)
        vocabulary, columns, counts = np.unique(hashes, return_inverse=True, return_counts=True)
        documents = sum(map(bool, ordered))
        if beside is not None:
            counts = counts + np.append(np.diff(beside.columns.indptr), 0)[positions(beside.vocabulary, vocabulary)]
            documents += int(np.count_nonzero(np.diff(beside.rows.indptr)))
        weights *= np.log((documents + 1) / (counts + 0.5))[columns]
        owners = np.repeat(np.arange(len(items)), np.fromiter(map(len, ordered), np.int64))
        rows = sparse_matrix(weights, owners, columns, (len(items), len(vocabulary)))
        rows = scaled(rows, 1 / np.sqrt(np.maximum(rows.power(2).sum(axis=1), 1e-12)))
        return cls(items, vocabulary, rows, rows.T.tocsr())

    def entries(self, items: Ints) -> tuple[Ints, Ints, Floats]:
        """The place in `items`, the hash and the weight of each term of those items that stand here."""
        return _entries(self.rows.indptr, self.rows.indices, self.rows.data, self.vocabulary, self.items, items)

    def products(self, hashes: Ints, weights: Floats, order: Ints) -> Scores:
        """Each item's product with a vector, by the item's place on the shelf. `order` sorts terms that may repeat."""
        return sum_of_rows(self.columns, *_summed(hashes, weights, order, self.vocabulary))


@dataclass(frozen=True)
class TextIndex:
    reader: str  # a key of READERS
    fitted: Shelf
    fresh: Shelf  # items added or changed since; they hide their namesakes in `fitted`

    @classmethod
    def fit(cls, items: Sequence[Item], reader: str) -> "TextIndex":
        return cls(reader, Shelf.of(dict(enumerate(map(READERS[reader], items)))), Shelf.of({}))

    def with_fresh(self, bags: Mapping[int, Bag]) -> "TextIndex":
        return replace(self, fresh=Shelf.of(bags, beside=self.fitted))

    def scores(self, taste: Taste) -> Scores:
        if not len(self.fitted.vocabulary) and not len(self.fresh.vocabulary):
            return NO_SCORES
        owners, hashes, weights = self.entries(taste.items)
        return self._products(hashes, weights * taste.weights[owners])

    def contributions(self, taste: Taste, items: Ints) -> Floats:
        return self.cosines(taste.items, items) * taste.weights[:, None]

    def cosines(self, some: Ints, others: Ints) -> Floats:
        return _cosines(*self.entries(some), len(some), *self.entries(others), len(others))

    def matches(self, phrase: str, size: int) -> Floats:
        """How well each item answers to an interest, from 0 to 1. Being in a category of that name is a full match."""
        category, words = (
            self._products(np.array(list(bag), np.int64), np.ones(len(bag), np.float32)).dense(size)
            for bag in of_interest(phrase)
        )
        return np.maximum(category > 0, 0.8 * np.sqrt(words / max(words.max(initial=0), 0.1)), dtype=np.float32)

    def entries(self, items: Ints) -> tuple[Ints, Ints, Floats]:
        if not len(self.fresh.items) or not _any_among(self.fresh.items, items):
            return self.fitted.entries(items)
        unchanged = np.where(positions(self.fresh.items, items) < 0, items, -1)
        old, new = self.fitted.entries(unchanged), self.fresh.entries(items)
        return np.append(old[0], new[0]), np.append(old[1], new[1]), np.append(old[2], new[2])

    def _products(self, hashes: Ints, weights: Floats) -> Scores:
        order = hashes.argsort()
        fitted, fresh = self.fitted.products(hashes, weights, order), self.fresh.items
        return (
            Scores(*_overlaid(*fitted, *self.fresh.products(hashes, weights, order), fresh)) if len(fresh) else fitted
        )


@njit(cache=True)
def _any_among(keys: Ints, items: Ints) -> bool:
    found = False
    for item in items:
        found = found or place_of(keys, item) >= 0
    return found


@njit(cache=True)
def _overlaid(values: Floats, named: Ints, fresh_values: Floats, places: Ints, fresh: Ints) -> tuple[Floats, Ints]:
    """The fitted shelf's `Scores`, with the fresh shelf's in place of those of the `fresh` items."""
    found = fresh[places] if len(places) else fresh[: len(fresh_values)]
    if len(values) and not len(named):
        row = np.zeros(max(len(values), fresh[-1] + 1), np.float32)
        for item in range(len(values)):
            row[item] = values[item]
        row[fresh] = 0
        row[found] = fresh_values
        return row, named
    kept = np.array([item < fresh[0] or place_of(fresh, item) < 0 for item in named], np.bool_)
    return np.concatenate((values[kept], fresh_values)), np.concatenate((named[kept], found))


@njit(cache=True, nogil=True)
def _summed(hashes: Ints, weights: Floats, order: Ints, vocabulary: Ints) -> tuple[Ints, Floats]:
    """The known terms' places in the vocabulary, each once, with their whole weight unless it is next to nothing."""
    terms, totals, count, total = np.empty(len(order), np.int32), np.empty(len(order), np.float32), 0, 0.0
    for step, entry in enumerate(order):
        total += weights[entry]
        if step + 1 == len(order) or hashes[order[step + 1]] != hashes[entry]:
            terms[count], totals[count] = place_of(vocabulary, hashes[entry]), total
            count, total = count + (total > 1e-3), 0.0
    return terms[:count], totals[:count]


@njit(cache=True, nogil=True)
def _entries(
    starts: Ints, columns: Ints, values: Floats, vocabulary: Ints, shelved: Ints, items: Ints
) -> tuple[Ints, Ints, Floats]:
    size, rows = 0, np.array([place_of(shelved, item) for item in items], np.int64)
    for row in rows:
        size += starts[row + 1] - starts[row] if row >= 0 else 0
    owners, hashes, weights = np.empty(size, np.int32), np.empty(size, np.int64), np.empty(size, np.float32)
    size = 0
    for place, row in enumerate(rows):
        if row >= 0:
            for cell in range(starts[row], starts[row + 1]):
                owners[size], hashes[size], weights[size] = place, vocabulary[columns[cell]], values[cell]
                size += 1
    return owners, hashes, weights


@njit(cache=True, nogil=True)
def _cosines(
    rows: Ints, hashes: Ints, weights: Floats, height: int, columns: Ints, hashes2: Ints, weights2: Floats, width: int
) -> Floats:
    """Joins the two sides' entries on their terms, through a chained hash table of the second."""
    block, buckets = np.zeros((height, width), np.float32), buckets_for(len(hashes2))
    heads, chain = np.full(buckets, -1, np.int32), np.empty(len(hashes2), np.int32)
    for entry, term in enumerate(hashes2):
        bucket = bucket_of(term, buckets)
        chain[entry], heads[bucket] = heads[bucket], entry
    for place, term in enumerate(hashes):
        entry = heads[bucket_of(term, buckets)]
        while entry >= 0:
            if hashes2[entry] == term:
                block[rows[place], columns[entry]] += weights[place] * weights2[entry]
            entry = chain[entry]
    return block
