"""Deleting records for good. Each function returns how many it deleted; an unknown id counts for nothing."""

from collections.abc import Sequence

from django.db.models import QuerySet

from accounts import setup
from accounts.models import Account

from ...errors import InvalidInput
from ...models import Event, Follow, Item, Profile, search
from . import events, sql

STEP = 500


def delete_items(item_ids: Sequence[str]) -> int:
    """With their events and rules. Running servers drop a deleted item when a list first meets it."""
    with sql.writing():
        keys = list(sql.lookup(Item, "external_id", list(set(item_ids))).values())
        for start in range(0, len(keys), STEP):
            search.remove(keys[start : start + STEP])
            Item.objects.filter(pk__in=keys[start : start + STEP]).delete()
    return len(keys)


def erase_users(user_ids: Sequence[str]) -> int:
    """With their events, follows, served lists and accounts. The last administrator cannot go."""
    with sql.writing():
        keys = list(sql.lookup(Profile, "external_id", list(set(user_ids))).values())
        administered = setup.administrators().exists()
        for start in range(0, len(keys), STEP):
            Account.objects.filter(profile__in=keys[start : start + STEP]).delete()
            Profile.objects.filter(pk__in=keys[start : start + STEP]).delete()
        if administered and not setup.administrators().exists():
            raise InvalidInput("The only administrator cannot be deleted. Appoint another first.")
    return len(keys)


def delete_events(chosen: QuerySet[Event]) -> int:
    """Where a rating goes, the latest of those that it had replaced stands again."""
    with sql.writing():
        rated = set(chosen.filter(kind=Event.Kind.RATING).values_list("profile", "item"))
        deleted, _ = chosen.delete()
        events.settle_ratings(rated)
    return deleted


def delete_follows(chosen: QuerySet[Follow]) -> int:
    with sql.writing():
        return chosen.delete()[0]
