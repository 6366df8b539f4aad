"""Starting, stopping and judging experiments.

The sample is the first users of each arm, each watched for the same number of hours. So the verdict is reached once
and does not move afterwards, and looking early or often cannot make a winner out of chance.
"""

import secrets
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from django.db import IntegrityError, transaction
from django.utils import timezone

from recommender.engine.arrays import Floats, Ints
from recommender.errors import InvalidInput, NotFound
from recommender.models import Enrolment, Event, Experiment, ModelVersion
from recommender.services.learning import versions
from recommender.services.serving import steering
from recommender.services.site.visible import moment

from ..models import Plan
from . import intervals
from .analytics import columns
from .analytics.columns import Columns
from .analytics.scope import HOUR
from .analytics.tables import EVENTS, integers

Kind, Goal = Event.Kind, Plan.Goal


def get(key: int) -> Experiment:
    if experiment := Experiment.objects.filter(pk=key).first():
        return experiment
    raise NotFound("There is no such experiment.")


def start(*, name: str, arms: Sequence[dict[str, Any]], planned_users: int, goal: str, hours: float) -> Experiment:
    settings = [steering.Arm(**arm) for arm in arms]
    for key in {arm.model for arm in settings if arm.model is not None}:
        version = ModelVersion.objects.filter(pk=key).first()
        if version is None or not versions.is_readable(version):
            raise InvalidInput("That model version is no longer kept, or cannot be read.")
    try:
        with transaction.atomic():
            experiment = Experiment.objects.create(
                name=name, arms=[*map(asdict, settings)], planned_users=planned_users, salt=secrets.token_hex(16)
            )
            Plan.objects.create(experiment=experiment, goal=goal, hours=hours)
            steering.publish()
    except IntegrityError:
        raise InvalidInput("Another experiment is running. Stop it first.") from None
    return experiment


@transaction.atomic
def stop(experiment: Experiment) -> None:
    if not Experiment.objects.filter(pk=experiment.pk, running=True).update(running=False, stopped_at=timezone.now()):
        raise InvalidInput("This experiment has already stopped.")
    steering.publish()


def describe(found: Sequence[Experiment]) -> list[dict[str, Any]]:
    events = columns.current(EVENTS)
    fields = ("name", "arms", "planned_users", "running", "started_at", "stopped_at")
    return [{"key": one.pk} | {name: getattr(one, name) for name in fields} | _results(one, events) for one in found]


def _results(experiment: Experiment, events: Columns) -> dict[str, Any]:
    plan = Plan.objects.filter(experiment=experiment).first() or Plan()
    table = f"{Enrolment._meta.db_table} WHERE experiment_id = %s"
    profiles, sides, began = integers(["profile_id", "arm", "micros"], table, [experiment.pk])
    order = np.lexsort([profiles, began])
    samples = [order[sides[order] == side][: experiment.planned_users] for side in (0, 1)]
    until, watched = int((experiment.stopped_at or timezone.now()).timestamp() * 1e6), int(plan.hours * HOUR)

    measures: dict[str, dict[str, Any]] = {}
    if min(map(len, samples)) >= 2:
        for goal, values in _outcomes(events, profiles, began, np.minimum(began + watched, until)).items():
            compare = intervals.of_means if goal == Goal.EVENTS else intervals.of_shares
            first, second, lead = compare(values[samples[0]], values[samples[1]])
            measures[goal.value] = {"arms": [asdict(first), asdict(second)], "lead": asdict(lead)}

    full = min(map(len, samples)) == experiment.planned_users
    closes = int(max(began[sample[-1]] for sample in samples)) + watched if full else None
    verdict = None
    if closes is not None and closes <= until:
        gap = measures[plan.goal]["lead"]
        verdict = "B" if gap["low"] > 0 else "A" if gap["high"] < 0 else "tie"
    return {
        "goal": plan.goal,
        "hours": plan.hours,
        "enrolled": np.bincount(sides, minlength=2).tolist(),
        "measures": measures,
        "closes_at": moment(closes),
        "verdict": verdict,
    }


def _outcomes(events: Columns, profiles: Ints, began: Ints, ended: Ints) -> dict[Plan.Goal, Floats]:
    """For each enrolled user, what they did while they were watched."""
    span = slice(*np.searchsorted(events["micros"], [began.min(), ended.max()]))
    actors, micros = events["profile"][span], events["micros"][span]
    places = np.full(max(profiles.max(), actors.max(initial=0)) + 1, -1)
    places[profiles] = np.arange(len(profiles))
    users, kinds = places[actors], events["kind"][span]
    counted = (users >= 0) & (micros >= began[users]) & (micros < ended[users]) & (kinds != Kind.DISLIKE.value)

    def count(chosen: np.ndarray | bool) -> Floats:
        return np.bincount(users[counted & chosen], minlength=len(profiles)).astype(np.float64)

    return {
        Goal.CLICKED: np.sign(count(events["via"][span] != 0)),
        Goal.WANTED: np.sign(count(np.isin(kinds, [Kind.FAVORITE, Kind.CART, Kind.PURCHASE]))),
        Goal.BOUGHT: np.sign(count(kinds == Kind.PURCHASE.value)),
        Goal.EVENTS: count(True),
    }
