"""People as others see them. They are known by their profile's key, because an external id may be private."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q

from ...errors import InvalidInput, NotFound
from ...models import Follow, Profile, State
from . import visible

NOT_DEACTIVATED = Q(account=None) | Q(account__is_active=True)


def find(key: int) -> Profile:
    """A member, or an imported user who wrote a review. Visitors and the rest have no page."""
    profile = Profile.objects.select_related("account").filter(NOT_DEACTIVATED, pk=key).first()
    if profile is None or not (profile.account or visible.ratings().filter(profile=profile).exclude(text="").exists()):
        raise NotFound("There is no such person.")
    return profile


def named(profiles: Iterable[Profile]) -> list[dict[str, Any]]:
    stranger = "Simulated user" if State.objects.get().sample else "Reviewer"
    return [
        {"id": profile.pk, "name": profile.account.public_name if profile.account else f"{stranger} {profile.pk}"}
        for profile in profiles
    ]


def describe(profile: Profile) -> dict[str, Any]:
    return {
        **named([profile])[0],
        **visible.ratings()
        .filter(profile=profile)
        .aggregate(ratings=Count("pk"), reviews=Count("pk", filter=~Q(text=""))),
        "bio": profile.account.bio if profile.account else "",
        "followers": profile.followers.count(),
    }


def followed_by(profile: Profile) -> list[dict[str, Any]]:
    followed = Profile.objects.filter(NOT_DEACTIVATED, followers__follower=profile)
    return named(followed.select_related("account").order_by("-followers__pk"))


def follow(*, profile: Profile, key: int) -> None:
    if key == profile.pk:
        raise InvalidInput("You cannot follow yourself.")
    Follow.objects.get_or_create(follower=profile, followee=find(key))


def unfollow(*, profile: Profile, key: int) -> None:
    Follow.objects.filter(follower=profile, followee=key).delete()
