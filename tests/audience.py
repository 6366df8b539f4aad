"""A made-up site: four themes, each with its own items and its own fans."""

import numpy as np

from recommender.engine.arrays import sparse_matrix
from recommender.engine.data import Dataset, Events, Item, Kind, Person

THEMES = {
    "garden": "rose spade compost seed greenhouse orchard hedge tulip",
    "sailing": "anchor mast harbour keel compass tide rudder chart",
    "cooking": "skillet saffron oven broth whisk pastry ladle spice",
    "space": "comet orbit telescope nebula rocket lunar eclipse probe",
}
OCCUPATIONS = dict(zip(THEMES, ["florist", "skipper", "chef", "astronomer"], strict=True))
PER_THEME = 40
START = 1_600_000_000


def items():
    random = np.random.default_rng(0)
    return [
        {
            "item_id": f"{theme}-{number}",
            "title": f"{' '.join(random.choice(words.split(), 2, replace=False)).title()} {theme[:2]}{number}",
            "description": f"About the {' and the '.join(random.choice(words.split(), 3, replace=False))}.",
            "channel": "shopping" if number % 2 else "novels",
            "categories": [theme.title()],
        }
        for theme, words in THEMES.items()
        for number in range(PER_THEME)
    ]


def users(count):
    return [{"user_id": f"fan-{number}", "occupation": OCCUPATIONS[theme_of_fan(number)]} for number in range(count)]


def theme_of_fan(number):
    return list(THEMES)[number % len(THEMES)]


def theme_of(item_id):
    return item_id.split("-")[0]


def events(count, each=12, timed=True):
    """Fans keep to their theme, where items with low numbers are the more popular."""
    random, found = np.random.default_rng(1), []
    chances = 1 / (np.arange(PER_THEME) + 8)
    for fan in range(count):
        for number in random.choice(PER_THEME, each, replace=False, p=chances / chances.sum()):
            event = {"user_id": f"fan-{fan}", "item_id": f"{theme_of_fan(fan)}-{number}"}
            event["kind"] = str(random.choice(["view", "favorite", "purchase", "rating"]))
            event["value"] = float(random.integers(6, 11) / 2) if event["kind"] == "rating" else None
            event["timestamp"] = START + int(random.integers(90 * 86_400)) if timed else None
            found.append(event)
    return sorted(found, key=lambda event: event["timestamp"] or 0)


def dataset(count=120, timed=True):
    """The same as the engine's arrays. Each fan follows the next two of their theme."""
    catalogue, log = items(), events(count, timed=timed)
    index = {item["item_id"]: place for place, item in enumerate(catalogue)}
    columns = Events(
        users=np.array([int(event["user_id"][4:]) for event in log], np.int32),
        items=np.array([index[event["item_id"]] for event in log], np.int32),
        kinds=np.array([Kind[event["kind"].upper()] for event in log], np.int8),
        values=np.array([event["value"] for event in log], np.float32),
        times=np.array([event["timestamp"] for event in log], np.float64),
        reviews=np.full(len(log), -1, np.int32),
    )
    fans = np.repeat(np.arange(count), 2)
    follows = sparse_matrix(np.ones(len(fans)), fans, (fans + np.tile([4, 8], count)) % count, (count, count))
    described = [
        Item(item["title"], item["description"], f"Maker {place // 4}", tuple(item["categories"]), item["channel"])
        for place, item in enumerate(catalogue)
    ]
    return Dataset(columns, described, [Person(occupation=user["occupation"]) for user in users(count)], follows)
