"""Training as a plan of pure stages, which threads can work through in memory, or workers on other machines.

A plan depends on the data alone, so every process that holds the data makes the same one. A stage reads only the
results of earlier waves, and its own result must be something that `storage` can save.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from threadpoolctl import threadpool_limits

from .progress import Progress, part, silent

MOST_THREADS = 4  # each holds a stage's working memory

Results = Callable[[str], Any]  # what the stage of that name returned
Stage = Callable[[Results, Progress], Any]
Product = TypeVar("Product")


@dataclass(frozen=True)
class Wave:
    """Stages that do not depend on each other, the longest first."""

    title: str
    ends: float  # the share of the plan that is done after it
    stages: dict[str, Stage]

    def run_one(self, name: str, results: Results, progress: Progress) -> Any:
        """With as many BLAS threads as `Plan.run` allows it, since their number can change the order of a sum."""
        with threadpool_limits(1 if len(self.stages) > 1 else None, "blas"):
            return self.stages[name](results, progress)


@dataclass(frozen=True)
class Plan(Generic[Product]):
    waves: Sequence[Wave]
    assemble: Callable[[Results], Product]

    def run(self, progress: Progress = silent) -> Product:
        """All of it in this process. `progress` is called on the caller's thread."""
        done: dict[str, Any] = {}
        start = 0.0
        for wave in self.waves:
            done |= _run_wave(wave, done.__getitem__, part(progress, start, wave.ends))
            start = wave.ends
        return self.assemble(done.__getitem__)


def one_core() -> threadpool_limits:
    """For many small sums, as in a run of lists. NumPy's and SciPy's threads would spin in each other's way."""
    return threadpool_limits(1, "blas")


@contextmanager
def threads() -> Iterator[Executor]:
    """A thread for each core, each of which keeps to that one core."""
    with one_core():
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


def _run_wave(wave: Wave, results: Results, progress: Progress) -> dict[str, Any]:
    if len(wave.stages) == 1:
        progress(wave.title, 0)
        return {name: stage(results, progress) for name, stage in wave.stages.items()}
    done: dict[str, Any] = {}
    with threads() as pool:
        for name, future in {name: pool.submit(stage, results, silent) for name, stage in wave.stages.items()}.items():
            progress(wave.title, len(done) / len(wave.stages))
            done[name] = future.result()
    return done
