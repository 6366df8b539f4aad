"""Finding and managing users. A user is a profile, which may belong to an account that can sign in."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from accounts import passwords, roles
from accounts.models import Account
from recommender.errors import Fault, InvalidInput, NotFound
from recommender.models import Event, Follow, Lookalike, Profile
from recommender.services import records
from recommender.services.site import profiles, visible

from ..models import ClearedPair

DETAILS = ("age", "gender", "occupation", "interests")
ACCOUNT_FIELDS = ("username", "name", "email")
KINDS = {
    "members": Q(account__isnull=False),
    "staff": Q(account__is_staff=True),
    "deactivated": Q(account__is_active=False),
    "others": Q(account=None),
}


def find(*, q: str = "", kind: str = "") -> QuerySet[Profile]:
    """Newest first."""
    for account in Account.objects.filter(profile=None):  # as Django's own commands make them
        profiles.owned_by(account)
    found = Profile.objects.filter(KINDS.get(kind, Q()))
    if q:
        named = Account.objects.filter(Q(username__icontains=q) | Q(name__icontains=q) | Q(email__icontains=q))
        found = found.filter(Q(external_id__icontains=q) | Q(account__in=named))
    return found.select_related("account").prefetch_related("account__groups").order_by("-pk")


def get(key: int) -> Profile:
    if profile := Profile.objects.select_related("account").filter(pk=key).first():
        return profile
    raise NotFound("There is no such user.")


def resolve(name: str) -> str | None:
    """The id of the user who has this id or username. No name stands for a new visitor."""
    if not name:
        return None
    for wanted in (Q(external_id=name), Q(account__username=Account.normalize_username(name))):
        if profile := Profile.objects.filter(wanted).first():
            return profile.external_id
    raise InvalidInput("There is no such user.", [Fault("No user has this id or username.", "user")])


def describe(found: Sequence[Profile]) -> list[dict[str, Any]]:
    counted = Event.objects.filter(profile__in=found).values_list("profile").annotate(Count("pk"), Max("micros"))
    activity = {key: {"events": count, "last_active": visible.moment(last)} for key, count, last in counted}
    return [
        {"key": profile.pk, "user_id": profile.external_id, "account": profile.account and _account(profile.account)}
        | {name: getattr(profile, name) for name in DETAILS}
        | activity.get(profile.pk, {"events": 0, "last_active": None})
        for profile in found
    ]


def history(profile: Profile) -> QuerySet[Event]:
    return profile.events.select_related("item").order_by(F("micros").desc(nulls_last=True), "-pk")


def add(fields: Mapping[str, Any]) -> Profile:
    """A member if it has a username, and otherwise a user of that id who cannot sign in."""
    with records.writing():
        if fields.get("username"):
            if not fields.get("password"):
                raise _refusal("password", "A member needs a password.")
            account = Account(name=fields["username"])
            _save_account(account, {**fields, "name": fields.get("name") or account.name})
            profile = profiles.owned_by(account)
        elif not fields.get("user_id"):
            raise _refusal("username", "Give a username, or an id for a user who does not sign in.")
        elif records.store("users", [{"user_id": fields["user_id"]}]).added:
            profile = Profile.objects.latest("pk")
        else:
            raise _refusal("user_id", "Another user has this id.")
        edit(profile, {name: fields[name] for name in (*DETAILS, "role") if name in fields})
        return profile


def edit(profile: Profile, fields: Mapping[str, Any]) -> None:
    with records.writing():
        details = {name: fields[name] for name in DETAILS if name in fields}
        records.store("users", [{"user_id": profile.external_id, **details}])
        if account := profile.account:
            _save_account(account, fields)
            role = fields.get("role", roles.held_by(account))
            roles.assign(account, role and roles.Role(role), active=fields.get("active", account.is_active))
        elif fields.get("role") or fields.get("password") or not fields.get("active", True):
            raise InvalidInput("This user has no account, so there is no role, password or sign-in to change.")
        profile.refresh_from_db()


def impact(profile: Profile) -> dict[str, int]:
    """What deleting the user would take with it."""
    ratings = profile.events.filter(kind=Event.Kind.RATING, superseded=False)
    return {
        "account": int(profile.account is not None),
        "event": profile.events.count(),
        "rating": ratings.count(),
        "review": ratings.exclude(text="").count(),
        "follow": Follow.objects.filter(Q(follower=profile) | Q(followee=profile)).count(),
    }


def lookalikes() -> QuerySet[Lookalike]:
    """Those that staff have not cleared."""
    cleared = ClearedPair.objects.filter(first=OuterRef("first"), second=OuterRef("second"))
    pairs = Lookalike.objects.exclude(Exists(cleared)).select_related("first__account", "second__account")
    return pairs.order_by("-ratings", "pk")


def clear(*, first: int, second: int) -> None:
    pairs = [ClearedPair(first=first, second=second), ClearedPair(first=second, second=first)]
    ClearedPair.objects.bulk_create(pairs, ignore_conflicts=True)


def _account(account: Account) -> dict[str, Any]:
    fields = {name: getattr(account, name) for name in (*ACCOUNT_FIELDS, "date_joined", "last_login")}
    return fields | {"role": roles.held_by(account), "active": account.is_active}


def _save_account(account: Account, fields: Mapping[str, Any]) -> None:
    for name in ACCOUNT_FIELDS:
        setattr(account, name, fields.get(name, getattr(account, name)))
    account.username = Account.normalize_username(account.username)[:150]
    if not account.username:
        raise _refusal("username", "A member needs a username.")
    if Account.objects.filter(username=account.username).exclude(pk=account.pk).exists():
        raise _refusal("username", "That username is taken.")
    try:
        passwords.assign(account, fields["password"]) if fields.get("password") else account.save()
    except ValidationError as error:
        raise _refusal("password", error.messages[0]) from None


def _refusal(field: str, message: str) -> InvalidInput:
    return InvalidInput(message, [Fault(message, field)])
