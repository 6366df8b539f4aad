from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts import passwords
from accounts.models import Account
from recommender.management.base import HomeCommand


class Command(HomeCommand):
    help = "Print a link at which a member chooses a new password. It works once, for a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the username that they sign in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        account = Account.objects.filter(username=Account.normalize_username(name), is_active=True).first()
        if account is None:
            raise CommandError(f"No active account has the username {name!r}.")
        if not settings.SITE_URL:
            self.say("RECSITE_URL is not set, so this link assumes the default address.")
        self.stdout.write((settings.SITE_URL or "http://127.0.0.1:8000") + passwords.reset_path(account))
