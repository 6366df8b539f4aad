"""A user's taste in words: the shares of categories and topics in what they liked."""

from typing import Any

import numpy as np

from ...engine.lists.feedback import Taste
from . import live, subjects

MOST = 12


def shares(user_id: str | None) -> dict[str, list[dict[str, Any]]]:
    now = live.current()
    query, stock = subjects.read(now, user_id).query, now.stock
    taste, weights = Taste.of(query, 1), np.zeros(len(stock.keys))
    weights[taste.items] = taste.weights
    categories = np.bincount(stock.tags[1], weights[stock.tags[0]], len(stock.categories))
    match = now.model.sources.background.topics
    return {
        "categories": _largest([name for _, name in stock.categories.values()], categories),
        "topics": _largest(
            [match.label(topic) for topic in range(len(match.topics.words))], match.topics.of_query(query)
        ),
    }


def _largest(names: list[str], amounts: np.ndarray) -> list[dict[str, Any]]:
    parts = amounts / max(amounts.sum(), 1e-9)
    top = np.argsort(-parts, kind="stable")[:MOST]
    return [{"name": names[place], "share": round(float(parts[place]), 3)} for place in top if parts[place] >= 0.01]
