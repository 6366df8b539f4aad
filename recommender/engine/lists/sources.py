"""Every scorer fitted on one state of the data, and the sources that are read from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, Query
from ..fusion.members import fit_for_lists
from ..tokens import fold
from ..topics.model import Topics
from .audiences import Audiences
from .feedback import Choices, Taste
from .scorers import ease, lift
from .scorers.bags import READERS, Bag
from .scorers.factors import Factors
from .scorers.kin import Kin
from .scorers.neighbours import Neighbours
from .scorers.scorer import Scorer
from .scorers.segments import Segments, UserNeighbours, cluster
from .scorers.social import Followed, Peers
from .scorers.text import TextIndex
from .scorers.themes import Stars, TopicMatch
from .scores import IN_ORDER, Scores
from .selection import best
from .trends import Trends

WHOLE, RECENT, LATEST = range(3)  # views of a history: as it is, fading slowly, and fading fast

# A source is a scorer reading one view of the history.
PERSONAL = {
    "ease": ("ease", WHOLE),
    "ease_recent": ("ease", RECENT),
    "neighbours": ("neighbours", WHOLE),
    "neighbours_recent": ("neighbours", RECENT),
    "als": ("als", WHOLE),
    "lately": ("lately", RECENT),
    "sequels": ("sequels", LATEST),
    "lift": ("lift", RECENT),
    "kin": ("kin", WHOLE),
    "user_cf": ("user_cf", WHOLE),
    "segment": ("segment", WHOLE),
    "text": ("all", WHOLE),
    "text_recent": ("all", LATEST),
    "creator": ("creators", WHOLE),
    "topics": ("topics", WHOLE),
    "stars": ("stars", WHOLE),
    "follows": ("follows", WHOLE),
    "peers": ("peers", WHOLE),
}
SHARED = {"popular": -1, "trending": 1, "lasting": 3}  # rows of Trends.shares
LIFTS = ("lift", "kin")  # personal sources whose scores are logarithms, of either sign
NAMES = (*PERSONAL, *SHARED)
SHORTLIST = 200


@dataclass(frozen=True)
class Settings:
    """What `tuning` picks for the data at hand."""

    ease_ridge: float
    als_ridge: float
    damping: float


@dataclass(frozen=True)
class Background:
    """What does not depend on the events that label the ranker, and is therefore made once."""

    texts: dict[str, TextIndex]
    topics: TopicMatch
    channels: Ints  # per item
    categories: Ints  # per item: its first, or -1
    prices: Floats  # logarithms; NaN where unknown
    years: Floats
    half_lives: Floats

    @classmethod
    def fit(cls, data: Dataset, half_lives: Floats) -> "Background":
        prices = np.array([item.price for item in data.items], np.float64)
        numbers = {"": -1}
        firsts = (fold(item.categories[0]) if item.categories else "" for item in data.items)
        return cls(
            texts={reader: TextIndex.fit(data.items, reader) for reader in READERS},
            topics=TopicMatch.of(Topics.fit(data)),
            channels=data.channels,
            categories=np.array([numbers.setdefault(name, len(numbers) - 1) for name in firsts], np.int32),
            prices=np.log1p(np.maximum(prices, 0)).astype(np.float32),
            years=np.array([item.year for item in data.items], np.float32),
            half_lives=half_lives,
        )


@dataclass(frozen=True)
class Sources:
    background: Background
    factors: Factors
    neighbours: Neighbours
    kin: Kin
    learned: dict[str, Scorer]
    trends: Trends
    audiences: Audiences
    groups: Ints  # per item: its RSO-k-means content group, or -1
    unit: float  # see Choices

    @classmethod
    def fit(cls, data: Dataset, background: Background, settings: Settings) -> "Sources":
        choices = Choices.of(data)
        half_lives = background.half_lives
        matrix = choices.matrix()
        lately = choices.matrix(half_lives[-2]) if choices.timed else matrix
        # Those that need most memory for a moment come first, while little else is held.
        kin = Kin.fit(matrix, lately, data.follows)
        trends = Trends.empty(half_lives).after(choices.items, choices.weights, choices.began, data.shape[1])
        sequels, unit, timed = Neighbours.sequels(choices, half_lives[-2]), choices.unit, choices.timed
        del choices
        factors, users = Factors.fit(matrix, settings.als_ridge)
        segments = Segments.fit(matrix, lately, users)
        user_cf = UserNeighbours.fit(matrix, users, segments)
        del users
        heat = trends.shares[SHARED["trending"]] + trends.shares[SHARED["lasting"]]
        learned: dict[str, Scorer] = {
            "ease": ease.fit(matrix, settings.ease_ridge),
            "lately": Neighbours.walk(matrix, lately, 0 if timed or settings.damping > 0.2 else 0.4),
            "sequels": sequels,
            "lift": lift.fit(
                matrix, lately, heat / np.bincount(background.channels, heat + 1e-12)[background.channels] ** 0.75
            ),
            "user_cf": user_cf,
            "segment": segments,
            "stars": Stars(fit_for_lists(data, background.topics.topics)),
            "follows": Followed.fit(data),
            "peers": Peers.fit(data, matrix),
        }
        groups = cluster(factors.items, np.flatnonzero(trends.people))[1]
        return cls(
            background,
            factors,
            Neighbours.walk(matrix, matrix, settings.damping),
            kin,
            learned,
            trends,
            Audiences.fit(data.events, matrix, background.categories),
            groups,
            unit,
        )

    @property
    def size(self) -> int:
        """How many items it scores, those added since fitting included."""
        return len(self.trends.people)

    @cached_property
    def scorers(self) -> dict[str, Scorer]:
        return {
            **self.learned,
            **self.background.texts,
            "als": self.factors,
            "neighbours": self.neighbours,
            "kin": self.kin,
            "topics": self.background.topics,
        }

    @cached_property
    def shortlists(self) -> Ints:
        """The best items of each shared source, padded with -1. Nearly everyone's leaders are among them."""
        everything, shares = np.ones(self.size, np.bool_), self.trends.shares
        return np.array([best(shares[speed], IN_ORDER, everything, SHORTLIST) for speed in SHARED.values()])

    @property
    def text(self) -> TextIndex:
        return self.background.texts["all"]

    def with_texts(self, bags: Mapping[str, Mapping[int, Bag]]) -> "Sources":
        """With the text of items that were added or changed since fitting, by reader."""
        texts = {reader: index.with_fresh(bags[reader]) for reader, index in self.background.texts.items()}
        return replace(self, background=replace(self.background, texts=texts))

    def views(self, query: Query) -> tuple[Taste, Taste, Taste]:
        taste = self.factors.fold_in(Taste.of(query, self.unit))
        return taste, taste.fading(3 + len(taste.items) / 5), taste.fading(2)

    def scores(self, views: tuple[Taste, ...]) -> list[Scores]:
        """In the order of NAMES."""
        scorers, shares = self.scorers, self.trends.shares
        personal = [scorers[scorer].scores(views[view]) for scorer, view in PERSONAL.values()]
        return personal + [Scores(shares[speed]) for speed in SHARED.values()]
