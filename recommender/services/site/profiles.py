"""The life of a site profile: made at the first act, joined to an account, tuned and downloaded."""

import uuid
from collections.abc import Mapping
from typing import Any

from accounts.models import Account

from ...errors import InvalidInput
from ...models import Event, Profile
from .. import records
from ..records.merging import MOST_DIALS, merge_users
from . import people, visible

PRIVATE_DETAILS = ("age", "gender", "occupation")


def create() -> Profile:
    return Profile.objects.create(external_id=_new_id())


def owned_by(account: Account) -> Profile:
    return Profile.objects.get_or_create(account=account, defaults={"external_id": _new_id})[0]


@records.writing()
def join(*, account: Account, visitor: Profile | None) -> None:
    """Give the account all that this browser did before signing in."""
    if visitor is None:
        owned_by(account)
    elif own := Profile.objects.filter(account=account).first():
        merge_users(user_id=visitor.external_id, into=own.external_id)
    else:
        visitor.account = account
        visitor.save(update_fields=["account"])


@records.writing()
def tune(*, profile: Profile, wanted: Mapping[str, Any]) -> None:
    """Replace the interests or the novelty, or move some dials and keep the others. A dial at 0 is removed."""
    profile.refresh_from_db()
    profile.interests = list(dict.fromkeys(wanted.get("interests", profile.interests)))
    profile.novelty = wanted.get("novelty", profile.novelty)
    profile.dials = {name: turn for name, turn in (profile.dials | wanted.get("dials", {})).items() if turn}
    if len(profile.dials) > MOST_DIALS:
        raise InvalidInput(f"At most {MOST_DIALS} topics and categories can be turned up or down.")
    profile.save(update_fields=["interests", "novelty", "dials"])


def everything(profile: Profile) -> dict[str, Any]:
    """All that is stored about one person, hidden items included."""
    events = Event.objects.filter(profile=profile)
    titles = dict(events.values_list("item__external_id", "item__title"))
    shown = profile.impressions.order_by("pk").values_list("recommendation_id", "micros", "placement", "missed_search")
    account_fields = ("username", "name", "bio", "email", "date_joined", "last_login")
    profile_fields = (*PRIVATE_DETAILS, "interests", "novelty", "dials", "client_data", "created_at")
    return {
        "account": profile.account and {name: getattr(profile.account, name) for name in account_fields},
        "profile": {"user_id": profile.external_id} | {name: getattr(profile, name) for name in profile_fields},
        "following": people.followed_by(profile),
        "events": [event | {"title": titles.get(event["item_id"])} for event in visible.as_records(events)],
        "lists_shown": [
            {"recommendation_id": key, "time": visible.moment(micros), "placement": place, "missed_search": words}
            for key, micros, place, words in shown
        ],
        "experiments": list(profile.enrolments.values("experiment__name", "arm")),
    }


def _new_id() -> str:
    return f"site-{uuid.uuid4().hex}"
