"""One page of a personal list. It reads neither clock nor database: all that it needs is in the `Ask`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..data import Query
from . import policy, variety
from .candidates import NOBODY, Candidates, gather
from .features import DEPTH, FEATURES
from .feedback import Taste
from .ranker import Ranker
from .selection import best
from .sources import Sources

TRIAL_PLACE = 6  # of every ten, the place that may go to an item with no evidence yet
BLIND_TRIALS = 0.25  # the share of users who get one even though nothing in their taste speaks for it
CLOSEST_TEXT = FEATURES.index("closest_text")


@dataclass(frozen=True)
class Ask:
    query: Query
    allowed: Mask  # what may be shown
    limit: int
    earlier: Ints = field(default_factory=lambda: np.empty(0, np.int32))  # the pages before, in order
    novelty: float = policy.DEFAULT_NOVELTY
    dials: Mapping[str, float] = field(default_factory=dict)
    staleness: Floats | None = None  # per item, in log-odds
    promotion: Floats | None = None  # likewise: what staff's rules add or take
    newcomers: Mask | None = None  # items that are owed a trial
    varied: bool = True
    seed: int = 0  # of the user, so that trials spread over the audience


@dataclass(frozen=True)
class Page:
    candidates: Candidates
    wishes: policy.Wishes
    terms: dict[str, Floats]  # what adds up to each candidate's log-odds, before variety
    places: Ints  # among the candidates, best first
    scores: Floats  # never rising
    trials: Mask  # per place

    @property
    def items(self) -> Ints:
        return self.candidates.items[self.places]


def make_page(sources: Sources, ranker: Ranker, ask: Ask) -> Page:
    """`ask.limit` items, or all that are allowed if there are fewer."""
    views = sources.views(ask.query)
    wishes = policy.Wishes.of(sources, views[0], ask.dials)
    newcomers = np.zeros(sources.size, np.bool_) if ask.newcomers is None else ask.newcomers
    invited = [
        policy.favourites(sources, wishes.pulls, ask.allowed, ask.limit),
        _hopefuls(sources, views[0], ask),
    ]
    if ask.promotion is not None:
        invited.append(policy.favourites(sources, ask.promotion[None], ask.allowed, ask.limit))
    reach = ask.limit + int(4 * DEPTH * max(ask.novelty - policy.DEFAULT_NOVELTY, 0))
    found = gather(sources, views, ask.allowed, reach, np.concatenate(invited))
    items = found.items
    terms = {
        "ranker": ranker.scores(found.features),
        "interests": wishes.on(items),
        "dislikes": -policy.distaste(sources, found.taste, items),
        "momentum": policy.momentum(sources, ranker.blend, found.taste, items),
        "novelty": policy.adventure(sources, items, ask.novelty),
        "age": np.zeros(len(items)) if ask.staleness is None else -ask.staleness[items],
        "rules": np.zeros(len(items)) if ask.promotion is None else ask.promotion[items],
    }
    scores = np.array(list(terms.values()), np.float32).sum(axis=0)
    if not ask.varied:
        order = np.argsort(-scores, kind="stable")[: ask.limit]
        return Page(found, wishes, terms, order, scores[order], np.zeros(len(order), np.bool_))

    boldness = (ask.novelty / policy.DEFAULT_NOVELTY) ** 1.5
    places, standing = variety.arrange(
        sources, items, scores, ask.earlier, newcomers, ask.limit, boldness, len(found.taste.items)
    )
    trials, untried = np.zeros(len(places), np.bool_), newcomers[items]
    if untried.any():
        appeal = found.features[CLOSEST_TEXT] + terms["interests"] + terms["dislikes"] + terms["rules"]
        blind = _lots(ask.seed, np.zeros(1, np.int32)) < BLIND_TRIALS
        waiting = np.flatnonzero(untried & ((appeal > 0.05) | (appeal > -0.05) & blind))
        waiting = waiting[np.argsort(-(appeal[waiting] + 0.1 * _lots(ask.seed, items[waiting])))]
        places, trials = _with_trials(places, waiting, untried, len(ask.earlier))
    return Page(found, wishes, terms, places, np.minimum.accumulate(standing), trials)


def _hopefuls(sources: Sources, taste: Taste, ask: Ask) -> Ints:
    """The newcomers whose text is nearest to the taste; between equals, the user's own draw."""
    if ask.newcomers is None:
        return NOBODY
    waiting = ask.newcomers & ask.allowed
    open_to = np.flatnonzero(waiting).astype(np.int32)
    if len(open_to) <= variety.SPAN:
        return open_to
    appeal = sources.text.scores(taste).dense(sources.size)[open_to] + 0.01 * _lots(ask.seed, open_to) + 1e-6
    return best(appeal.astype(np.float32), open_to, waiting, variety.SPAN)


def _with_trials(places: Ints, waiting: Ints, is_newcomer: Mask, start: int) -> tuple[Ints, Mask]:
    """Give the trial place of each ten to the first who waits, unless a newcomer stands in that ten already."""
    order, tried = places.tolist(), []
    for slot in range((TRIAL_PLACE - start) % variety.SPAN, len(order) if len(waiting) else 0, variety.SPAN):
        ten = order[max(slot - TRIAL_PLACE, 0) : slot - TRIAL_PLACE + variety.SPAN]
        chosen = next((place for place in waiting.tolist() if place not in order), None)
        if chosen is not None and not is_newcomer[ten].any():
            order = [*order[:slot], chosen, *order[slot:-1]]
            tried.append(chosen)
    return np.array(order, np.int64), np.array([place in tried for place in order], np.bool_)


def _lots(seed: int, items: Ints) -> Floats:
    """A number from 0 to 1 for each item, always the same for one user."""
    mixed = (items.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15) ^ np.uint64(seed)
    return (mixed * np.uint64(0xD1B54A32D192ED03) >> np.uint64(40)) / 2.0**24
