"""What every scorer offers."""

from typing import Protocol

from ...arrays import Floats, Ints
from ..feedback import Taste
from ..scores import Scores


class Scorer(Protocol):
    """A frozen dataclass that `storage` can save. It takes any taste, with items that it has never seen or none."""

    def scores(self, taste: Taste) -> Scores:
        """They may be the scorer's own arrays, which nobody writes to."""

    def contributions(self, taste: Taste, items: Ints) -> Floats | None:
        """The taste's items by `items`: how much of each score is owed to each, or None if the history has no part."""
