"""The keywords of a body of text, and how often each text uses them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Ints, positions, sparse_matrix
from .words import Text, content_words, fingerprint, fingerprints

KEYWORDS = 500
FEWEST_KEYWORDS = 8  # below this there is no real text
COMMONEST_SHARE = 0.6  # a word in more of the texts, like the "Item" of "Item 123", tells none from another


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
        untagged = Counter(token for text in sample for token in set(memoryview(fingerprints(text)).cast("I")))
        if len(_shared(untagged, len(sample))) < FEWEST_KEYWORDS:
            return None
        tagged = [content_words(text) for text in sample]
        counts = Counter(lemma for words in tagged for lemma in {lemma for _, lemma in words})
        lemmas = _shared(counts, len(sample))[:KEYWORDS]
        if len(lemmas) < FEWEST_KEYWORDS:
            return None
        column = {lemma: place for place, lemma in enumerate(lemmas)}
        found = {(fingerprint(word), column[lemma]) for word, lemma in frozenset().union(*tagged) if lemma in column}
        spellings, columns = np.array(sorted(found), np.uint32).T
        return cls(tuple(lemmas), np.ascontiguousarray(spellings), columns)

    def count(self, texts: Sequence[Text]) -> sparse.csr_array:
        """Texts by keywords."""
        read = [fingerprints(text) for text in texts]
        rows = np.repeat(np.arange(len(read), dtype=np.int32), [len(tokens) // 4 for tokens in read])
        places = positions(self.spellings, np.frombuffer(b"".join(read), np.uint32))
        rows, places = rows[places >= 0], places[places >= 0]
        return sparse_matrix(np.ones(len(rows)), rows, self.columns[places], (len(texts), len(self.lemmas)))


def _shared(counts: Counter, texts: int) -> list:
    ranked = sorted((-count, word) for word, count in counts.items() if 2 <= count <= COMMONEST_SHARE * texts)
    return [word for _, word in ranked]
