"""What one source gives the items. It names those that it speaks of, so its cost need not grow with the catalogue."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints

IN_ORDER = np.empty(0, np.int32)


class Scores(NamedTuple):
    """An item that is left out has zero."""

    values: Floats  # float32
    items: Ints = IN_ORDER  # int32, each once, in any order. Empty if the values are those of items 0, 1, 2 and so on

    def dense(self, size: int) -> Floats:
        row = np.zeros(size, np.float32)
        row[self.items if len(self.items) else slice(len(self.values))] = self.values
        return row


NO_SCORES = Scores(np.empty(0, np.float32))
