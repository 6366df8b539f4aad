"""The topics of items and of people."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, sparse_matrix
from ..data import Dataset, Kind, Query
from .keywords import KEYWORDS, Keywords
from .lda import fit_topics, topic_counts
from .words import Text

MOST_TOPICS = 12
TOP_WORDS = 8
MOST_ITEMS = 200_000  # that are read: the busiest, then the newest
MOST_REVIEWS = 100_000  # that are read: the latest
TAGGED_TEXTS = 3_000  # that choose the keywords
LDA_TEXTS = 6_000  # that shape the topics
LOW_RATING = 2.0


@dataclass(frozen=True)
class Topics:
    """Mixes add up to one, or are zero where there is no text. Data without real text has no topics at all."""

    items: Floats  # items by topics, from each item's own text and its reviews
    reviewers: Floats  # users by topics, from the reviews that each wrote; no rows if nobody wrote any
    words: tuple[tuple[str, ...], ...]  # the top keywords of each topic; the largest topic comes first
    chances: Floats  # topics by top keywords: the probability of each in its topic

    @classmethod
    def fit(cls, data: Dataset) -> "Topics":
        """Reads the catalogue, and only those reviews that `data.events` refer to."""
        users, items = data.shape
        busiest = np.argsort(np.bincount(data.events.items, minlength=items), kind="stable")[-MOST_ITEMS:]
        reviewed = data.events[np.flatnonzero(data.events.reviews >= 0)[-MOST_REVIEWS:]]
        texts: list[Text] = [data.items[item] for item in busiest.tolist()]
        texts += [data.reviews[review] for review in reviewed.reviews.tolist()]
        order = _shuffle(np.concatenate([busiest, reviewed.reviews + items]))
        # Reviews say much that is about no subject ("happy", "worth"), so a catalogue with enough text of its own
        # shapes the topics alone, and reviews are read in its terms.
        described = order[order < len(busiest)]
        keywords = Keywords.fit([texts[place] for place in described[:TAGGED_TEXTS].tolist()])
        if len(reviewed) and (keywords is None or len(keywords.lemmas) < KEYWORDS // 2):
            keywords = Keywords.fit([texts[place] for place in order[:TAGGED_TEXTS].tolist()])
        else:
            order = described
        if keywords is None:
            return cls(np.zeros((items, 0), np.float32), np.zeros((0, 0), np.float32), (), np.zeros((0, 0)))

        counts = keywords.count(texts)
        sample = order[np.diff(counts.indptr)[order] > 0][:LDA_TEXTS]
        words = fit_topics(counts[sample], min(MOST_TOPICS, max(2, len(keywords.lemmas) // 6)))
        words = np.ascontiguousarray(words[:, np.argsort(-words.sum(axis=0), kind="stable")])
        in_texts = topic_counts(counts, words)
        top = np.argsort(-words.T, axis=1, kind="stable")[:, :TOP_WORDS]
        return cls(
            items=_mixes(in_texts, np.concatenate([busiest, reviewed.items]), items),
            reviewers=_mixes(in_texts[len(busiest) :], reviewed.users, users if len(reviewed) else 0),
            words=tuple(tuple(keywords.lemmas[word] for word in topic) for topic in top),
            chances=np.take_along_axis((words / words.sum(axis=0)).T, top, axis=1),
        )

    def of_query(self, query: Query) -> Floats:
        """The user's mix: half from the items that they took to, half from their own reviews, if they have both."""
        wanted = (query.items < len(self.items)) & (query.kinds != int(Kind.DISLIKE)) & ~(query.values <= LOW_RATING)
        mix = self.items[query.items[wanted]].sum(axis=0)
        if 0 <= query.user < len(self.reviewers):
            mix += self.reviewers[query.user] * max(mix.sum(), 1)
        return mix / max(mix.sum(), 1e-12)


def _shuffle(keys: Ints) -> Ints:
    """An order that looks random, but in which subsets of the same texts start with mostly the same ones."""
    return np.argsort(keys.astype(np.uint32) * np.uint32(2654435761), kind="stable")


def _mixes(in_texts: Floats, owners: Ints, size: int) -> Floats:
    owned = sparse_matrix(np.ones(len(owners)), owners, np.arange(len(owners)), (size, len(owners))) @ in_texts
    return owned / np.maximum(owned.sum(axis=1, keepdims=True), 1e-12)
