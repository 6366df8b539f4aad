"""Setting a password, and the one-time links that let someone who forgot theirs do so."""

import logging
from datetime import timedelta
from threading import Thread

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.mail import send_mail
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from .models import Account

BETWEEN_MAILS = timedelta(minutes=5)
MAIL = """\
Someone asked to reset the password of the Recsite account "{username}".

This link works once, for a day:

{link}

If it was not you, ignore this message. Your password has not changed.
"""

log = logging.getLogger(__name__)


def assign(account: Account, password: str) -> None:
    """Set and save a password, which ends the account's sessions. A weak one raises Django's ValidationError."""
    validate_password(password, account)
    account.set_password(password)
    with transaction.atomic():  # a taken username then spoils no transaction around this one
        account.save()


def reset_path(account: Account) -> str:
    return f"/reset/{account.pk}.{tokens.make_token(account)}"


def holder(token: str) -> Account | None:
    """The account whose reset link ends in `token`, while the link is unused and fresh."""
    key, _, secret = token.partition(".")
    account = Account.objects.filter(pk=int(key), is_active=True).first() if key.isdecimal() else None
    return account if tokens.check_token(account, secret) else None


def mail_reset_links(name_or_email: str) -> None:
    """Returns before looking anything up, so that not even the wait tells whether there is such an account."""
    Thread(target=_mail_reset_links, args=[name_or_email]).start()


def _mail_reset_links(name_or_email: str) -> None:
    now = timezone.now()
    named = Q(username=Account.normalize_username(name_or_email)) | Q(email__iexact=name_or_email)
    due = Account.objects.filter(named, is_active=True).exclude(email="").exclude(reset_sent_at__gt=now - BETWEEN_MAILS)
    try:
        for account in list(due):
            if due.filter(pk=account.pk).update(reset_sent_at=now):
                text = MAIL.format(username=account.username, link=settings.SITE_URL + reset_path(account))
                send_mail("Reset your Recsite password", text, None, [account.email])
    except OSError as error:
        log.error("A reset link could not be mailed: %s", error)
    finally:
        connection.close()
