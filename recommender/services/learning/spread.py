"""The steps of a training that is spread over workers. They hand each other their results through the storage."""

import logging
from collections import Counter
from functools import cache, partial
from itertools import zip_longest
from typing import Any, NamedTuple

from ...engine import model as engine
from ...engine.progress import Progress, part
from ...engine.storage import UnreadableModel
from ..jobs import Attempt, Interrupted
from . import training, vault
from .snapshot import Snapshot

log = logging.getLogger(__name__)


class Step(NamedTuple):
    """A stage of one of the engine's plans, and the stretch of the job's progress that it stands for."""

    plan: str
    stage: str
    start: float
    end: float


def begin(attempt: Attempt, progress: Progress) -> list[list[Step]]:
    """Store the data, so that every stage learns from the same. Returns the stages in waves, the plans side by side."""
    stopwatch = training.Stopwatch(progress)
    stopwatch("Reading the data", 0)
    vault.delete(partial(_is_of_another_run, attempt))
    taken = training.read()
    vault.save(_entry(attempt, "data"), vars(taken))
    plans = [
        [[(name, stage) for stage in wave.stages] for wave in plan(taken.data).waves]
        for name, plan in engine.PLANS.items()
    ]
    waves = [[stage for wave in abreast for stage in wave] for abreast in zip_longest(*plans, fillvalue=[])]
    (start, end), steps = training.FITTING, []
    width = (end - start) / sum(map(len, waves))
    for wave in waves:
        steps.append([Step(*stage, start + width * at, start + width * (at + 1)) for at, stage in enumerate(wave)])
        start += width * len(wave)
    _save_times(attempt, "data", stopwatch)
    return steps


def take(attempt: Attempt, step: Step, progress: Progress) -> None:
    vault.delete_here(partial(_is_of_another_run, attempt))
    plan = engine.PLANS[step.plan](_snapshot(attempt).data)
    wave = next(wave for wave in plan.waves if step.stage in wave.stages)
    stopwatch = training.Stopwatch(part(progress, step.start, step.end))
    stopwatch(wave.title, 0)
    result = wave.run_one(step.stage, cache(partial(_result, attempt, step.plan)), stopwatch)
    progress(wave.title, step.end)  # if the job was cancelled meanwhile, nothing is left behind
    vault.save(_entry(attempt, step.plan, step.stage), result)
    _save_times(attempt, f"{step.plan}-{step.stage}", stopwatch)
    log.info("Job %s: %s %s took %.1f s", attempt.job, step.plan, step.stage, sum(stopwatch.seconds.values()))


def finish(attempt: Attempt, progress: Progress) -> str:
    """Returns what became of the new model, in words. Its report adds up the time of all workers."""
    taken, stopwatch = _snapshot(attempt), training.Stopwatch(progress)
    plans = {name: plan(taken.data) for name, plan in engine.PLANS.items()}
    stages = [f"{name}-{stage}" for name, plan in plans.items() for wave in plan.waves for stage in wave.stages]
    for stage in ("data", *stages):
        stopwatch.spent += Counter(_load(_entry(attempt, stage, "times")))
    products = {name: plan.assemble(partial(_result, attempt, name)) for name, plan in plans.items()}
    return training.publish(taken, *engine.put_together(**products), stopwatch)


def clear(attempt: Attempt) -> None:
    vault.delete(lambda name: name.startswith(_entry(attempt, "")))


def _entry(attempt: Attempt, *words: str) -> str:
    return "-".join(("run", str(attempt.job), str(attempt.number), *words))


def _is_of_another_run(attempt: Attempt, name: str) -> bool:
    return name.startswith("run-") and not name.startswith(_entry(attempt, ""))


def _snapshot(attempt: Attempt) -> Snapshot:
    return Snapshot(**_load(_entry(attempt, "data")))


def _result(attempt: Attempt, plan: str, stage: str) -> Any:
    return _load(_entry(attempt, plan, stage))


def _load(name: str) -> Any:
    try:
        return vault.load(name)
    except UnreadableModel as error:  # its stage may have met an outage, and passed without a result
        raise Interrupted(f"A stage's result is missing. Do all workers share the model storage? {error}") from error


def _save_times(attempt: Attempt, stage: str, stopwatch: training.Stopwatch) -> None:
    stopwatch.lap()
    vault.save(_entry(attempt, stage, "times"), dict(stopwatch.spent))
