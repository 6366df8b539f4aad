"""Why each item of a page is there, found by taking a cause away and scoring the item again."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from . import features
from .page import Page
from .ranker import Ranker
from .sources import NAMES, PERSONAL, Sources

MOST_CITED = 3
MARGIN = 0.08  # log-odds that a cause must be worth: more than what else shifts when an event is removed
OWN_ITEM_FAVOUR = 6
TREND_FROM = 1.25  # an item's recent share over its share of all time
# Causes that are not one item of the history, and the sources that carry each.
CAUSES = {"follows": ("follows",), "topic": ("topics",), "segment": ("segment", "user_cf", "kin", "peers")}
_CAUSE_ROWS = [
    np.array([features.FEATURES.index(f"{name}_{measure}") for name in names for measure in features.MEASURES])
    for names in CAUSES.values()
]


@dataclass(frozen=True)
class Reason:
    kind: str
    items: tuple[int, ...] = ()  # of the user's own history, the weightiest first
    subject: str = ""  # the interest or topic


def explain(sources: Sources, ranker: Ranker, page: Page) -> list[Reason]:
    shown = page.candidates.features[:, page.places]
    places, stripped = _without_suspects(sources, ranker, page)
    suspects = page.candidates.taste.items[places].T.tolist()
    variants = np.repeat(shown[:, None], 1 + len(CAUSES) + len(places), axis=1)
    for variant, rows in enumerate(_CAUSE_ROWS, start=1):
        variants[rows, variant] = np.minimum(shown[rows], 0)
    variants[: len(features.STANDING), 1 + len(CAUSES) :] = stripped
    scores = ranker.scores(variants.reshape(len(shown), -1)).reshape(variants.shape[1:])
    losses = (scores[0] - scores[1:]).T.tolist()
    return [
        _reason(sources, page, place, item, own, lost)
        for place, (item, own, lost) in enumerate(zip(page.items.tolist(), suspects, losses, strict=True))
    ]


def standing_reason(sources: Sources, item: int) -> Reason:
    """For an item that owes its place to nothing personal."""
    trends = sources.trends
    if not trends.people[item]:
        return Reason("new")
    rising = max(trends.shares[0, item], trends.shares[1, item]) > TREND_FROM * trends.shares[-1, item]
    return Reason("trending" if rising else "popular")


def _reason(sources: Sources, page: Page, place: int, item: int, suspects: list[int], losses: list[float]) -> Reason:
    """`losses` are those of the causes, and then of the suspects."""
    by_item = sorted(zip(losses[len(CAUSES) :], suspects, strict=True), key=lambda pair: -pair[0])
    top = by_item[0][0] if by_item else 0
    cited = tuple(suspect for loss, suspect in by_item if loss >= max(MARGIN, top / 3))
    if page.trials[place]:
        return Reason("new")
    # An item of one's own tells more than any other cause, and can be acted on: others must be worth far more.
    options = [(top * OWN_ITEM_FAVOUR, Reason("history", cited))] if cited else []
    for kind, loss in zip(CAUSES, losses, strict=False):
        if loss >= MARGIN:
            options.append((loss, Reason(kind, subject=_topic(sources, page, item) if kind == "topic" else "")))
    if page.wishes.phrases and (pulls := page.wishes.pulls[:, item]).max() >= MARGIN:
        options.append((pulls.max(), Reason("interest", subject=page.wishes.phrases[pulls.argmax()])))
    if (boost := page.terms["rules"][page.places[place]]) >= MARGIN:
        options.append((boost, Reason("promoted")))
    return max(options, key=lambda option: option[0])[1] if options else standing_reason(sources, item)


def _topic(sources: Sources, page: Page, item: int) -> str:
    match = sources.background.topics
    return match.label(int((match.topics.of_query(page.candidates.taste.query) * match.topics.items[item]).argmax()))


def _without_suspects(sources: Sources, ranker: Ranker, page: Page) -> tuple[Ints, Floats]:
    """For each shown item, the items of the history that gave it most, and its standing without each of them.

    The first is suspects by shown items; the second has the standing features in front of that.
    """
    found, shown = page.candidates, len(page.places)
    if not len(found.taste.items):
        return np.empty((0, shown), np.int64), np.empty((len(features.STANDING), 0, shown), np.float32)
    # The leaders lose their part too, and they set the scale that the item is measured on. So each source has its own
    # columns: the shown items, then its leaders.
    columns = np.hstack([np.broadcast_to(page.items, (len(NAMES), shown)), found.leaders])
    ends = (shown + np.count_nonzero(found.leaders >= 0, axis=1)).tolist()
    parts = np.zeros((len(found.taste.items), *columns.shape), np.float32)
    for source, (scorer, view) in enumerate(PERSONAL.values()):
        if ends[source] > shown:
            owed = sources.scorers[scorer].contributions(found.views[view], columns[source, : ends[source]])
            if owed is not None:
                parts[:, source, : ends[source]] = owed
    relative = found.features[features.RELATIVE, page.places]
    return _strip(found.scores, columns, parts, relative * ranker.blend.weights[features.RELATIVE, None])


@njit(cache=True, nogil=True)
def _strip(scores: Floats, columns: Ints, parts: Floats, worth: Floats) -> tuple[Ints, Floats]:
    (sources, width), shown, count = columns.shape, worth.shape[1], min(MOST_CITED, len(parts))
    whole, leaders = np.zeros((sources, width), np.float32), np.full((sources, width - shown), -1, np.int32)
    gifts = np.zeros((shown, len(parts)), np.float32)
    for source in range(sources):
        for column, item in enumerate(columns[source]):
            if item >= 0:
                whole[source, column] = scores[source, item]
                if column >= shown:
                    leaders[source, column - shown] = column
                elif whole[source, column]:
                    for own in range(len(parts)):
                        gifts[column, own] += parts[own, source, column] * worth[source, column] / whole[source, column]
    suspects, stripped = np.empty((count, shown), np.int64), np.empty((3 * sources, count, shown), np.float32)
    rest = np.empty_like(whole)
    for column in range(shown):
        for rank in range(count):
            suspect = suspects[rank, column] = gifts[column].argmax()
            gifts[column, suspect] = -np.inf
            for source in range(sources):
                for cell in range(width - shown + 1):
                    place = shown + cell - 1 if cell else column
                    left = whole[source, place] - parts[suspect, source, place]
                    # What is left of a score that was all this item's is rounding.
                    rest[source, place] = left if abs(left) >= 1e-4 * abs(whole[source, place]) else 0
            stripped[:, rank, column] = features.standing(rest, leaders, np.full(1, column, np.int32))[:, 0]
    return suspects, stripped
