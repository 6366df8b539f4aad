"""A reason in words. It names the user's own items and words, and never another person."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...engine.data import Kind, Query
from ...engine.lists.feedback import strengths
from ...engine.lists.reasons import Reason

VERBS: dict[int, str] = {
    Kind.VIEW: "viewed",
    Kind.FAVORITE: "saved",
    Kind.CART: "wanted",
    Kind.PURCHASE: "bought",
    Kind.RATING: "rated",
}
SENTENCES = {
    "interest": "Matches your interest in {}",
    "topic": "Close to a topic you like: {}",
    "follows": "Rated well by people you follow",
    "segment": "Popular with people like you",
    "trending": "Trending now",
    "popular": "Popular here",
    "new": "New here",
    "promoted": "Picked by the editors",
    "match": "Matches “{}”",
    "top_rated": "Rated {} on average",
}
LIKENESS = {"audience": "People who chose {} also chose this", "text": "Described like {}"}


def sentence(reason: Reason, titles: Sequence[str | None], done: Mapping[int, str]) -> str:
    """`titles` are those of the reason's items; None for one that is hidden. `done` is from `verbs_for`."""
    names = ["an item that is no longer listed" if title is None else f"“{title}”" for title in titles]
    if reason.kind == "similar":
        return LIKENESS[reason.subject].format(names[0])
    if reason.kind != "history":
        return SENTENCES[reason.kind].format(reason.subject)
    verbs = [done[item] for item in reason.items[:2]]
    text = f"Because you {verbs[0]} {names[0]}"
    if len(verbs) > 1:
        text += f" and {names[1]}" if verbs[1] == verbs[0] else f" and {verbs[1]} {names[1]}"
    return text


def verbs_for(query: Query, reasons: Sequence[Reason]) -> dict[int, str]:
    """For each cited item, the strongest thing that the user did with it, and the latest of equals."""
    cited = np.array([item for reason in reasons if reason.kind == "history" for item in reason.items], np.int32)
    rows = (query.items[:, None] == np.unique(cited)).nonzero()[0]
    rows = rows[strengths(query.kinds[rows], query.values[rows]).argsort(kind="stable")]
    kinds = dict(zip(query.items[rows].tolist(), query.kinds[rows].tolist(), strict=True))
    return {item: VERBS[kind] for item, kind in kinds.items()}
