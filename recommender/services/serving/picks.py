"""Which items a list holds, and why: each way of choosing, over the items that the caller may see."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from ...engine.arrays import Floats, Ints, Mask
from ...engine.lists import similar as likeness
from ...engine.lists.page import Ask, Page, make_page
from ...engine.lists.policy import Wishes
from ...engine.lists.reasons import Reason, explain, standing_reason
from ...engine.lists.sources import SHARED
from ...engine.tokens import terms
from ...models import Event, search
from ..rows import numbers
from .live import Live

MOST_TERMS = 20
MOST_RECOUNTED = 30_000  # events, up to which ratings are counted afresh for every list
IMAGINED_RATINGS = 5  # of average stars, given to every item, so that one enthusiast does not top the list


@dataclass(frozen=True)
class Picks:
    items: Ints
    scores: Floats  # from 0 to 1, never rising
    reasons: Sequence[Reason]
    more: bool

    @classmethod
    def of(cls, page: Page, reasons: Sequence[Reason], ask: Ask) -> "Picks":
        scores = expit(page.scores.astype(np.float64) / 2)
        return cls(page.items, scores, reasons, int(np.count_nonzero(ask.allowed)) > len(page.items))


def personal(live: Live, ask: Ask, *, pins: Sequence[Mask] = (), explained: bool = True) -> Picks:
    """Each of `pins` puts the best of its items at the top."""
    sources, ranker, allowed = live.model.sources, live.model.ranker, ask.allowed.copy()
    pinned: list[int] = []
    for items in pins:
        if len(pinned) < ask.limit and (allowed & items).any():
            pinned += make_page(sources, ranker, replace(ask, allowed=allowed & items, limit=1)).items.tolist()
            allowed[pinned] = False
    top = np.array(pinned, np.int32)
    rest = replace(ask, allowed=allowed, limit=ask.limit - len(top), earlier=np.concatenate([ask.earlier, top]))
    page = make_page(sources, ranker, rest)
    found = Picks.of(page, explain(sources, ranker, page) if explained and len(page.items) else (), rest)
    return Picks(
        items=np.concatenate([top, found.items]),
        scores=np.concatenate([np.ones(len(top)), found.scores]),
        reasons=[*[Reason("promoted")] * len(top), *found.reasons],
        more=found.more,
    )


def among(live: Live, ask: Ask, keys: Ints) -> Picks:
    given = np.zeros_like(ask.allowed)
    given[live.stock.indices(keys)] = True
    return personal(live, replace(ask, allowed=ask.allowed & given, varied=False))


def similar(live: Live, ask: Ask, keys: Ints) -> Picks:
    item = int(live.stock.indices(keys)[0])
    ask.allowed[item] = False
    plain = replace(ask, newcomers=None, dials={})
    return Picks.of(*likeness.similar(live.model.sources, item, plain), plain)


def matching(live: Live, ask: Ask, text: str) -> Picks:
    """Whole words of the title come first, then their beginnings, then the rest of the text; taste orders each."""
    words, model = list(dict.fromkeys(terms(text)))[:MOST_TERMS], live.model
    tiers = [(True, False), (True, True), (False, True)] if words else []
    items: list[int] = []
    left, scores, reasons = ask.allowed.copy(), [], []
    for tier, (in_title, prefix) in enumerate(tiers):
        found = live.stock.indices(np.array(search.matches(words, in_title=in_title, prefix=prefix), np.int64))
        allowed = np.zeros_like(left)
        allowed[found[found >= 0]] = True
        allowed &= left
        if allowed.any() and len(items) < ask.limit:
            # The words count as a dial turned up, so that the nearest text wins where taste is indifferent.
            part = replace(ask, allowed=allowed, limit=ask.limit - len(items), dials={text: 1.0}, varied=False)
            page = make_page(model.sources, model.ranker, part)
            why = explain(model.sources, model.ranker, replace(page, wishes=Wishes((), page.wishes.pulls[:0])))
            items += page.items.tolist()
            scores += ((Picks.of(page, why, part).scores + len(tiers) - 1 - tier) / len(tiers)).tolist()
            reasons += [reason if reason.items else Reason("match", subject=text) for reason in why]
            left[page.items] = False
        if (allowed & left).any():
            return Picks(np.array(items, np.int32), np.array(scores), reasons, True)
    return Picks(np.array(items, np.int32), np.array(scores), reasons, False)


def trending(live: Live, ask: Ask) -> Picks:
    sources = live.model.sources
    heat = sources.trends.shares[SHARED["trending"]] * np.exp(-live.stock.staleness(time.time()))
    items, more = _top(heat, ask)
    return Picks(items, heat[items], [standing_reason(sources, item) for item in items.tolist()], more)


def newest(live: Live, ask: Ask) -> Picks:
    rows, now = live.stock.rows, time.time()
    dates = np.minimum(np.where(np.isnan(rows["published"]), rows["created"], rows["published"]), now)
    items, more = _top(dates, ask)
    return Picks(items, 1 / (1 + (now - dates[items]) / 86_400), [Reason("new")] * len(items), more)


def top_rated(live: Live, ask: Ask) -> Picks:
    keys, counts, totals = _rating_totals(many=live.last_event > MOST_RECOUNTED)
    rated = live.stock.indices(keys.astype(np.int64))
    stars, known = np.zeros(len(ask.allowed)), rated >= 0
    usual = totals.sum() / max(counts.sum(), 1)
    stars[rated[known]] = ((totals + IMAGINED_RATINGS * usual) / (counts + IMAGINED_RATINGS))[known]
    items, more = _top(stars, replace(ask, allowed=ask.allowed & (stars > 0)))
    own = np.searchsorted(keys, live.stock.keys[items])
    reasons = [Reason("top_rated", subject=f"{totals[row] / counts[row]:.1f}") for row in own]
    return Picks(items, stars[items] / 5, reasons, more)


def _top(values: Floats, ask: Ask) -> tuple[Ints, bool]:
    """Between equals, the item that was added later."""
    allowed = np.flatnonzero(ask.allowed)[::-1]
    more, kept = len(allowed) > ask.limit, values[allowed]
    if more:
        allowed = allowed[kept >= np.partition(kept, -ask.limit)[-ask.limit]]
    return allowed[np.argsort(-values[allowed], kind="stable")[: ask.limit]].astype(np.int32), more


_totals: tuple[float, Floats] = (-np.inf, np.empty((3, 0)))


def _rating_totals(*, many: bool) -> Floats:
    """Item keys, and the number and sum of each one's ratings. Among `many` events, a count stands for a minute."""
    global _totals
    if not many or time.monotonic() >= _totals[0]:
        sql = """SELECT item_id, COUNT(*), SUM(value) FROM recommender_event
            WHERE kind = %s AND NOT superseded GROUP BY item_id ORDER BY item_id"""
        _totals = (time.monotonic() + 60 * many, numbers(sql, [Event.Kind.RATING.value], 3))
    return _totals[1]
