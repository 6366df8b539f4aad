"""Why each item of a page is there, found by taking a cause away and scoring the item again."""

from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numba import njit

from ..arrays import Floats, Ints
from . import features
from .candidates import Candidates
from .feedback import Taste
from .page import Page
from .policy import Wishes
from .ranker import Ranker
from .sources import NAMES, PERSONAL, Sources

MOST_CITED = 3
MARGIN = 0.08  # log-odds that a cause must be worth: more than what else shifts when an event is removed
OWN_ITEM_FAVOUR = 6
TREND_FROM = 1.25  # an item's recent share over its share of all time
# Causes that are not one item of the history, and the sources that carry each.
CAUSES = {"follows": ("follows",), "topic": ("topics",), "segment": ("segment", "user_cf", "kin", "peers")}
_CARRIES = np.array([[name in names for name in NAMES] * len(features.MEASURES) for names in CAUSES.values()])


class Reason(NamedTuple):
    kind: str
    items: tuple[int, ...] = ()  # of the user's own history, the weightiest first
    subject: str = ""  # the interest or topic


def explain(sources: Sources, ranker: Ranker, page: Page) -> list[Reason]:
    found, items = page.candidates, page.items
    shown, worth = found.features.take(page.places, axis=1), ranker.blend.weights[features.RELATIVE]
    places, variants = _variants(shown, found.tops, _parts(sources, found, items), worth)
    scores = ranker.scores(variants.reshape(len(shown), -1)).reshape(variants.shape[1:])
    suspects, losses = found.taste.items[places].tolist(), (scores[0] - scores[1:]).T.tolist()
    boosts = page.terms["rules"][page.places].tolist()
    reasons = [
        Reason("new") if trial else _reason(page.wishes, item, *evidence) or standing_reason(sources, item)
        for trial, item, *evidence in zip(page.trials.tolist(), items.tolist(), suspects, losses, boosts, strict=True)
    ]
    return _with_topics(sources, found.taste, items, reasons)


def standing_reason(sources: Sources, item: int) -> Reason:
    """For an item that owes its place to nothing personal."""
    trends = sources.trends
    if not trends.people[item]:
        return Reason("new")
    rising = max(trends.shares[0, item], trends.shares[1, item]) > TREND_FROM * trends.shares[-1, item]
    return Reason("trending" if rising else "popular")


def _reason(wishes: Wishes, item: int, suspects: list[int], losses: list[float], boost: float) -> Reason | None:
    """`losses` are those of the causes, and then of the suspects."""
    by_item = sorted(zip(losses[len(CAUSES) :], suspects, strict=True), key=itemgetter(0), reverse=True)
    top = by_item[0][0] if by_item else 0
    cited = tuple([suspect for loss, suspect in by_item if loss >= MARGIN and loss >= top / 3])
    # An item of one's own tells more than any other cause, and can be acted on: others must be worth far more.
    options = [(top * OWN_ITEM_FAVOUR, Reason("history", cited))] if cited else []
    options += [(loss, Reason(kind)) for kind, loss in zip(CAUSES, losses, strict=False) if loss >= MARGIN]
    if wishes.phrases and (pulls := wishes.pulls[:, item]).max() >= MARGIN:
        options.append((pulls.max(), Reason("interest", subject=wishes.phrases[pulls.argmax()])))
    if boost >= MARGIN:
        options.append((boost, Reason("promoted")))
    return max(options, key=itemgetter(0))[1] if options else None


def _with_topics(sources: Sources, taste: Taste, items: Ints, reasons: list[Reason]) -> list[Reason]:
    if all(reason.kind != "topic" for reason in reasons):
        return reasons
    match = sources.background.topics
    mix = match.topics.of_query(taste.query)
    return [
        Reason("topic", subject=match.label(int((mix * match.topics.items[item]).argmax())))
        if reason.kind == "topic"
        else reason
        for item, reason in zip(items.tolist(), reasons, strict=True)
    ]


def _parts(sources: Sources, found: Candidates, items: Ints) -> Floats:
    """Sources by the history by columns: what each item of the history gave to each score.

    The leaders lose their part too, and they set the scale that an item is measured on. So each source has its own
    columns: the shown items, then its leaders.
    """
    columns = np.empty((len(NAMES), len(items) + features.DEPTH), np.int32)
    columns[:, : len(items)], columns[:, len(items) :] = items, found.leaders
    ends = (found.leaders >= 0).sum(axis=1).tolist()
    parts = np.zeros((len(NAMES), len(found.taste.items), columns.shape[1]), np.float32)
    for source, (scorer, view) in enumerate(PERSONAL.values()):
        if ends[source] and len(found.taste.items):
            end = len(items) + ends[source]
            owed = sources.scorers[scorer].contributions(found.views[view], columns[source, :end])
            if owed is not None:
                parts[source, :, :end] = owed
    return parts


@njit(cache=True)
def _variants(shown: Floats, tops: Floats, parts: Floats, worth: Floats) -> tuple[Ints, Floats]:
    """For each shown item, its suspects: the places in the history that gave it most. And features by variants by
    shown items: as they are, without each cause, and without each suspect.
    """
    (sources, history, _), width, first = parts.shape, shown.shape[1], 1 + len(_CARRIES)
    suspects = np.empty((width, min(MOST_CITED, history)), np.int64)
    variants = np.empty((len(shown), first + suspects.shape[1], width), np.float32)
    for feature in range(len(shown)):
        for variant in range(variants.shape[1]):
            removed = 0 < variant < first and feature < _CARRIES.shape[1] and _CARRIES[variant - 1, feature]
            for column, value in enumerate(shown[feature]):
                variants[feature, variant, column] = min(value, 0) if removed else value
    gifts = np.zeros((width, history), np.float32)
    for source in range(sources):
        for column, score in enumerate(shown[source]):
            given = shown[sources + source, column] * worth[source]
            for own in range(history if score else 0):
                gifts[column, own] += parts[source, own, column] * given / score
    for column in range(width):
        for rank in range(suspects.shape[1]):
            suspects[column, rank] = gifts[column].argmax()
            gifts[column, suspects[column, rank]] = -np.inf
    for source in range(sources):
        rest = np.empty(np.count_nonzero(tops[source]), np.float32)
        for column in range(width):
            for rank, suspect in enumerate(suspects[column]):
                total = np.float32(0)
                for leader in range(len(rest)):
                    rest[leader] = _less(tops[source, leader], parts[source, suspect, width + leader])
                    total += rest[leader]
                score = _less(shown[source, column], parts[source, suspect, column])
                relative, place = features.measure(score, rest, total)
                for measure, value in enumerate((np.float64(score), relative, place)):
                    variants[measure * sources + source, first + rank, column] = value
    return suspects, variants


@njit(cache=True, inline="always")
def _less(whole: np.float32, part: np.float32) -> np.float32:
    """What is left of a score that was all one item's is rounding."""
    return whole - part if abs(whole - part) >= np.float32(1e-4) * abs(whole) else np.float32(0)
