"""The served lists beside the baselines, on the same questions."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..lists.page import Ask, make_page
from ..lists.ranker import Ranker
from ..lists.selection import best
from ..lists.sources import NAMES, Sources
from ..lists.windows import Question
from ..stages import one_core
from .metrics import Estimate, K, accuracy

SERVED = "served"
BASELINES = ("popular", "trending")
CLEARLY_WORSE = 0.05  # a share of the baseline's NDCG
FEWEST_USERS = 30  # below which no interval can be trusted to refuse a model


@dataclass(frozen=True)
class Answer:
    """What each method showed for one question."""

    question: Question
    lists: dict[str, Ints]
    novelty: dict[str, float]


def answer(sources: Sources, ranker: Ranker, question: Question) -> Answer:
    allowed = question.allowed(sources.background.channels)
    page = make_page(sources, ranker, Ask(question.query, allowed, K))
    alone = (best(*scores, allowed, K) for scores in page.candidates.scores)
    lists = {SERVED: page.items} | {name: found[found >= 0] for name, found in zip(NAMES, alone, strict=True)}
    people = sources.trends.people
    total = people.sum() + len(people)
    bits = {name: -np.log2((people[items] + 1) / total).sum() / max(len(items), 1) for name, items in lists.items()}
    return Answer(question, lists, bits)


def summarise(answers: Sequence[Answer], methods: Iterable[str], catalogue: int) -> dict[str, Any]:
    """For each method that showed anything, each measure with its interval. Novelty is in bits of surprise."""
    table = {}
    for method in methods:
        if shown := [one for one in answers if len(one.lists[method])]:
            rows = [accuracy(one.lists[method], one.question.items) for one in answers]
            estimates = {measure: Estimate.of(np.array([row[measure] for row in rows])) for measure in rows[0]}
            estimates["coverage"] = _coverage([one.lists[method] for one in shown], catalogue)
            estimates["novelty"] = Estimate.of(np.array([one.novelty[method] for one in shown]))
            table[method] = {measure: asdict(estimate) for measure, estimate in estimates.items()}
    return {"users": len(answers), "methods": table}


def against_baselines(sources: Sources, ranker: Ranker, questions: Sequence[Question]) -> dict[str, Any]:
    """The report that each model carries. The verdict is `beaten` where the better baseline is clearly ahead."""
    with one_core():
        answers = [answer(sources, ranker, question) for question in questions]
    report = summarise(answers, (SERVED, *BASELINES), sources.size) | {"verdict": "too few users"}
    if len(answers) >= FEWEST_USERS:
        rival = max(BASELINES, key=lambda method: _ndcgs(answers, method).mean())
        ours, theirs = _ndcgs(answers, SERVED), _ndcgs(answers, rival)
        beaten = Estimate.of(ours - theirs * (1 - CLEARLY_WORSE)).high < 0
        report |= {"verdict": "beaten" if beaten else "passed", "baseline": rival}
    return report


def _ndcgs(answers: Sequence[Answer], method: str) -> Floats:
    return np.array([accuracy(one.lists[method], one.question.items)["ndcg"] for one in answers])


def _coverage(lists: Sequence[Ints], catalogue: int) -> Estimate:
    """The share of the catalogue that was shown. Its interval is the jackknife's, over users."""
    counts = np.bincount(np.concatenate(lists))
    own = np.array([np.count_nonzero(counts[items] == 1) for items in lists])
    share, margin = np.count_nonzero(counts) / catalogue, 1.96 * own.std() * (len(lists) - 1) ** 0.5 / catalogue
    return Estimate(float(share), float(max(share - margin, 0)), float(min(share + margin, 1)))
