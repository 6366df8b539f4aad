"""Making one user of two, as when a visitor signs in."""

from django.db.models import Exists, OuterRef

from ...errors import InvalidInput, NotFound
from ...models import Enrolment, Event, Follow, Impression, Profile
from . import events, sql
from .keys import Keys

MOST_INTERESTS = 100
MOST_DIALS = 200


def merge_users(*, user_id: str, into: str) -> int:
    """Give `into`, who is created if unknown, all that `user_id` has, and delete `user_id`.

    Returns the number of events moved.
    """
    if user_id == into:
        raise InvalidInput("A user cannot be merged into themselves.")
    with sql.writing():
        source = Profile.objects.filter(external_id=user_id).first()
        if source is None:
            raise NotFound(f"There is no user {user_id!r}.")
        target = Profile.objects.get(pk=Keys().of_users([into])[0])
        if source.account_id and target.account_id:
            raise InvalidInput("Both users are members with an account, and only one could keep signing in.")
        moved = _move_events(source, target)
        _move_follows(source, target)
        Impression.objects.filter(profile=source).update(profile=target)
        # A user's arm follows from their id, so the other's place in an experiment cannot be handed on.
        Enrolment.objects.filter(profile=source).delete()
        source.delete()
        _fill_in(source, target)
    return moved


def _move_events(source: Profile, target: Profile) -> int:
    own, held = Event.objects.filter(profile=source), Event.objects.filter(profile=target)
    standing = Event.objects.filter(profile__in=[source, target], kind=Event.Kind.RATING, superseded=False)
    both = set(standing.filter(profile=source).values_list("item", flat=True))
    both &= set(standing.filter(profile=target).values_list("item", flat=True))
    reviews = dict(standing.exclude(text="").values_list("item", "text"))
    repeats = Exists(held.filter(item=OuterRef("item"), fingerprint=OuterRef("fingerprint")))
    moved = own.filter(~repeats).update(profile=target)
    events.settle_ratings((target.pk, item) for item in both)
    # New stars must not wipe out a review.
    wordless = list(standing.filter(profile=target, item__in=both & reviews.keys(), text=""))
    for rating in wordless:
        rating.text = reviews[rating.item_id]
    events.rewrite(wordless)
    return moved


def _move_follows(source: Profile, target: Profile) -> None:
    pairs = [(target.pk, key) for key in source.follows.values_list("followee", flat=True)]
    pairs += [(key, target.pk) for key in source.followers.values_list("follower", flat=True)]
    follows = [Follow(follower_id=one, followee_id=other) for one, other in pairs if one != other]
    Follow.objects.bulk_create(follows, ignore_conflicts=True)


def _fill_in(source: Profile, target: Profile) -> None:
    """Facts about the person stay as the target has them. Controls follow the source, which is the later session."""
    for name in ("account_id", "age", "gender", "occupation", "client_data"):
        if getattr(target, name) in (None, ""):
            setattr(target, name, getattr(source, name))
    room = max(MOST_INTERESTS, len(target.interests))
    target.interests = list(dict.fromkeys(target.interests + source.interests))[:room]
    target.dials = dict(list((target.dials | source.dials).items())[:MOST_DIALS])
    target.novelty = target.novelty if source.novelty is None else source.novelty
    target.save()
