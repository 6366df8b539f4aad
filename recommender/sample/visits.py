"""When the simulated people visit, and which items they open."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np

from recommender.sample.catalogue import CHANNELS, Record
from recommender.sample.people import DAYS, Person

VISITS = 4200
# Relative traffic: a lunchtime bump and an evening peak, and busier weekends (Monday first).
HOURLY = (3, 2, 1, 1, 1, 2, 4, 8, 10, 9, 8, 9, 13, 12, 9, 8, 9, 11, 14, 18, 20, 18, 12, 6)
WEEKLY = (0.9, 0.85, 0.9, 0.9, 1.0, 1.3, 1.4)
NEWS_HALF_LIFE_HOURS = 18
# Chance of opening an item again, relative to the first time.
RETURN_RATE = {"shopping": 0.15, "websites": 0.4, "news": 0.0, "novels": 0.1}


def visit_times(people: list[Person], now: datetime, rng: np.random.Generator) -> Iterator[list[datetime]]:
    """For each person, the starts of their visits in order. Everyone visits at least once."""
    hours_ago = np.arange(1, DAYS * 24)
    hours = [now.replace(minute=0, second=0, microsecond=0) - timedelta(hours=int(ago)) for ago in hours_ago]
    rhythm = np.array([HOURLY[hour.hour] * WEEKLY[hour.weekday()] for hour in hours])
    exposure = np.array([person.activity * (person.joined - person.left) for person in people])
    counts = 1 + rng.multinomial(VISITS - len(people), exposure / exposure.sum())
    for person, count in zip(people, counts, strict=True):
        weights = rhythm * ((hours_ago <= person.joined * 24) & (hours_ago >= person.left * 24))
        slots = rng.choice(len(hours), count, p=weights / weights.sum())
        yield sorted(hours[slot] + timedelta(seconds=int(rng.integers(3600))) for slot in slots)


class Shelves:
    """The catalogue as a simulated visitor meets it. Arrays have one entry per item."""

    def __init__(self, items: list[Record], membership: np.ndarray, rng: np.random.Generator) -> None:
        self.rng = rng
        self.quality = rng.normal(0, 0.35, len(items))
        # The floor lets a visit stray from its theme now and then.
        self.on_theme = membership**2 + 0.018
        self.channel = np.array([CHANNELS.index(item["channel"]) for item in items])
        self.return_rate = np.array([RETURN_RATE[item["channel"]] for item in items])
        self.popularity = np.exp(0.6 * self.quality + rng.normal(0, 0.3, len(items)))
        self.news = np.flatnonzero(["published_at" in item for item in items])
        self.published = np.array([datetime.fromisoformat(items[i]["published_at"]).timestamp() for i in self.news])

    def appeal(self, person: Person) -> np.ndarray:
        """How strongly each item draws this person before they have seen any."""
        return self.popularity * person.channels[self.channel] * np.exp(1.5 * person.liking)

    def browse(self, person: Person, appeal: np.ndarray, start: datetime) -> np.ndarray:
        """The items opened in one visit, which keeps to one of the person's themes and leans to one channel."""
        weights = appeal * self.on_theme[self.rng.choice(len(person.themes), p=person.themes)]
        weights[self.channel == self.rng.integers(len(CHANNELS))] *= 4
        age = (start.timestamp() - self.published) / 3600
        # Few stories are fresh at any moment, so those few must weigh far more than an evergreen item.
        freshness = 70 * 0.5 ** (np.maximum(age, 0) / NEWS_HALF_LIFE_HOURS) + 0.5
        weights[self.news] *= np.where(age > 0, freshness, 0)
        length = min(1 + self.rng.poisson(2.2), np.count_nonzero(weights))
        # Sorting weights over exponential noise samples without replacement.
        return np.argsort(-weights / self.rng.exponential(size=len(weights)))[:length]
