"""The candidates for the rating model, besides the factorization that it always has."""

from collections.abc import Callable, Collection
from functools import cache

from ..data import Dataset
from ..fusion.members import fit_members as fit_fusion_members
from .collaborative import ItemFiltering, UserFiltering
from .deviation import KernelRegression, Misses, Network
from .factorization import NARROW, Factorization
from .personalized import PersonalizedFitting
from .predictor import Predictor
from .similarity import Neighbourhood
from .table import thinned

MOST_RATINGS = 250_000  # that a candidate learns from


def fit_members(data: Dataset, wanted: Collection[str] | None = None) -> dict[str, Predictor]:
    """The wanted members by name, or all. The data must have ratings. Work that members share is done once."""
    data = thinned(data, MOST_RATINGS)
    near = cache(lambda pearson: Neighbourhood.fit(data, pearson=pearson))

    def fitting(part: Dataset) -> Predictor:
        return PersonalizedFitting(near(True) if part is data else Neighbourhood.fit(part, pearson=True))

    misses = cache(lambda: Misses.of(data, fitting))
    makers: dict[str, Callable[[], Predictor]] = {
        "narrow_factorization": lambda: Factorization.fit(data, NARROW),
        "user_cosine": lambda: UserFiltering(near(False)),
        "user_pearson": lambda: UserFiltering(near(True)),
        "item_cosine": lambda: ItemFiltering(near(False)),
        "item_pearson": lambda: ItemFiltering(near(True)),
        "fitting": lambda: fitting(data),
        "fitting_network": lambda: misses().adjust(Network),
        "fitting_svr": lambda: misses().adjust(KernelRegression),
    }
    own = {name: make() for name, make in makers.items() if wanted is None or name in wanted}
    return own | fit_fusion_members(data, wanted)
