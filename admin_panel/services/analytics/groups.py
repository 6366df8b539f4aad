"""What the active model has found: segments of the audience, groups of content, and topics."""

from typing import Any, cast

import numpy as np

from recommender.engine.arrays import Floats, Ints, unit_rows
from recommender.engine.lists.scorers.segments import Segments, UserNeighbours, nearest_centre
from recommender.services.serving import live, subjects
from recommender.services.serving.live import Live

from . import naming
from .scope import Figure, Scope, figure, share

DOTS = 1500
SHARPNESS = 7  # how closely a dot keeps to its nearest centres
LOYALTY = 0.55  # and the share of the way to its own, or dots that are near none would all gather in the middle


def segments(events: Scope) -> Figure:
    now = live.current()
    found, pool = _segments(now), cast(UserNeighbours, now.model.sources.learned["user_cf"])
    counts = _counts(events["profile"], now.user_keys)
    dots = pool.vectors, found.labels[pool.users]
    return _mapped("users", found.centres, found.labels, counts, _segment_names(now), *dots)


def content_groups(events: Scope) -> Figure:
    now = live.current()
    sources = now.model.sources
    labels, vectors = sources.groups, unit_rows(sources.factors.items)
    members = labels == np.arange(labels.max(initial=-1) + 1)[:, None]
    names = naming.describe(members * np.sqrt(sources.trends.people[: len(labels)]), now.stock.keys.tolist())
    counts = _counts(events["item"], now.stock.keys[: len(labels)])
    return _mapped("items", members @ vectors, labels, counts, names, vectors[labels >= 0], labels[labels >= 0])


def topics(events: Scope) -> Figure:
    """Each event is shared out among the topics of its item."""
    now = live.current()
    match = now.model.sources.background.topics
    mixes = match.topics.items
    attention, supply = _counts(events["item"], now.stock.keys[: len(mixes)]) @ mixes, mixes.sum(axis=0)
    rows: list[list[Any]] = [
        [match.label(topic), list(words), share(attention[topic], attention.sum()), share(supply[topic], supply.sum())]
        for topic, words in enumerate(match.topics.words)
    ]
    return figure(
        ["topic", "words", "share_of_events", "share_of_catalogue"], sorted(rows, key=lambda row: -(row[2] or 0))
    )


def segment_of(user_id: str) -> dict[str, Any] | None:
    """By the history as it is now, as lists have it."""
    now = live.current()
    found = _segments(now)
    number = nearest_centre(found.centres, now.model.sources.views(subjects.read(now, user_id).query)[0].vector)
    if number < 0:
        return None
    name, examples = _segment_names(now)[number]
    return {"name": name, "examples": examples, "users": int(np.count_nonzero(found.labels == number))}


def _segments(now: Live) -> Segments:
    return cast(Segments, now.model.sources.learned["segment"])


def _segment_names(now: Live) -> list[tuple[str, list[str]]]:
    shares = _segments(now).shares
    used = np.unique(shares.indices)
    return naming.describe(shares[:, used].toarray(), now.stock.keys[used].tolist())


def _counts(column: Ints, keys: Ints) -> Ints:
    return np.bincount(column, minlength=int(keys.max(initial=0)) + 1)[keys]


def _mapped(
    noun: str,
    centres: Floats,
    labels: Ints,
    counts: Ints,
    names: list[tuple[str, list[str]]],
    dots: Floats,
    owners: Ints,
) -> Figure:
    """`labels` and `counts` are per member. `dots` are the vectors of some members, and `owners` their groups."""
    columns = ["name", noun, f"active_{noun}", "events", "examples", "x", "y"]
    if not len(centres):
        return figure(columns, [], dots=[])
    centres = unit_rows(np.asarray(centres))
    places, grouped = _flatten(centres), labels >= 0
    sizes, active, events = (
        np.bincount(labels[grouped], weights[grouped], len(centres)).astype(np.int64).tolist()
        for weights in (grouped, counts > 0, counts)
    )
    order = [group for group in np.argsort(np.negative(sizes), kind="stable").tolist() if sizes[group]]
    rows = [[names[g][0], sizes[g], active[g], events[g], names[g][1], *places[g].round(3).tolist()] for g in order]

    # Pools are capped, so dots are drawn in proportion to each group's true size.
    chances = np.array(sizes)[owners] / np.bincount(owners)[owners]
    drawn = np.argsort(np.random.default_rng(0).exponential(size=len(owners)) / chances)[:DOTS]
    pulls = np.exp(SHARPNESS * dots[drawn] @ centres.T)
    between = pulls / pulls.sum(axis=1, keepdims=True) @ places
    points = (between + LOYALTY * (places[owners[drawn]] - between)).round(3).tolist()
    spots = [[*point, order.index(owner)] for point, owner in zip(points, owners[drawn].tolist(), strict=True)]
    return figure(columns, rows, dots=spots)


def _flatten(centres: Floats) -> Floats:
    """Places on a plane whose distances are nearest to the true ones (SMACOF, from the principal components)."""
    wanted = np.linalg.norm(centres[:, None] - centres, axis=2).astype(np.float64)
    left, lengths, _ = np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)
    places = np.pad(left * lengths, ((0, 0), (0, 2)))[:, :2]
    for _ in range(100):
        ratios = wanted / np.maximum(np.linalg.norm(places[:, None] - places, axis=2), 1e-9)
        places = (np.diag(ratios.sum(axis=1)) - ratios) @ places / len(centres)
    return places
