"""The keywords of a body of text, and how often each text uses them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy import sparse

from ..arrays import Ints, positions, sparse_matrix
from .words import Text, content_words, fingerprint, fingerprints

KEYWORDS = 500
FEWEST_KEYWORDS = 8  # below this there is no real text
COMMONEST_SHARE = 0.6  # a word in more of the items or reviews, like "Item" in "Item 123", tells none apart

Word = TypeVar("Word", int, str)


@dataclass(frozen=True)
class Keywords:
    """Tagging is slow, so it chooses the keywords from a sample; other texts are searched for their spellings."""

    lemmas: tuple[str, ...]  # commonest first
    spellings: Ints  # sorted fingerprints
    columns: Ints  # per spelling, its lemma

    @classmethod
    def fit(cls, sample: Sequence[Text]) -> "Keywords | None":
        """The commonest nouns and adjectives, or None if the texts share too few."""
        # This first count spares catalogues without text the loading of the tagger.
        if len(_shared(sample, lambda text: set(memoryview(fingerprints(text)).cast("I")))) < FEWEST_KEYWORDS:
            return None
        tagged = {text: content_words(text) for text in sample}
        lemmas = _shared(sample, lambda text: {lemma for _, lemma in tagged[text]})[:KEYWORDS]
        if len(lemmas) < FEWEST_KEYWORDS:
            return None
        column = {lemma: place for place, lemma in enumerate(lemmas)}
        seen = frozenset().union(*tagged.values())
        found = {(fingerprint(word), column[lemma]) for word, lemma in seen if lemma in column}
        spellings, columns = np.array(sorted(found), np.uint32).T
        return cls(tuple(lemmas), np.ascontiguousarray(spellings), columns)

    def count(self, texts: Sequence[Text]) -> sparse.csr_array:
        """Texts by keywords."""
        read = [fingerprints(text) for text in texts]
        rows = np.repeat(np.arange(len(read), dtype=np.int32), [len(tokens) // 4 for tokens in read])
        places = positions(self.spellings, np.frombuffer(b"".join(read), np.uint32))
        rows, places = rows[places >= 0], places[places >= 0]
        return sparse_matrix(np.ones(len(rows)), rows, self.columns[places], (len(texts), len(self.lemmas)))


def _shared(sample: Sequence[Text], words_of: Callable[[Text], set[Word]]) -> list[Word]:
    """The words that several texts use, but not nearly all of one kind. The commonest comes first."""
    counts: Counter[Word] = Counter()
    everywhere: set[Word] = set()
    for reviews in (False, True):
        texts = [text for text in sample if isinstance(text, str) == reviews]
        found = Counter(word for text in texts for word in words_of(text))
        everywhere |= {word for word, count in found.items() if count > max(COMMONEST_SHARE * len(texts), 2)}
        counts += found
    ranked = sorted((-count, word) for word, count in counts.items() if count > 1 and word not in everywhere)
    return [word for _, word in ranked]
