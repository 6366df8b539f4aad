"""Why an item is, or is not, in a user's list. It runs the code that serves lists, and looks inside."""

import time
from dataclasses import replace
from typing import Any

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.lists.candidates import QUOTAS
from recommender.engine.lists.features import FEATURES
from recommender.engine.lists.page import make_page
from recommender.engine.lists.ranker import Ranker
from recommender.engine.lists.scores import Scores
from recommender.engine.lists.sources import NAMES
from recommender.models import Item, Rule
from recommender.services.serving import asking, lists
from recommender.services.serving.asking import Asking, Request

from . import content, rules

LENGTH = 20  # of the list: up to here, each source brings its usual quota


def inspect(*, user_id: str | None, item: Item, channel: str) -> dict[str, Any]:
    request = Request(user_id=user_id, channel=channel, limit=LENGTH, logged=False)
    served = lists.recommend(request)["results"]
    place = next((number for number, card in enumerate(served, 1) if card["item_id"] == item.external_id), None)

    asked = asking.prepare(request)
    ask, model = asked.ask, asked.live.model
    index = int(asked.live.stock.indices(np.array([item.pk]))[0])
    page = make_page(model.sources, model.ranker, ask)
    # An item has one score whatever else is allowed, so one that was filtered out or never found can be scored alone.
    alone = make_page(model.sources, model.ranker, replace(ask, allowed=np.arange(len(ask.allowed)) == index, limit=1))
    terms = {name: float(values[0]) for name, values in alone.terms.items()}
    features, rivals = alone.candidates.features[:, 0], page.candidates.items != index
    usual, shares = contributions(
        model.ranker, features, page.candidates.features if rivals.any() else features[:, None]
    )
    ahead = np.sum(list(page.terms.values()), axis=0)[rivals] > sum(terms.values())
    return {
        "item": content.card(item),
        "place": place,
        "length": len(served),
        "reason": served[place - 1]["reason"]["text"] if place else None,
        "filters": _filters(asked, item, index, channel),
        "rules": [rules.in_words(rule) for rule, items in asked.rules if items[index]],
        "arm": asked.side,
        "candidate": not rivals.all(),
        "candidates": len(rivals),
        "place_by_score": int(ahead.sum()) + 1,
        "sources": _sources(page.candidates.scores, ask.allowed, index),
        "terms": terms,
        "usual_score": usual,
        "features": [
            {"name": FEATURES[row], "value": float(features[row]), "contribution": float(shares[row])}
            for row in np.argsort(-np.abs(shares), kind="stable")
        ],
    }


def contributions(ranker: Ranker, features: Floats, others: Floats) -> tuple[float, Floats]:
    """The mean score of `others`, and each feature's share of the item's distance from it.

    Shapley values, sampled: each of the others turns into the item a feature at a time, in a random order. That
    covers the blend and the trees together, and the shares add up exactly.
    """
    size, count = others.shape
    turns = np.random.default_rng(0).permuted(np.tile(np.arange(size)[:, None], count), axis=0)
    turned = turns[:, :, None] < np.arange(size + 1)
    mixed = np.where(turned, features[:, None, None], others[:, :, None])
    scores = ranker.scores(mixed.reshape(size, -1)).reshape(count, size + 1).astype(np.float64)
    return float(scores[:, 0].mean()), np.take_along_axis(np.diff(scores), turns.T, axis=1).mean(axis=0)


def _sources(scores: list[Scores], allowed: np.ndarray, index: int) -> list[dict[str, Any]]:
    """Where each source puts the item among those that may be shown. It has no place in one that gives it no score."""
    rows = []
    for name, quota, given in zip(NAMES, QUOTAS.tolist(), scores, strict=True):
        row = given.dense(len(allowed))
        ahead = np.count_nonzero(allowed & (row > row[index])) + np.count_nonzero(
            (allowed & (row == row[index]))[:index]
        )
        place = int(ahead) + 1 if row[index] > 0 else None
        rows.append(
            {"name": name, "place": place, "quota": quota, "found": bool(allowed[index] and place and place <= quota)}
        )
    return sorted(rows, key=lambda row: (not row["found"], row["place"] or np.inf))


def _filters(asked: Asking, item: Item, index: int, channel: str) -> list[str]:
    """Each reason for which the item may not be shown at all."""
    if asked.ask.allowed[index]:
        return []
    stock, now = asked.live.stock, time.time()
    expired = stock.rows["expires"][index] <= now
    causes = {
        "It is hidden.": item.hidden,
        "It has expired.": expired,
        "It is older than its channel's lifetime.": not (item.hidden or expired or stock.eligible(now)[index]),
        f"It is not in the channel {channel}.": channel and (item.channel_id or "").casefold() != channel.casefold(),
        "The user has already acted on it.": index in asked.ask.query.items,
    }
    blocks = [rule for rule, items in asked.rules if rule.action == Rule.Action.BLOCK and items[index]]
    found = [text for text, holds in causes.items() if holds]
    return found + [f"A rule removes it: {rules.in_words(rule)}." for rule in blocks]
