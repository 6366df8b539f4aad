"""The lists that callers ask for: recommendations, similar items, search results and a ranking of given items."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...engine.arrays import Ints
from ...engine.data import Query
from ...engine.lists.page import Ask
from ...errors import NotFound
from ...models import Enrolment, Event, Item, Rule
from . import cursors, exposure, live, picks, wording
from .asking import Asking, Request, prepare
from .cards import cards
from .live import Live
from .picks import Picks

SHARED_ORDERS: dict[str, Callable[[Live, Ask], Picks]] = {
    "trending": picks.trending,
    "newest": picks.newest,
    "top_rated": picks.top_rated,
}
ORDERS = ("personal", *SHARED_ORDERS)
PATIENCE = 0.02  # seconds that a list waits for its turn, before it goes beside a slow one

_turn = threading.Lock()


def recommend(request: Request, order: str = "personal") -> dict[str, Any]:
    if order == "personal":
        # Threads that rank side by side lose a tenth of their time in handing the interpreter to and fro.
        in_turn = _turn.acquire(timeout=PATIENCE)
        try:
            return _serve(request, "recommendations", _personal)
        finally:
            if in_turn:
                _turn.release()
    return _serve(request, order, lambda asking: SHARED_ORDERS[order](asking.live, asking.ask))


def similar(request: Request, item_id: str) -> dict[str, Any]:
    keys = _keys([item_id])
    if not len(keys):
        raise NotFound(f"There is no item {item_id!r}.")
    return _serve(request, "similar", lambda asking: picks.similar(asking.live, asking.ask, keys))


def search(request: Request, text: str) -> dict[str, Any]:
    request = replace(request, include_seen=True)
    return _serve(request, "search", lambda asking: picks.matching(asking.live, asking.ask, text), text)


def rank(request: Request, item_ids: Sequence[str]) -> dict[str, Any]:
    """Those of the items that are on offer, seen or not."""
    keys = _keys(item_ids)
    request = replace(request, include_seen=True, limit=max(len(keys), 1))
    return _serve(request, "rank", lambda asking: picks.among(asking.live, asking.ask, keys))


def bare(request: Request, history: Callable[[Asking], Query] | None = None) -> list[tuple[str, float]]:
    """The ids and scores of `recommend`'s list, with no reasons worked out. `history` stands in for the stored one."""

    def pick(asking: Asking) -> Picks:
        if history:
            asking = replace(asking, ask=replace(asking.ask, query=history(asking)))
            asking.ask.allowed[asking.ask.query.items] = False
        return _personal(asking, explained=False)

    asking, chosen, found = _choose(replace(request, include_seen=True) if history else request, pick)
    keys = asking.live.stock.keys[chosen.items].tolist()
    return [(found[key]["item_id"], round(score, 6)) for key, score in zip(keys, chosen.scores.tolist(), strict=True)]


def warm_up() -> None:
    """Load the model and the compiled loops, with a list for whoever acted last."""
    latest = Event.objects.order_by("-pk").values_list("profile__external_id", flat=True).first()
    recommend(Request(user_id=latest, logged=False))


def _keys(item_ids: Sequence[str]) -> Ints:
    return np.array(Item.objects.filter(external_id__in=item_ids).values_list("pk", flat=True), np.int64)


def _personal(asking: Asking, explained: bool = True) -> Picks:
    pins = [items for rule, items in asking.rules if rule.action == Rule.Action.PIN and not len(asking.shown)]
    return picks.personal(asking.live, asking.ask, pins=pins, explained=explained)


def _choose(request: Request, pick: Callable[[Asking], Picks]) -> tuple[Asking, Picks, dict[int, dict[str, Any]]]:
    """The picks, and the cards of all the items that they name."""
    while True:
        asking = prepare(request)
        chosen, keys = pick(asking), asking.live.stock.keys
        cited = [item for reason in chosen.reasons for item in reason.items]
        found = cards(set(keys[[*chosen.items.tolist(), *cited]].tolist()))
        if all(key in found for key in keys[chosen.items].tolist()):
            return asking, chosen, found
        live.drop_missing()


def _serve(request: Request, kind: str, pick: Callable[[Asking], Picks], words: str = "") -> dict[str, Any]:
    asking, chosen, found = _choose(request, pick)
    query, ratings, all_keys = asking.ask.query, asking.live.model.ratings, asking.live.stock.keys
    keys, moment = all_keys[chosen.items].tolist(), time.time()
    stars = [None] * len(keys)
    if ratings is not None and keys:
        stars = ratings.predict(query, chosen.items, np.full(len(keys), moment)).astype(float).round(2).tolist()
    results, verbs = [], wording.verbs_for(query, chosen.reasons)
    for key, score, reason, rating in zip(keys, chosen.scores.tolist(), chosen.reasons, stars, strict=True):
        cited = [found.get(int(all_keys[one])) for one in reason.items]
        why = {
            "kind": reason.kind,
            "text": wording.sentence(
                reason, [card["title"] or card["item_id"] if card else None for card in cited], verbs
            ),
            "item_ids": [card["item_id"] for card in cited if card],
        }
        results.append(found[key] | {"score": round(score, 6), "predicted_rating": rating, "reason": why})

    impression = exposure.Served(
        recommendation_id=f"{int(moment):010x}{os.urandom(11).hex()}",  # in time order, which is quick to index
        micros=int(moment * 1e6),
        profile_id=asking.profile,
        placement=request.placement or kind,
        channel=request.channel,
        items=keys,
        sources=[reason.kind for reason in chosen.reasons],
        missed_search="" if keys or request.cursor else words,
    )
    if request.logged:
        exposure.note(impression, _enrolment(asking, impression) if kind == "recommendations" else None)
    shown = np.concatenate([asking.shown, keys])
    return {
        "recommendation_id": impression.recommendation_id,
        "next_cursor": cursors.encode(shown) if chosen.more and len(shown) < cursors.MOST_SHOWN else None,
        "results": results,
    }


def _enrolment(asking: Asking, impression: exposure.Served) -> Enrolment | None:
    experiment = asking.live.steering.experiment
    if experiment is None or asking.side is None or asking.profile is None:
        return None
    return Enrolment(experiment_id=experiment.pk, profile_id=asking.profile, arm=asking.side, micros=impression.micros)
