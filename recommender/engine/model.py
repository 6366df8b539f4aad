"""All that one training run produces."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .data import Dataset
from .lists import training
from .lists.blend import Blend
from .lists.ranker import Ranker
from .lists.sources import Sources
from .progress import Progress, part, silent
from .ratings import model as rating_model
from .ratings.model import RatingModel
from .stages import Plan

# The parts of a model, which do not depend on each other. `put_together` takes their products by these names.
PLANS: dict[str, Callable[[Dataset], Plan[Any]]] = {"lists": training.plan, "ratings": rating_model.plan}


@dataclass(frozen=True)
class Model:
    sources: Sources
    ranker: Ranker
    ratings: RatingModel | None

    def as_baseline(self, source: str) -> "Model":
        """Lists in the order of one source alone."""
        return replace(self, ranker=Ranker(Blend.of({source: 1})))


def train(data: Dataset, progress: Progress = silent) -> tuple[Model, dict[str, Any]]:
    """The model and its report."""
    split = 0.6 if (data.events.values > 0).any() else 1
    lists = training.train(data, part(progress, 0, split))
    return put_together(lists, RatingModel.fit(data, part(progress, split, 1)))


def put_together(lists: training.Trained, ratings: RatingModel | None) -> tuple[Model, dict[str, Any]]:
    return Model(lists.sources, lists.ranker, ratings), lists.report | {"ratings": ratings and ratings.report}
