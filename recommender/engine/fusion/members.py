"""The fusion paper's models, as candidates for the rating model and for the lists."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial

from ..data import Dataset, Kind
from ..ratings.predictor import Predictor
from ..topics import Topics
from .fused import Fused
from .methods import METHODS
from .neighbours import Imputation, Raters, VectorNeighbours
from .stage import WAYS
from .training import Trainer


def fit_members(data: Dataset, wanted: Collection[str] | None = None) -> dict[str, Predictor]:
    """The wanted members by name, or all. Names of other members are passed over. Without ratings there are none.

    The names are "als", "svd", "nmf" and "lfm", each also with "_mean" or "_concatenation" for its fused forms, then
    "fused_neighbours" and "imputation".
    """
    if not (data.events.kinds == Kind.RATING).any():
        return {}
    trainer = cache(lambda: Trainer(data))
    fused = cache(lambda method, way: trainer().fused(method, way))
    raters = cache(lambda: Raters.of(trainer().stage.ratings, trainer().baseline))

    def plain(method: str) -> Predictor:
        return trainer().plain(method)

    def neighbours() -> Predictor:
        model = fused("als", "concatenation")
        return VectorNeighbours.of(model, trainer().vectors(model), raters())

    makers: dict[str, Callable[[], Predictor]] = {method: partial(plain, method) for method in METHODS}
    makers |= {f"{method}_{way}": partial(fused, method, way) for method in METHODS for way in WAYS}
    makers |= {"fused_neighbours": neighbours, "imputation": lambda: Imputation.of(trainer().stage.sides, raters())}
    return {name: make() for name, make in makers.items() if wanted is None or name in wanted}


def fit_for_lists(data: Dataset, topics: Topics | None = None) -> Fused | None:
    """Fused ALS, fitted once with the usual penalties, or None without ratings. Pass this data's topics if at hand.

    Its predictions may leave the rating scale: held to it, a generous user's best items would all tie.
    """
    if not (data.events.kinds == Kind.RATING).any():
        return None
    return replace(Trainer(data, tuned=False, topics=topics).fused("als", "concatenation"), bounds=(-100.0, 100.0))
