"""Items like one item: the list of someone who likes that alone, with next to no say for what is merely popular."""

from dataclasses import replace

import numpy as np

from ..data import Kind, Query
from .blend import Blend, support
from .features import FEATURES
from .page import Ask, Page, make_page
from .ranker import Ranker
from .reasons import Reason, standing_reason
from .sources import Sources

SURE_FROM = 5  # people, at which an item's audience has half of its full say


def similar(sources: Sources, item: int, ask: Ask) -> tuple[Page, list[Reason]]:
    """Each reason's subject says what the two items share: their `audience` or their `text`."""
    people = sources.trends.people[item]
    say = people / (people + SURE_FROM)
    by_audience = Blend.of({"ease": 0.25 * say, "neighbours": 0.3 * say, "als": 0.15 * say})
    by_text = Blend.of({"creator": 0.1, "popular": 0.01}, closest_text=2.0)
    ranker = Ranker(replace(by_text, weights=by_text.weights + by_audience.weights))
    query = Query(np.array([item], np.int32), np.array([Kind.FAVORITE], np.int8), *_unknown())
    page = make_page(sources, ranker, replace(ask, query=query))
    shown = page.candidates.features.take(page.places, axis=1)
    audience = support(shown, by_audience.weights) * (shown[FEATURES.index("closest_neighbour")] > 0)
    return page, [
        Reason("similar", (item,), "audience" if shared > text else "text")
        if max(shared, text) > 0.02
        else standing_reason(sources, other)
        for other, shared, text in zip(page.items.tolist(), audience, support(shown, by_text.weights), strict=True)
    ]


def _unknown() -> tuple[np.ndarray, np.ndarray]:
    return np.full(1, np.nan, np.float32), np.full(1, np.nan)
