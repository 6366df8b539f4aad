"""From a data set to sources and a ranker: tune, label windows, boost, check, and refit on everything."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from ..data import Dataset
from ..evaluation import comparison
from ..progress import Progress, part, silent
from ..topics.model import Topics
from . import ranker, windows
from .examples import Examples
from .ranker import Ranker
from .scorers.themes import TopicMatch
from .sources import Background, Settings, Sources
from .trends import half_lives
from .tuning import tune

QUESTIONS = 2000  # of each window
CHECKED = 1000  # questions behind the report
MOST_THREADS = 4  # each holds a window's sources in memory


@dataclass(frozen=True)
class Trained:
    sources: Sources
    ranker: Ranker
    report: dict[str, Any]


def train(data: Dataset, progress: Progress = silent) -> Trained:
    progress("Reading the catalogue's text", 0)
    plan = windows.plan(data)
    unlabelled = np.ones(len(data.events), np.bool_)
    for window in plan:
        unlabelled[window.future] = False
    background = Background.fit(data.keep(unlabelled), half_lives(len(data.events)))

    def ask(window: windows.Window, most: int) -> tuple[Dataset, list[windows.Question]]:
        past = data.keep(window.past)
        return past, list(window.questions(past, data.keep(window.future), most))

    def label(window: windows.Window) -> tuple[Examples, Sources | None]:
        past, questions = ask(window, QUESTIONS)
        sources = Sources.fit(past, background, settings)
        return Examples.of(sources, questions), sources if window is plan[-1] else None

    progress("Tuning the sources", 0.05)
    settings: Settings = tune(*ask(plan[-2], QUESTIONS)) if len(plan) > 1 else tune(data, [])
    labelled = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    try:
        with threadpool_limits(1, "blas"):
            final = pool.submit(Sources.fit, data, background, settings)
            progress("Labelling windows", 0.15)
            for result in pool.map(label, plan):
                labelled.append(result)
                progress("Labelling windows", 0.15 + 0.5 * len(labelled) / len(plan))
            sources = final.result()
    finally:
        pool.shutdown(cancel_futures=True)

    served, checked, gains = ranker.fit([examples for examples, _ in labelled], part(progress, 0.65, 0.9))
    progress("Checking the model", 0.9)
    report: dict[str, Any] = {"settings": asdict(settings), "trees": len(served.forest.leaves), "features": gains}
    if labelled and (before := labelled[-1][1]):
        report["lists"] = comparison.against_baselines(before, checked, ask(plan[-1], CHECKED)[1])
    if (data.events.reviews[~unlabelled] >= 0).any():
        sources = replace(sources, background=replace(background, topics=TopicMatch.of(Topics.fit(data))))
    return Trained(sources, served, report)
