"""Channels and categories."""

from collections import Counter
from typing import Any

from django.db.models import Count

from recommender.engine.tokens import fold
from recommender.errors import Fault, InvalidInput, NotFound
from recommender.models import Channel, Item, Rule
from recommender.services import catalogue, records
from recommender.services.serving import steering
from recommender.services.serving.browse import STANDARD

from . import content


def channels() -> list[dict[str, Any]]:
    counts = dict(Item.objects.values_list("channel").annotate(Count("pk")))
    lifetimes = dict(Channel.objects.order_by("name").values_list("name", "lifetime_days"))
    return [
        {"name": name, "lifetime_days": lifetimes[name], "items": counts.get(name, 0), "standard": name in STANDARD}
        for name in dict.fromkeys([*STANDARD, *lifetimes])
    ]


def add_channel(*, name: str, lifetime_days: float | None) -> None:
    with records.writing():
        if fold(name) in map(fold, Channel.objects.values_list("name", flat=True)):
            raise InvalidInput("That channel exists.", [Fault("There is a channel of this name.", "name")])
        Channel.objects.create(name=name, lifetime_days=lifetime_days)


def set_lifetime(*, name: str, lifetime_days: float | None) -> None:
    with records.writing():
        if not Channel.objects.filter(name=name).update(lifetime_days=lifetime_days):
            raise NotFound("There is no such channel.")
        # Servers read the lifetimes again whenever any item changes.
        catalogue.publish(list(Item.objects.filter(channel=name).values_list("pk", flat=True)[:1]))


def delete_channel(name: str) -> None:
    with records.writing():
        if name in STANDARD:
            raise InvalidInput("The four standard channels always exist. An empty one is not shown on the site.")
        if Item.objects.filter(channel=name).exists():
            raise InvalidInput("This channel still has items. Move or delete them first.")
        if not Channel.objects.filter(name=name).delete()[0]:
            raise NotFound("There is no such channel.")
        Rule.objects.filter(channel=name).delete()
        steering.publish()


def categories(words: str = "") -> list[dict[str, Any]]:
    """As they are spelt, largest first."""
    counts = Counter[str]()
    for names, items in Item.objects.values_list("categories").annotate(Count("pk")):
        counts.update(dict.fromkeys(names, items))
    found = [(name, items) for name, items in counts.items() if words.casefold() in name.casefold()]
    return [{"name": name, "items": items} for name, items in sorted(found, key=lambda pair: (-pair[1], pair[0]))]


def rename_category(name: str, new_name: str | None) -> int:
    """To a name that exists, it merges; to None, it is taken off its items. Returns how many items had it."""
    with records.writing():
        items = list(content.in_category(name).only("categories"))
        if not items:
            raise NotFound("No item has this category.")
        alike: dict[tuple[str, ...], list[int]] = {}
        for item in items:
            names = dict.fromkeys(new_name if one == name else one for one in item.categories)
            alike.setdefault(tuple(filter(None, names)), []).append(item.pk)
        for kept, keys in alike.items():
            for start in range(0, len(keys), catalogue.STEP):
                Item.objects.filter(pk__in=keys[start : start + catalogue.STEP]).update(categories=list(kept))
        catalogue.publish([item.pk for item in items])
        if new_name:
            _carry_rules(name, new_name)
    return len(items)


def _carry_rules(name: str, new_name: str) -> None:
    """A block must not lapse when its category is renamed. Rules match any spelling, so one may be needed twice."""
    still_used = any(fold(other["name"]) == fold(name) for other in categories())
    for rule in Rule.objects.exclude(category=""):
        if fold(rule.category) == fold(name) != fold(new_name):
            rule.category = new_name
            if still_used:
                rule.pk = None
            rule.save()
    steering.publish()
