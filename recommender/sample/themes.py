"""The themes that simulated tastes are made of, and that tie the four channels together."""

from dataclasses import dataclass

import numpy as np

from recommender.sample.catalogue import Record


@dataclass(frozen=True)
class Theme:
    category: str  # Its name in shopping, websites and news.
    genres: tuple[str, ...]  # The novels that go with it.
    occupations: tuple[str, ...]


THEMES = (
    Theme("Cooking", ("Country Life", "Humour"), ("chef", "baker", "dietitian")),
    Theme("Science", ("Science Fiction",), ("scientist", "lab technician", "doctor")),
    Theme("Outdoors", ("Adventure",), ("park ranger", "surveyor", "vet")),
    Theme("History", ("History",), ("archivist", "teacher", "librarian")),
    Theme("Mystery", ("Mystery", "Gothic"), ("lawyer", "editor", "librarian")),
    Theme("Technology", ("Science Fiction",), ("programmer", "engineer", "electrician")),
    Theme("Arts", ("Arts", "Romance", "Gothic"), ("designer", "musician", "photographer")),
    Theme("Home & Garden", ("Country Life", "Romance"), ("gardener", "carpenter", "architect")),
    Theme("Travel", ("Travel",), ("translator", "tour guide", "journalist")),
    Theme("Sport", ("Adventure", "Humour"), ("coach", "physiotherapist", "firefighter")),
    Theme("Money", ("Society",), ("accountant", "shopkeeper", "analyst")),
    Theme("Family", ("Family", "Fantasy"), ("teacher", "nurse", "childminder")),
)


def membership(items: list[Record]) -> np.ndarray:
    """How far each item belongs to each theme, (themes, items) in 0..1. An item's first category counts most."""
    strength = np.zeros((len(THEMES), len(items)))
    for row, theme in enumerate(THEMES):
        names = {theme.category, *theme.genres}
        for column, item in enumerate(items):
            main, *others = item["categories"]
            strength[row, column] = 1.0 if main in names else 0.6 if names.intersection(others) else 0.0
    return strength
