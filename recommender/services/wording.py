"""A reason in words. It names the user's own items and words, and never another person."""

from collections.abc import Sequence

import numpy as np

from ..engine.data import Kind, Query
from ..engine.lists.feedback import strengths
from ..engine.lists.reasons import Reason

VERBS = {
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


def sentence(reason: Reason, titles: Sequence[str | None], query: Query) -> str:
    """`titles` are those of the reason's items; None for one that is hidden."""
    names = ["an item that is no longer listed" if title is None else f"“{title}”" for title in titles]
    if reason.kind == "similar":
        return LIKENESS[reason.subject].format(names[0])
    if reason.kind != "history":
        return SENTENCES[reason.kind].format(reason.subject)
    verbs = [_verb(query, item) for item in reason.items[:2]]
    text = f"Because you {verbs[0]} {names[0]}"
    if len(verbs) > 1:
        text += f" and {names[1]}" if verbs[1] == verbs[0] else f" and {verbs[1]} {names[1]}"
    return text


def _verb(query: Query, item: int) -> str:
    """The strongest thing that the user did with the item, and the latest of equals."""
    rows = np.flatnonzero(query.items == item)[::-1]
    return VERBS[Kind(query.kinds[rows[strengths(query.kinds[rows], query.values[rows]).argmax()]])]
