"""The lists that callers ask for: recommendations, similar items, search results and a ranking of given items."""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..engine.arrays import Ints
from ..engine.lists.page import Ask
from ..engine.lists.policy import DEFAULT_NOVELTY
from ..errors import Fault, InvalidInput, NotFound
from ..models import Channel, Item
from . import cursors, live, picks, subjects, wording
from .cards import cards
from .live import Live
from .picks import Picks
from .subjects import Subject

ORDERS: dict[str, Callable[[Live, Ask], Picks]] = {
    "personal": picks.personal,
    "trending": picks.trending,
    "newest": picks.newest,
    "top_rated": picks.top_rated,
}


@dataclass(frozen=True, kw_only=True)
class Request:
    user_id: str | None = None
    channel: str = ""
    categories: Sequence[str] = ()
    limit: int = 10
    cursor: str = ""
    include_seen: bool = False
    novelty: float | None = None
    titled: bool = False  # leave out bare items, as the site does


def recommend(request: Request, order: str = "personal") -> dict[str, Any]:
    return _serve(request, ORDERS[order])


def similar(request: Request, item_id: str) -> dict[str, Any]:
    keys = _keys([item_id])

    def pick(now: Live, ask: Ask) -> Picks:
        if not len(keys):
            raise NotFound(f"There is no item {item_id!r}.")
        return picks.similar(now, ask, int(now.stock.indices(keys)[0]))

    return _serve(request, pick)


def search(request: Request, text: str) -> dict[str, Any]:
    return _serve(replace(request, include_seen=True), lambda now, ask: picks.matching(now, ask, text))


def rank(request: Request, item_ids: Sequence[str]) -> dict[str, Any]:
    """Those of the items that are on offer, seen or not."""
    keys = _keys(item_ids)

    def pick(now: Live, ask: Ask) -> Picks:
        given = np.zeros_like(ask.allowed)
        given[now.stock.indices(keys)] = True
        return picks.personal(now, replace(ask, allowed=ask.allowed & given, varied=False))

    return _serve(replace(request, include_seen=True, limit=max(len(keys), 1)), pick)


def for_each(request: Request, user_ids: Iterable[str]) -> Iterator[tuple[str, str, int, float]]:
    """Rows of user, item, rank and score: the lists of `recommend`, without their cards and reasons."""
    now = live.current()
    ids = dict(Item.objects.values_list("pk", "external_id"))
    now = replace(now, stock=now.stock.only(np.array(list(ids), np.int64)))
    for user_id in user_ids:
        ask = _ask(now, request, subjects.read(now, user_id))
        chosen = picks.personal(now, ask, explained=False)
        for place, (key, score) in enumerate(zip(now.stock.keys[chosen.items].tolist(), chosen.scores, strict=True)):
            yield user_id, ids[key], place + 1, round(float(score), 6)


def _keys(item_ids: Sequence[str]) -> Ints:
    return np.array(Item.objects.filter(external_id__in=item_ids).values_list("pk", flat=True), np.int64)


def _ask(now: Live, request: Request, subject: Subject) -> Ask:
    stock, moment = now.stock, time.time()
    if request.channel not in ("", *stock.channels) and not Channel.objects.filter(name=request.channel).exists():
        message = f"There is no channel {request.channel!r}."
        raise InvalidInput(message, [Fault(message, "channel")])
    allowed = stock.eligible(moment, request.channel, request.categories, request.titled)
    shown = cursors.decode(request.cursor)
    earlier = stock.indices(shown)
    earlier = earlier[earlier >= 0]
    allowed[earlier] = False
    if not request.include_seen:
        allowed[subject.query.items] = False
    return Ask(
        query=subject.query,
        allowed=allowed,
        limit=max(min(request.limit, cursors.MOST_SHOWN - len(shown)), 1),
        earlier=earlier,
        novelty=next(value for value in (request.novelty, subject.novelty, DEFAULT_NOVELTY) if value is not None),
        dials=subject.dials,
        staleness=stock.staleness(moment),
        newcomers=now.newcomers(moment),
        seed=subject.seed,
    )


def _serve(request: Request, pick: Callable[[Live, Ask], Picks]) -> dict[str, Any]:
    while True:
        now = live.current()
        ask = _ask(now, request, subjects.read(now, request.user_id))
        chosen = pick(now, ask)
        keys = now.stock.keys[chosen.items].tolist()
        cited = [now.stock.keys[list(reason.items)].tolist() for reason in chosen.reasons]
        found = cards({*keys, *(key for own in cited for key in own)})
        if all(key in found for key in keys):
            break
        live.drop_missing()

    ratings, stars = now.model.ratings, [None] * len(keys)
    if ratings is not None and keys:
        stars = (
            ratings.predict(ask.query, chosen.items, np.full(len(keys), time.time())).astype(float).round(2).tolist()
        )
    results = []
    for key, score, reason, own, rating in zip(keys, chosen.scores.tolist(), chosen.reasons, cited, stars, strict=True):
        titles = [found[one]["title"] or found[one]["item_id"] if one in found else None for one in own]
        why = {
            "kind": reason.kind,
            "text": wording.sentence(reason, titles, ask.query),
            "item_ids": [found[one]["item_id"] for one in own if one in found],
        }
        results.append(found[key] | {"score": round(score, 6), "predicted_rating": rating, "reason": why})
    shown = np.concatenate([cursors.decode(request.cursor), keys])
    return {
        "recommendation_id": uuid.uuid4().hex,
        "next_cursor": cursors.encode(shown) if chosen.more and len(shown) < cursors.MOST_SHOWN else None,
        "results": results,
    }
