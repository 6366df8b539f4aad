"""Simulated reviews, composed from the phrases in `content/reviews.toml` to agree with their stars."""

import random
import tomllib

from recommender.sample.catalogue import CONTENT, Record

# The fewest stars for each mood, and the sentence shapes that can express it.
MOODS = (
    (4.5, "loved", ("{verdict} {Praise}.", "{Praise}. {verdict}", "{Praise}, and {extra}.", "{Extra}. {verdict}")),
    (3.5, "liked", ("{verdict} {Praise}.", "{Praise}. {verdict}", "{Extra}. {verdict}", "{Praise}, and {extra}.")),
    (2.5, "mixed", ("{verdict} {Gripe}.", "{Gripe}. {verdict}", "{verdict} {Extra}, but {gripe}.")),
    (0.0, "disliked", ("{verdict} {Gripe}.", "{Gripe}. {verdict}")),
)


class Reviewer:
    def __init__(self, seed: int) -> None:
        self._phrases = tomllib.loads((CONTENT / "reviews.toml").read_text(encoding="utf-8"))
        self._random = random.Random(seed)
        self._said: dict[str, set[str]] = {}

    def review(self, item: Record, stars: float) -> str:
        """A sentence or two about `item`, in phrases that its other reviews have not used while any are left."""
        channel = self._phrases[item["channel"]]
        topic = channel["topics"][item["categories"][0]]
        mood, shapes = next((mood, shapes) for least, mood, shapes in MOODS if stars >= least)
        shape = self._random.choice(shapes)
        pools = {
            "verdict": channel[mood],
            "praise": topic["praise"],
            "extra": channel["extra"],
            "gripe": topic["gripe"] + channel["gripe"],
        }
        said = self._said.setdefault(item["item_id"], set())
        parts = {}
        for slot, pool in pools.items():
            if f"{{{slot}}}" in shape.lower():
                phrase = self._random.choice([phrase for phrase in pool if phrase not in said] or pool)
                said.add(phrase)
                parts[slot] = phrase
                parts[slot.title()] = phrase[0].upper() + phrase[1:]
        return shape.format_map(parts)
