"""People's and items' attributes as one-hot columns (Eq. 4-5 of the fusion paper)."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from .arrays import Ints, sparse_matrix
from .data import Item, Person

AGE_BANDS = (0, 18, 25, 35, 45, 55, 65)


def labels(subject: Person | Item) -> list[str]:
    """Each known attribute as "name=value". Numbers fall into bands, named by their lower end."""
    if isinstance(subject, Person):
        return list(_person_labels(subject))
    return list(_item_labels(subject.channel, subject.creator, subject.categories, subject.year, subject.price))


@lru_cache(maxsize=20_000)
def _person_labels(person: Person) -> tuple[str, ...]:
    pairs = [("gender", person.gender), ("occupation", person.occupation)]
    pairs += [("interest", interest) for interest in person.interests]
    if person.age is not None:
        pairs.append(("age", str(AGE_BANDS[bisect_right(AGE_BANDS, max(person.age, 0)) - 1])))
    return _named(pairs)


@lru_cache(maxsize=20_000)
def _item_labels(
    channel: str, creator: str, categories: tuple[str, ...], year: int | None, price: float | None
) -> tuple[str, ...]:
    pairs = [("channel", channel), ("creator", creator), *(("category", category) for category in categories)]
    if year is not None:
        pairs.append(("year", str(year // 5 * 5)))
    if price is not None:
        pairs.append(("price", f"{2.0 ** (math.frexp(price)[1] - 1):g}" if price > 0 else "0"))
    return _named(pairs)


def _named(pairs: list[tuple[str, str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{name}={value.casefold()}" for name, value in pairs if value))


@dataclass(frozen=True)
class OneHot:
    columns: dict[str, int]  # by label, commonest first

    @classmethod
    def fit(cls, subjects: Iterable[Person | Item], *, most: int = 256, only: str = "") -> "OneHot":
        """Columns for the `most` commonest labels that start with `only`. A label that one subject has is left out."""
        counts = Counter(label for subject in subjects for label in labels(subject) if label.startswith(only))
        shared = sorted((-count, label) for label, count in counts.items() if count > 1)
        return cls({label: column for column, (_, label) in enumerate(shared[:most])})

    @property
    def width(self) -> int:
        return len(self.columns)

    def of(self, subject: Person | Item) -> Ints:
        """The columns that hold a one for this subject."""
        return np.array(self._ones(subject), np.int32)

    def matrix(self, subjects: Sequence[Person | Item]) -> sparse.csr_array:
        """Subjects by columns."""
        ones = [self._ones(subject) for subject in subjects] if self.columns else []
        rows = np.repeat(np.arange(len(ones)), np.array([len(row) for row in ones], np.int64))
        columns = np.array([column for row in ones for column in row], np.int32)
        return sparse_matrix(np.ones(len(rows)), rows, columns, (len(subjects), self.width))

    def _ones(self, subject: Person | Item) -> list[int]:
        return [self.columns[label] for label in labels(subject) if label in self.columns]
