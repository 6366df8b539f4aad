"""Training on the stored data, and deciding whether the result may serve."""

import time
from collections import Counter
from dataclasses import replace
from typing import Any

from django.db import transaction

from ...engine import model as engine
from ...engine import repeats
from ...engine.progress import Progress, part
from ...models import Lookalike, Profile, State
from ...processes import give_back_memory
from .. import jobs
from . import snapshot, versions
from .snapshot import Snapshot

FITTING = (0.05, 0.95)  # the part of the progress between reading the data and publishing


def read() -> Snapshot:
    """The stored data as models learn from it: repeated submissions count once."""
    taken = snapshot.take()
    return replace(taken, data=replace(taken.data, events=repeats.without_repeats(taken.data.events)))


def train(progress: Progress) -> str:
    """All of it in this process. Returns what became of the new model, in words."""
    stopwatch = Stopwatch(progress)
    stopwatch("Reading the data", 0)
    taken, fitting = read(), part(stopwatch, *FITTING)

    def between_steps(stage: str, done: float) -> None:
        give_back_memory()
        fitting(stage, done)

    return publish(taken, *engine.train(taken.data, between_steps), stopwatch)


def publish(taken: Snapshot, model: engine.Model, report: dict[str, Any], stopwatch: "Stopwatch") -> str:
    """Store a fitted model, and activate it unless the active one has the better record."""
    stopwatch("Looking for near-identical accounts", FITTING[1])
    _list_lookalikes(taken)
    stopwatch("Saving the model", 0.98)

    check = report.get("lists", {})
    rival = check["baseline"] if check.get("verdict") == "beaten" else None
    active = State.objects.get().model
    keep_active = bool(rival and active and active.proven and versions.is_readable(active))
    if rival and not keep_active:
        model = model.as_baseline(rival)
    version = versions.save(model=model, snapshot=taken, report=report | {"seconds": stopwatch.seconds})
    stopwatch("Saving the model", 0.99)  # the last chance to cancel
    if not keep_active:
        versions.activate(version)
    versions.prune()
    if keep_active:
        return f"The new model did worse than the {rival} baseline, so model {active and active.name} stays active."
    if rival:
        return f"The new model did worse than the {rival} baseline, so model {version.name} serves that baseline."
    return f"Model {version.name} is active, trained on {version.events:,} events."


def _list_lookalikes(taken: Snapshot) -> None:
    keys = taken.user_keys.tolist()
    pairs = [(keys[one], keys[other], length) for one, other, length in repeats.near_identical(taken.data)]
    jobs.reconnect()
    with transaction.atomic():
        present = Profile.objects.only("pk").in_bulk({key for pair in pairs for key in pair[:2]})
        Lookalike.objects.all().delete()
        Lookalike.objects.bulk_create(
            Lookalike(first_id=one, second_id=other, ratings=length)
            for one, other, length in pairs
            if one in present and other in present
        )


class Stopwatch:
    """Passes progress on, and adds up the time spent in each stage."""

    def __init__(self, progress: Progress) -> None:
        self.spent = Counter[str]()  # microseconds
        self._progress, self._stage, self._since = progress, "", time.monotonic()

    def __call__(self, stage: str, done: float) -> None:
        self.lap()
        self._stage = stage
        self._progress(stage, done)

    def lap(self) -> None:
        now = time.monotonic()
        self.spent[self._stage] += round((now - self._since) * 1e6)
        self._since = now

    @property
    def seconds(self) -> dict[str, float]:
        return {stage: round(micros / 1e6, 2) for stage, micros in self.spent.items() if stage}
