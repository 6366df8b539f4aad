"""Simulated people: their tastes, habits and profiles, and who follows whom. None stands for a real person."""

from dataclasses import dataclass

import numpy as np

from recommender.sample.catalogue import CHANNELS, Record
from recommender.sample.themes import THEMES

PEOPLE = 400
DAYS = 90


@dataclass(frozen=True)
class Person:
    profile: Record
    themes: np.ndarray  # (themes,), sums to 1
    channels: np.ndarray  # (channels,), sums to 1
    liking: np.ndarray  # (items,), from 0 for no interest to about 1.5 for a loved theme by a favourite creator
    rating_bias: float
    activity: float  # Visits a day, relative to other people.
    joined: float  # Days before now.
    left: float  # Days before now; 0 for someone who still visits.


def draw_people(items: list[Record], membership: np.ndarray, rng: np.random.Generator) -> list[Person]:
    creators = np.array([item.get("creator", "") for item in items])
    return [_person(f"simulated-{number:03}", creators, membership, rng) for number in range(1, PEOPLE + 1)]


def draw_follows(people: list[Person], rng: np.random.Generator) -> list[Record]:
    """People mostly follow active people of similar taste, and now and then anyone."""
    tastes = np.array([person.themes / np.linalg.norm(person.themes) for person in people])
    pull = ((tastes @ tastes.T) ** 4 + 0.01) * [person.activity for person in people]
    np.fill_diagonal(pull, 0)
    return [
        {"user_id": person.profile["user_id"], "followee_id": people[other].profile["user_id"]}
        for person, weights in zip(people, pull, strict=True)
        for other in rng.choice(len(people), rng.integers(9), replace=False, p=weights / weights.sum())
    ]


def _person(user_id: str, creators: np.ndarray, membership: np.ndarray, rng: np.random.Generator) -> Person:
    chosen = rng.choice(len(THEMES), rng.integers(2, 4), replace=False)
    themes = np.zeros(len(THEMES))
    themes[chosen] = np.sort(rng.dirichlet(np.full(len(chosen), 5.0)))[::-1]

    liking = np.minimum(np.sqrt(themes / themes.max()) @ membership, 1.1)
    candidates = liking**2 * (creators != "")
    favourites = creators[rng.choice(len(creators), 4, p=candidates / candidates.sum())]
    liking += 0.4 * np.isin(creators, favourites)

    joined = DAYS if rng.random() < 0.55 else rng.uniform(2, DAYS)
    return Person(
        profile=_profile(user_id, chosen, rng),
        themes=themes,
        channels=rng.dirichlet(np.full(len(CHANNELS), 4.0)),
        liking=liking,
        rating_bias=rng.normal(0, 0.35),
        activity=rng.lognormal(0, 0.55),
        joined=joined,
        left=joined * rng.uniform(0.2, 0.7) if rng.random() < 0.15 else 0.0,
    )


def _profile(user_id: str, chosen: np.ndarray, rng: np.random.Generator) -> Record:
    age = int(rng.triangular(18, 30, 78))
    trade = str(rng.choice(THEMES[chosen[0] if rng.random() < 0.5 else rng.integers(len(THEMES))].occupations))
    profile: Record = {
        "user_id": user_id,
        "age": age,
        "gender": str(rng.choice(["female", "male", "other"], p=[0.49, 0.48, 0.03])),
        "occupation": "student" if age < 24 else "retired" if age > 65 else trade,
    }
    if rng.random() < 0.6:
        profile["interests"] = [THEMES[theme].category for theme in chosen[: rng.integers(1, len(chosen) + 1)]]
    return profile
