"""From a caller's request to the engine's `Ask`: the user's history, the filters, the rules and the experiment."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine.arrays import Ints, Mask
from ...engine.lists.page import Ask
from ...engine.lists.policy import DEFAULT_NOVELTY
from ...errors import Fault, InvalidInput
from ...models import Channel, Rule
from . import cursors, live, steering, subjects
from .live import Live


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
    placement: str = ""  # where the list is shown, for analytics; by default, the kind of list
    logged: bool = True  # false for a list that nobody but staff will see
    rules: Sequence[Rule] | None = None  # in place of the stored ones, for a preview


@dataclass(frozen=True)
class Asking:
    live: Live
    ask: Ask
    profile: int | None
    shown: Ints  # the keys of the pages before
    rules: Sequence[tuple[Rule, Mask]]  # those in force
    side: int | None  # of the running experiment


def prepare(request: Request) -> Asking:
    active = live.current()
    side, arm = active.steering.arm(request.user_id)
    now = active if arm.model in (None, active.version) else live.current(arm.model)
    if arm.baseline:
        now = replace(now, model=now.model.as_baseline("popular"))
    stock, moment, subject = now.stock, time.time(), subjects.read(now, request.user_id)
    allowed = stock.eligible(moment, _channel(request.channel, now), request.categories, request.titled)
    rules = steering.in_force(active.steering.rules if request.rules is None else request.rules, stock, moment)
    rules = [(rule, items) for rule, items in rules if arm.rules or rule.action == Rule.Action.BLOCK]
    for rule, items in rules:
        if rule.action == Rule.Action.BLOCK:
            allowed &= ~items
    shown = cursors.decode(request.cursor)
    earlier = stock.indices(shown)
    earlier = earlier[earlier >= 0]
    allowed[earlier] = False
    if not request.include_seen:
        allowed[subject.query.items] = False
    novelties = (request.novelty, subject.novelty, arm.novelty, DEFAULT_NOVELTY)
    ask = Ask(
        query=subject.query,
        allowed=allowed,
        limit=max(min(request.limit, cursors.MOST_SHOWN - len(shown)), 1),
        earlier=earlier,
        novelty=next(value for value in novelties if value is not None),
        dials=subject.dials,
        staleness=stock.staleness(moment),
        promotion=steering.pulls(rules),
        newcomers=now.newcomers(moment),
        seed=subject.seed,
    )
    return Asking(now, ask, subject.key, shown, rules, side)


def _channel(name: str, now: Live) -> str:
    """As it is stored, whatever the caller's letter case."""
    if not name or name in now.stock.channels:
        return name
    for stored in Channel.objects.values_list("name", flat=True):
        if stored.casefold() == name.casefold():
            return stored
    message = f"There is no channel {name!r}."
    raise InvalidInput(message, [Fault(message, "channel")])
