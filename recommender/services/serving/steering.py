"""Staff's say in the lists: rules, and the running experiment."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import F

from ...engine.arrays import Floats, Mask
from ...models import Experiment, Rule, State
from ..rows import seconds
from .stock import Stock

PULLS: dict[str, float] = {Rule.Action.BOOST: 2.5, Rule.Action.BURY: -8.0}  # log-odds


@dataclass(frozen=True)
class Arm:
    """How lists are made for the users of one side of an experiment. The defaults are how they are made for all."""

    model: int | None = None  # a version, in place of the active one
    novelty: float | None = None  # for users who have not set their own
    rules: bool = True  # blocks hold all the same: they may be there for the law's sake
    baseline: bool = False  # the most popular items, for everyone alike


@dataclass(frozen=True)
class Steering:
    rules: Sequence[Rule]
    experiment: Experiment | None

    @classmethod
    def load(cls) -> "Steering":
        return cls(list(Rule.objects.order_by("pk")), Experiment.objects.filter(running=True).first())

    def arm(self, user_id: str | None) -> tuple[int | None, Arm]:
        """The user's side of the running experiment, if they are in one, and its setting."""
        if self.experiment is None or user_id is None:
            return None, Arm()
        side = assign(self.experiment.salt, user_id)
        return side, Arm(**self.experiment.arms[side])


def publish() -> None:
    """Call in the transaction that changes a rule or an experiment, and every server follows on its next request."""
    State.objects.update(steering=F("steering") + 1)


def assign(salt: str, user_id: str) -> int:
    """0 or 1, and always the same."""
    return hashlib.sha256(f"{salt}:{user_id}".encode()).digest()[0] & 1


def in_force(rules: Sequence[Rule], stock: Stock, now: float) -> list[tuple[Rule, Mask]]:
    """The rules that hold at this moment, each with the items that it is about."""
    return [
        (rule, stock.having(rule.channel, [rule.category] if rule.category else (), rule.item_id))
        for rule in rules
        if (seconds(rule.starts_at) or -np.inf) <= now < (seconds(rule.ends_at) or np.inf)
    ]


def pulls(rules: Sequence[tuple[Rule, Mask]]) -> Floats | None:
    """What boosts and burials add to each item's log-odds, if there are any."""
    found = [np.float32(PULLS[rule.action]) * items for rule, items in rules if rule.action in PULLS]
    return np.sum(found, axis=0) if found else None
