"""What there is to browse: the channels and their categories."""

import time
from typing import Any

import numpy as np

from ...models import Channel
from . import live

STANDARD = ("shopping", "websites", "news", "novels")
MOST_CATEGORIES = 60  # of a channel: its largest


def channels() -> list[dict[str, Any]]:
    """The four that always exist come first. Counts are of the titled items on offer."""
    stock, now = live.current().stock, time.time()
    spellings = [name for _, name in stock.categories.values()]
    found = []
    for channel in dict.fromkeys([*STANDARD, *Channel.objects.order_by("name").values_list("name", flat=True)]):
        offered = stock.eligible(now, channel, titled=True)
        counts = np.bincount(stock.tags[1, offered[stock.tags[0]]])
        largest = np.argsort(-counts, kind="stable")[:MOST_CATEGORIES].tolist()
        categories = [{"name": spellings[one], "items": int(counts[one])} for one in largest if counts[one]]
        found.append({"name": channel, "items": int(offered.sum()), "categories": categories})
    return found
