"""Why each item of a page is there, found by taking a cause away and scoring the item again."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from . import features
from .page import Page
from .ranker import Ranker
from .sources import NAMES, PERSONAL, Sources

MOST_CITED = 3
MARGIN = 0.04  # log-odds that a cause must be worth: more than what else shifts when an event is removed
OWN_ITEM_FAVOUR = 6
TREND_FROM = 1.25  # an item's recent share over its share of all time
# Causes that are not one item of the history, and the sources that carry each.
CAUSES = {"follows": ("follows",), "topic": ("topics",), "segment": ("segment", "user_cf", "kin", "peers")}
_CAUSE_ROWS = [
    [features.FEATURES.index(f"{name}_{measure}") for name in names for measure in features.MEASURES]
    for names in CAUSES.values()
]


@dataclass(frozen=True)
class Reason:
    kind: str
    items: tuple[int, ...] = ()  # of the user's own history, the weightiest first
    subject: str = ""  # the interest or topic


def explain(sources: Sources, ranker: Ranker, page: Page) -> list[Reason]:
    shown = page.candidates.features[:, page.places]
    suspects, stripped = _without_suspects(sources, ranker, page)
    variants = np.repeat(shown[:, None], 1 + len(CAUSES) + len(suspects), axis=1)
    for variant, rows in enumerate(_CAUSE_ROWS, start=1):
        variants[rows, variant] = np.minimum(shown[rows], 0)
    variants[: len(features.STANDING), 1 + len(CAUSES) :] = stripped
    scores = ranker.scores(variants.reshape(len(shown), -1)).reshape(variants.shape[1:])
    losses = scores[0] - scores[1:]
    return [
        _reason(sources, page, place, suspects[:, place], losses[: len(CAUSES), place], losses[len(CAUSES) :, place])
        for place in range(len(page.places))
    ]


def standing_reason(sources: Sources, item: int) -> Reason:
    """For an item that owes its place to nothing personal."""
    trends = sources.trends
    if not trends.people[item]:
        return Reason("new")
    rising = trends.shares[:2, item].max() > TREND_FROM * trends.shares[-1, item]
    return Reason("trending" if rising else "popular")


def _reason(sources: Sources, page: Page, place: int, suspects: Ints, by_cause: Floats, by_item: Floats) -> Reason:
    item, taste = int(page.items[place]), page.candidates.taste
    weightiest = np.argsort(-by_item, kind="stable")
    top = by_item.max(initial=0)
    cited = tuple(taste.items[suspects[weightiest[by_item[weightiest] >= max(MARGIN, top / 3)]]].tolist())
    if page.trials[place]:
        return Reason("new")
    # An item of one's own tells more than any other cause, and can be acted on: others must be worth far more.
    options = [(top * OWN_ITEM_FAVOUR, Reason("history", cited))] if cited else []
    for (kind, _), loss in zip(CAUSES.items(), by_cause, strict=True):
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
    count = min(MOST_CITED, len(found.taste.items))
    stripped = np.empty((len(features.STANDING), count, shown), np.float32)
    if not count:
        return np.empty((0, shown), np.int64), stripped
    # The leaders lose their part too, and they set the scale that the item is measured on.
    columns = np.union1d(page.items, found.leaders[found.leaders >= 0]).astype(np.int32)
    places = np.searchsorted(columns, page.items).astype(np.int32)
    leaders = np.where(found.leaders >= 0, np.searchsorted(columns, found.leaders), -1).astype(np.int32)
    scores = np.ascontiguousarray(found.scores[:, columns])
    parts = np.zeros((len(found.taste.items), len(NAMES), len(columns)), np.float32)
    for source, (scorer, view) in enumerate(PERSONAL.values()):
        if found.leaders[source, 0] >= 0:
            owed = sources.scorers[scorer].contributions(found.views[view], columns)
            parts[:, source] = 0 if owed is None else owed
    relative, raw = found.features[features.RELATIVE][:, page.places], scores[:, places]
    worth = ranker.blend.weights[features.RELATIVE, None] * np.divide(relative, raw, np.zeros_like(raw), where=raw != 0)
    suspects = np.argsort(-(parts[:, :, places] * worth).sum(axis=1), axis=0, kind="stable")[:count]
    for suspect in np.unique(suspects):
        ranks, theirs = np.nonzero(suspects == suspect)
        rest = scores - parts[suspect]
        rest[np.abs(rest) < 1e-4 * np.abs(scores)] = 0  # what is left of a score that was all this item's is rounding
        stripped[:, ranks, theirs] = features.standing(rest, leaders, places[theirs])
    return suspects, stripped
