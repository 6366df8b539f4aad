"""LightGBM's trees as flat arrays, scored for many rows at once.

Each split that a row fails rules out the leaves of its left subtree; the leftmost leaf that is left is the row's
(QuickScorer, Lucchese and others 2015). That has no branches, so it vectorises across rows, and serving does not
have to import LightGBM.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from .arrays import Floats, Ints

MOST_LEAVES = 32
LANES = 32
# Trees that do not depend on thread timing, and that split on finite numbers alone.
FIXED_SETTINGS = {"deterministic": True, "force_col_wise": True, "use_missing": False, "verbosity": -1}


def lightgbm() -> Any:
    """The LightGBM module, imported late because it is slow to load."""
    try:
        import lightgbm as module
    except OSError as error:
        raise RuntimeError(
            "LightGBM needs OpenMP: run `apt install libgomp1` on Linux or `brew install libomp` on macOS."
        ) from error
    return module


@dataclass(frozen=True)
class Forest:
    starts: Ints  # trees + 1: the splits of each tree
    features: Ints  # per split
    thresholds: Floats  # per split
    survivors: Ints  # per split, uint32: a bit for each leaf that a row above the threshold can still reach
    leaves: Floats  # trees by MOST_LEAVES
    text: str  # LightGBM's own model, for inspection

    @classmethod
    def of(cls, booster: Any | None) -> "Forest":
        """From a booster trained with FIXED_SETTINGS. With None, a forest that scores zero."""
        trees = booster.dump_model()["tree_info"] if booster else []
        splits: list[tuple[int, float, int]] = []
        starts, leaves = [0], np.zeros((len(trees), MOST_LEAVES), np.float32)
        for number, tree in enumerate(trees):
            _flatten(tree["tree_structure"], 0, splits, leaves[number])
            starts.append(len(splits))
        features, exact, survivors = np.array(splits, np.float64).reshape(-1, 3).T
        rounded = exact.astype(np.float32)
        return cls(
            starts=np.array(starts, np.int32),
            features=features.astype(np.int32),
            thresholds=np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded),
            survivors=survivors.astype(np.uint32),
            leaves=leaves,
            text=booster.model_to_string() if booster else "",
        )

    def predict(self, columns: Floats) -> Floats:
        """Raw scores. `columns` is features by rows: the transpose of what LightGBM takes."""
        columns = np.ascontiguousarray(columns, np.float32)
        return _score(self.starts, self.features, self.thresholds, self.survivors, self.leaves, columns)


def _flatten(node: dict[str, Any], first: int, splits: list[tuple[int, float, int]], leaves: Floats) -> int:
    """Number the leaves under `node` from `first`, left to right. Returns the next free number."""
    if "leaf_value" in node:
        leaves[first] = node["leaf_value"]
        return first + 1
    middle = _flatten(node["left_child"], first, splits, leaves)
    splits.append((node["split_feature"], node["threshold"], (1 << MOST_LEAVES) - 1 - (1 << middle) + (1 << first)))
    return _flatten(node["right_child"], middle, splits, leaves)


@njit(cache=True, nogil=True)
def _score(
    starts: Ints, features: Ints, thresholds: Floats, survivors: Ints, leaves: Floats, columns: Floats
) -> Floats:
    rows = columns.shape[1]
    width = (rows + LANES - 1) // LANES * LANES  # so that no row is left to a slow loop at the end
    padded, every = np.zeros((len(columns), width), np.float32), np.uint32(0xFFFFFFFF)
    for feature in range(len(columns)):
        for row in range(rows):
            padded[feature, row] = columns[feature, row]
    scores, alive = np.zeros(rows, np.float32), np.full(width, every, np.uint32)
    for tree in range(len(leaves)):
        last = starts[tree + 1] - 1
        for split in range(starts[tree], last + 1, 2):  # two at a time, or the last one twice
            other = min(split + 1, last)
            one, limit, kept = np.uint32(features[split]), thresholds[split], survivors[split]
            two, limit2, kept2 = np.uint32(features[other]), thresholds[other], survivors[other]
            for row in range(width):
                reach = np.uint32(kept if padded[one, row] > limit else every)
                alive[row] &= reach & np.uint32(kept2 if padded[two, row] > limit2 else every)
        for row in range(rows):
            scores[row] += leaves[tree, np.uint32(trailing_zeros(alive[row]))]  # type: ignore[index, call-arg]
            alive[row] = every
    return scores
