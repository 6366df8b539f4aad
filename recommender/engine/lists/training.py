"""From a data set to sources and a ranker: tune, label windows, boost, check, and refit on everything."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ..data import Dataset
from ..evaluation import comparison
from ..progress import Progress, part, silent
from ..stages import Plan, Results, Stage, Wave
from ..topics.model import Topics
from . import ranker, windows
from .examples import Examples
from .ranker import Ranker
from .scorers.themes import TopicMatch
from .sources import Background, Settings, Sources
from .trends import half_lives
from .tuning import tune

QUESTIONS = 4000  # of each window
TUNED = 2000  # questions that choose the settings
CHECKED = 1000  # questions behind the report


@dataclass(frozen=True)
class Trained:
    sources: Sources
    ranker: Ranker
    report: dict[str, Any]


def train(data: Dataset, progress: Progress = silent) -> Trained:
    return plan(data).run(progress)


def plan(data: Dataset) -> Plan[Trained]:
    cuts = {f"window-{place}": window for place, window in enumerate(windows.plan(data))}
    ordered = list(cuts.values())
    unlabelled = np.ones(len(data.events), np.bool_)
    for window in ordered:
        unlabelled[window.future] = False
    late_reviews = (data.events.reviews[~unlabelled] >= 0).any()

    def ask(window: windows.Window, most: int) -> tuple[Dataset, list[windows.Question]]:
        past = data.keep(window.past)
        return past, list(window.questions(past, data.keep(window.future), most))

    def background(results: Results, progress: Progress) -> Background:
        return Background.fit(data.keep(unlabelled), half_lives(len(data.events)))

    def settings(results: Results, progress: Progress) -> Settings:
        return tune(*ask(ordered[-2], TUNED)) if len(ordered) > 1 else tune(data, [])

    def final(results: Results, progress: Progress) -> Sources:
        return Sources.fit(data, results("background"), results("settings"))

    def label(window: windows.Window, results: Results, progress: Progress) -> tuple[Examples, Sources | None]:
        past, questions = ask(window, QUESTIONS)
        sources = Sources.fit(past, results("background"), results("settings"))
        return Examples.of(sources, questions), sources if window is ordered[-1] else None

    def boost(results: Results, progress: Progress) -> tuple[Ranker, dict[str, Any]]:
        labelled = [results(name) for name in cuts]
        served, checked, gains = ranker.fit([examples for examples, _ in labelled], part(progress, 0, 0.8))
        progress("Checking the model", 0.8)
        report = {"settings": asdict(results("settings")), "trees": len(served.forest.leaves), "features": gains}
        if labelled:
            report["lists"] = comparison.against_baselines(labelled[-1][1], checked, ask(ordered[-1], CHECKED)[1])
        return served, report

    def topics(results: Results, progress: Progress) -> TopicMatch:
        return TopicMatch.of(Topics.fit(data))

    def assemble(results: Results) -> Trained:
        sources = results("sources")
        if late_reviews:
            sources = replace(sources, background=replace(sources.background, topics=results("topics")))
        return Trained(sources, *results("ranker"))

    labels: dict[str, Stage] = {name: partial(label, window) for name, window in cuts.items()}
    waves = [
        Wave("Reading the catalogue's text", 0.05, {"background": background}),
        Wave("Tuning the sources", 0.15, {"settings": settings}),
        Wave("Labelling windows", 0.65, {**labels, "sources": final}),  # last, as it then stays in memory
        Wave("Boosting the ranker", 0.95, {"ranker": boost}),
    ]
    if late_reviews:
        waves.append(Wave("Reading the latest reviews", 1, {"topics": topics}))
    return Plan(waves, assemble)
