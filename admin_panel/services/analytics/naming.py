"""Naming groups of people or of items by what sets each apart from the others."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from recommender.engine.arrays import Floats
from recommender.models import Item

READ = 60  # of a group's most telling items
EXAMPLES = 3
WORD = re.compile(r"[^\W\d_]{3,}")
FILLERS = frozenset({"the", "and", "for", "with", "from", "that", "this"})


def describe(weights: Floats, keys: Sequence[int]) -> list[tuple[str, list[str]]]:
    """A name and a few titles for each row of `weights`, which is groups by the items that have these keys."""
    if not len(weights):
        return []
    shares = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    excess = shares - shares.mean(axis=0) * (len(shares) > 1)
    telling = []
    for row in excess:
        found = np.flatnonzero(row > 0)
        telling.append({keys[item]: float(row[item]) for item in found[np.argsort(-row[found])[:READ]].tolist()})
    rows = Item.objects.filter(pk__in=set().union(*telling)).values_list("pk", "title", "external_id", "categories")
    items = {key: (title or item_id, categories) for key, title, item_id, categories in rows}
    telling = [{key: weight for key, weight in group.items() if key in items} for group in telling]

    by_category = _marks(telling, {key: set(categories) for key, (_, categories) in items.items()})
    by_word = _marks(telling, {key: set(WORD.findall(title.lower())) - FILLERS for key, (title, _) in items.items()})
    described: list[tuple[str, list[str]]] = []
    for number, (group, categories, words) in enumerate(zip(telling, by_category, by_word, strict=True), start=1):
        titles = [items[key][0] for key in group][:EXAMPLES]
        choices = [" · ".join(categories[:2]), ", ".join(words[:3]).capitalize(), titles and f"Around {titles[0]}"]
        taken = {name for name, _ in described}
        described.append(
            (next((str(name) for name in choices if name and name not in taken), f"Group {number}"), titles)
        )
    return described


def _marks(groups: list[dict[int, float]], traits: dict[int, set[str]]) -> list[list[str]]:
    """For each group, the traits that several of its items have and that are commoner in it than in the rest."""
    shares = []
    for group in groups:
        total, amounts = sum(group.values()), dict[str, float]()
        holders = Counter(trait for key in group for trait in traits[key])
        for key, weight in group.items():
            for trait in traits[key]:
                amounts[trait] = amounts.get(trait, 0) + (weight / total) * (holders[trait] > 1)
        shares.append(amounts)
    found = []
    for own in shares:
        others = [other for other in shares if other is not own] or [{}]
        lead = {
            trait: part - 1.5 * sum(other.get(trait, 0) for other in others) / len(others)
            for trait, part in own.items()
        }
        least = max(0.02, max(lead.values(), default=0) / 3)
        found.append(sorted((trait for trait in lead if lead[trait] >= least), key=lambda trait: (-lead[trait], trait)))
    return found
