"""A simulated audience for the sample catalogue.

Every user, follow, rating and review is made up by this package. They give the demo something to learn from, and
say nothing about real people, the real novels and websites, or how accurate the recommender is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from recommender.sample.catalogue import Record
from recommender.sample.people import Person, draw_follows, draw_people
from recommender.sample.reviews import Reviewer
from recommender.sample.themes import membership
from recommender.sample.visits import Shelves, visit_times

# Chance that an item is rated; in shopping, only buyers rate.
RATING_RATE = {"shopping": 0.8, "websites": 0.22, "news": 0.28, "novels": 0.28}
# A parcel has to arrive, and a novel to be read, before it is rated.
DAYS_TO_JUDGE = {"shopping": (2, 7), "novels": (3, 12)}
REVIEW_RATE = 0.45

Step = tuple[datetime, Record]


@dataclass(frozen=True)
class Audience:
    users: list[Record]
    follows: list[Record]
    events: list[Record]  # Oldest first.


def simulate(items: list[Record], now: datetime, seed: int = 0) -> Audience:
    """Simulate 90 days of visits to the sample `items`, up to `now`. The same arguments give the same audience."""
    rng = np.random.default_rng(seed)
    themes = membership(items)
    people = draw_people(items, themes, rng)
    shelves = Shelves(items, themes, rng)
    reviewer = Reviewer(seed)

    steps: list[Step] = []
    for person, starts in zip(people, visit_times(people, now, rng), strict=True):
        steps.extend(step for step in _history(person, starts, items, shelves, rng) if step[0] <= now)
    steps.sort(key=lambda step: step[0])

    by_id = {item["item_id"]: item for item in items}
    for number, (time, event) in enumerate(steps, 1):
        event.update(timestamp=time.isoformat(), event_id=f"simulated-event-{number:05}")
        if event["kind"] == "rating" and rng.random() < REVIEW_RATE:
            event["text"] = reviewer.review(by_id[event["item_id"]], event["value"])
    return Audience([person.profile for person in people], draw_follows(people, rng), [event for _, event in steps])


def _history(
    person: Person, starts: list[datetime], items: list[Record], shelves: Shelves, rng: np.random.Generator
) -> Iterator[Step]:
    """Everything that one person does. They react to an item on first sight; later returns are only views."""
    appeal = shelves.appeal(person)
    opinions = 2.35 + 1.7 * person.liking + shelves.quality + rng.normal(0, 0.5, len(items))
    seen: set[int] = set()
    for time in starts:
        for index in shelves.browse(person, appeal, time).tolist():
            ids = {"user_id": person.profile["user_id"], "item_id": items[index]["item_id"]}
            yield time, {**ids, "kind": "view"}
            if index not in seen:
                seen.add(index)
                appeal[index] *= shelves.return_rate[index]
                for when, action in _reactions(items[index]["channel"], opinions[index], person.rating_bias, time, rng):
                    if action["kind"] == "dislike":
                        appeal[index] = 0
                    yield when, {**ids, **action}
            time += timedelta(seconds=int(rng.integers(100, 360)))


def _reactions(channel: str, opinion: float, bias: float, viewed: datetime, rng: np.random.Generator) -> Iterator[Step]:
    """What follows a view, given the person's private opinion of the item in stars."""
    if opinion < 2.6 and rng.random() < 0.35:
        yield viewed + timedelta(seconds=10), {"kind": "dislike"}
        return
    keenness = 1 / (1 + np.exp(-2.5 * (opinion - 4)))
    if rng.random() < 0.32 * keenness:
        yield viewed + timedelta(seconds=25), {"kind": "favorite"}
    if channel == "shopping":
        if rng.random() > 0.12 + 0.4 * keenness:
            return
        yield viewed + timedelta(seconds=40), {"kind": "cart"}
        if rng.random() > 0.65:
            return
        yield viewed + timedelta(seconds=80), {"kind": "purchase"}
    if rng.random() < RATING_RATE[channel]:
        days = int(rng.integers(*DAYS_TO_JUDGE[channel])) if channel in DAYS_TO_JUDGE else 0
        stars = min(max(round(2 * (opinion + bias)) / 2, 0.5), 5.0)
        yield viewed + timedelta(days=days, seconds=90), {"kind": "rating", "value": stars}
