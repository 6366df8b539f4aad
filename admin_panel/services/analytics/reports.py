"""The analytics pages, each a period and its figures."""

from collections.abc import Callable
from typing import Any

from recommender.errors import NotFound

from . import activity, columns, groups, popularity, served
from .scope import Asked, Figure, Scope
from .tables import EVENTS

OF_EVENTS: dict[str, dict[str, Callable[[Scope], Figure]]] = {
    "overview": {
        "totals": activity.totals,
        "activity": activity.over_time,
        "funnel": activity.funnel,
        "hours": activity.by_hour,
    },
    "engagement": {
        "retention": activity.retention,
        "ratings": activity.ratings,
        "top": popularity.top,
        "rising": popularity.rising,
    },
    "segments": {"segments": groups.segments, "groups": groups.content_groups, "topics": groups.topics},
}
NAMES = (*OF_EVENTS, "lists")


def make(name: str, asked: Asked, *, personal: bool) -> dict[str, Any]:
    """What one person alone searched for may name them, so it is given only if `personal`."""
    if name == "lists":
        scope = served.scope(asked)
        missed = served.missed_searches(scope, fewest_people=0 if personal else 2)
        figures = served.results(scope) | {"coverage": served.coverage(scope), "searches": missed}
    elif name in OF_EVENTS:
        scope = Scope(columns.current(EVENTS), asked)
        figures = {title: count(scope) for title, count in OF_EVENTS[name].items()}
    else:
        raise NotFound("There is no such report.")
    return {"period": scope.describe(), "figures": figures}
