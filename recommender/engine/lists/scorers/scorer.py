"""What every scorer offers."""

from typing import Protocol

from ...arrays import Floats, Ints
from ..feedback import Taste


class Scorer(Protocol):
    """A frozen dataclass that `storage` can save. It takes any taste, with items that it has never seen or none."""

    def add_scores(self, taste: Taste, scores: Floats) -> None:
        """Add to `scores`, which has a place for every item and may be longer than the fitted catalogue."""

    def contributions(self, taste: Taste, items: Ints) -> Floats | None:
        """The taste's items by `items`: how much of each score is owed to each, or None if the history has no part."""
