"""Staff roles. An administrator is a superuser; the other two are Django groups of staff accounts."""

from enum import StrEnum

from django.contrib.auth.models import AnonymousUser, Group
from django.db import transaction

from . import setup
from .models import Account


class Role(StrEnum):
    ADMINISTRATOR = "administrator"
    EDITOR = "editor"
    ANALYST = "analyst"


GROUPS = (Role.EDITOR, Role.ANALYST)


class LastAdministrator(Exception):
    def __init__(self) -> None:
        super().__init__("This is the only administrator. Give someone else that role first.")


def held_by(account: Account) -> Role | None:
    """Whether or not the account is active."""
    if account.is_superuser:
        return Role.ADMINISTRATOR
    groups = {group.name for group in account.groups.all()} if account.is_staff else set()
    return next((role for role in GROUPS if role in groups), None)


def of(user: Account | AnonymousUser) -> Role | None:
    """The role that the user may act in."""
    return held_by(user) if isinstance(user, Account) and user.is_active else None


@transaction.atomic
def assign(account: Account, role: Role | None, *, active: bool = True) -> None:
    if role != Role.ADMINISTRATOR or not active:
        keep_an_administrator(without=account)
    account.is_active, account.is_staff, account.is_superuser = active, role is not None, role == Role.ADMINISTRATOR
    account.save(update_fields=["is_active", "is_staff", "is_superuser"])
    account.groups.set([Group.objects.get_or_create(name=str(role))[0]] if role in GROUPS else [])


def keep_an_administrator(*, without: Account) -> None:
    """Call in the transaction that removes one. The lock stops two from removing each other at once."""
    if list(setup.administrators().select_for_update().order_by("pk")) == [without]:
        raise LastAdministrator
