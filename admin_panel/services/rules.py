"""Rules as staff see them, and what one would do to a list."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from recommender.errors import Fault, InvalidInput, NotFound
from recommender.models import Channel, Rule
from recommender.services.serving import lists, live
from recommender.services.serving.asking import Request

from . import content

FIELDS = ("action", "category", "channel", "starts_at", "ends_at", "note")


def get(key: int) -> Rule:
    if rule := Rule.objects.filter(pk=key).first():
        return rule
    raise NotFound("There is no such rule.")


def filled(rule: Rule, fields: Mapping[str, Any]) -> Rule:
    """The rule with these fields, checked but not saved."""
    for name in FIELDS:
        setattr(rule, name, fields[name])
    rule.item = content.by_id(fields["item_id"]) if fields["item_id"] else None
    if bool(rule.item) == bool(rule.category or rule.channel):
        raise InvalidInput("A rule is about one item, or else about a category, a channel or both.")
    if rule.channel and not Channel.objects.filter(name=rule.channel).exists():
        raise InvalidInput("There is no such channel.", [Fault("There is no such channel.", "channel")])
    if rule.starts_at and rule.ends_at and rule.ends_at <= rule.starts_at:
        raise InvalidInput("The rule ends before it starts.", [Fault("It must come after the start.", "ends_at")])
    return rule


def in_words(rule: Rule) -> str:
    parts = {"item": rule.item and rule.item.external_id, "category": rule.category, "channel": rule.channel}
    return f"{rule.action} " + " in ".join(f"{kind} {name}" for kind, name in parts.items() if name)


def describe(rules: Sequence[Rule]) -> list[dict[str, Any]]:
    now, stock = timezone.now(), live.current().stock
    offered = stock.eligible(now.timestamp())
    described = []
    for rule in rules:
        waiting, ended = rule.starts_at and now < rule.starts_at, rule.ends_at and rule.ends_at <= now
        about = stock.having(rule.channel, [rule.category] if rule.category else (), rule.item_id)
        described.append(
            {name: getattr(rule, name) for name in FIELDS}
            | {"item_id": rule.item.external_id if rule.item else "", "title": rule.item.title if rule.item else ""}
            | {"key": rule.pk, "items": int((about & offered).sum())}
            | {"state": "ended" if ended else "scheduled" if waiting else "in force"}
        )
    return described


def preview(*, user_id: str | None, channel: str, rule: Rule | None) -> dict[str, list[dict[str, Any]]]:
    """The list without and with the rule, as if its dates had come. With no rule: without and with all of them."""
    others = list(Rule.objects.order_by("pk"))
    before: list[Rule] = []
    after = others
    if rule is not None:
        rule.starts_at = rule.ends_at = None
        before = [other for other in others if other.pk != rule.pk]
        after = [rule if other.pk == rule.pk else other for other in others] if rule.pk else [*others, rule]

    def cards(rules: list[Rule]) -> list[dict[str, Any]]:
        found = lists.recommend(Request(user_id=user_id, channel=channel, logged=False, rules=rules))["results"]
        # Reasons would show an editor the user's history.
        return [{name: value for name, value in card.items() if name != "reason"} for card in found]

    return {"before": cards(before), "after": cards(after)}
