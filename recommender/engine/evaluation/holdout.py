"""The full evaluation: train on the earlier events, and replay the later ones as serving would meet them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ..arrays import Floats
from ..data import Dataset, Kind
from ..lists import windows
from ..lists.feedback import Choices, pairs_of
from ..lists.sources import NAMES, Sources
from ..model import Model, train
from ..progress import Progress, part, silent
from ..stages import one_core
from .comparison import BASELINES, SERVED, Answer, answer, summarise
from .metrics import Estimate

HELD_OUT = 0.1
MOST_USERS = 3000
REFRESHES = 100  # of the trends, over the replay
LENGTHS = {"none": (0, 0), "1-4": (1, 4), "5-19": (5, 19), "20-99": (20, 99), "100+": (100, np.inf)}


def split(data: Dataset) -> windows.Window:
    """The last tenth of the events or, where they have no times, a random tenth of the pairs."""
    if windows.is_timed(data):
        cut = windows.cut_before(data.events.times, int(len(data.events) * (1 - HELD_OUT)))
        return windows.Window(slice(cut), slice(cut, None), timed=True)
    pairs, pair_of = np.unique(pairs_of(data.events), return_inverse=True)
    hidden = (np.random.default_rng(1).random(len(pairs)) < HELD_OUT)[pair_of]
    return windows.Window(~hidden, hidden, timed=False)


def evaluate(data: Dataset, progress: Progress = silent) -> dict[str, Any]:
    window = split(data)
    past, future = data.keep(window.past), data.keep(window.future)
    model, _ = train(past, part(progress, 0, 0.8))
    channels = model.sources.background.channels
    names = sorted({item.channel for item in data.items})
    everywhere = list(window.questions(past, future, MOST_USERS, by_channel=False))
    narrowed = [
        replace(question, items=question.items[channels[question.items] == channel], channel=channel)
        for question in (everywhere if len(names) > 1 else [])
        for channel in np.unique(channels[question.items]).tolist()
    ]
    answers: list[Answer] = []
    with one_core():
        for sources, question in _replay(model.sources, data, past, everywhere + narrowed, window.timed):
            progress("Asking for lists", 0.8 + 0.15 * len(answers) / len(everywhere + narrowed))
            answers.append(answer(sources, model.ranker, question))

    overall = [one for one in answers if one.question.channel < 0]
    by_channel = {
        name or "(none)": [one for one in answers if one.question.channel == channel] if narrowed else overall
        for channel, name in enumerate(names)
    }
    by_length = {
        name: [one for one in overall if low <= len(np.unique(one.question.query.items)) <= high]
        for name, (low, high) in LENGTHS.items()
    }
    sizes, few = np.bincount(channels), (SERVED, *BASELINES)
    progress("Predicting ratings", 0.95)
    return {
        "split": "time" if window.timed else "random",
        "events": {"trained": len(past.events), "held_out": len(future.events)},
        "overall": summarise(overall, dict.fromkeys((*few, *NAMES)), len(channels)),
        "by_channel": {
            name: summarise(group, few, int(size))
            for (name, group), size in zip(by_channel.items(), sizes, strict=True)
            if group
        },
        "by_history": {name: summarise(group, few, len(channels)) for name, group in by_length.items() if group},
        "ratings": _ratings(model, past, future),
    }


def _replay(
    sources: Sources, data: Dataset, past: Dataset, questions: Sequence[windows.Question], timed: bool
) -> Iterator[tuple[Sources, windows.Question]]:
    """Each question, with the trends as they stood before that user came back."""
    if not timed:
        yield from ((sources, question) for question in questions)
        return
    choices = Choices.of(data)
    weights = choices.weights * (choices.unit / sources.unit)
    done = past.events.times[-1]
    for place, question in enumerate(sorted(questions, key=lambda question: question.time)):
        if place % (len(questions) // REFRESHES + 1) == 0:
            new = (choices.began > done) & (choices.began < question.time)
            trends = sources.trends.after(choices.items[new], weights[new], choices.began[new], sources.size)
            sources, done = replace(sources, trends=trends), choices.began[new].max(initial=done)
        yield sources, question


def _ratings(model: Model, past: Dataset, future: Dataset) -> dict[str, Any] | None:
    rated = future.keep(future.events.kinds == Kind.RATING)
    if model.ratings is None or not len(rated.events):
        return None
    known = past.events[past.events.kinds == Kind.RATING]
    mean = float(known.values.mean())
    totals, counts = (np.bincount(known.items, weights, past.shape[1]) for weights in (known.values, None))
    item_means = (totals + 5 * mean) / (counts + 5)
    errors: dict[str, list[Floats]] = {SERVED: [], "item mean": [], "global mean": []}
    for user in np.random.default_rng(0).permutation(np.unique(rated.events.users))[:MOST_USERS].tolist():
        asked = rated.query(user)
        guesses: tuple[Floats | float, ...] = (
            model.ratings.predict(past.query(user), asked.items, asked.times),
            item_means[asked.items],
            mean,
        )
        for method, guess in zip(errors, guesses, strict=True):
            errors[method].append(guess - asked.values)
    methods = {}
    for method, parts in errors.items():
        misses = np.concatenate(parts)
        squared = asdict(Estimate.of(misses**2))
        root = {name: max(bound, 0) ** 0.5 for name, bound in squared.items()}
        methods[method] = {"mae": asdict(Estimate.of(np.abs(misses))), "rmse": root}
    return {"ratings": len(misses), "methods": methods}
