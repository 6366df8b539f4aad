from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from accounts import keys
from accounts.models import ApiKey

from ..base import HomeCommand


class Command(HomeCommand):
    help = "Create a key for the REST API. It is printed once and cannot be read again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["create"])
        parser.add_argument("name", help="what the key is for")
        scopes = "server does everything, and is the default; public is the only one that is safe in a browser"
        parser.add_argument("--scope", choices=ApiKey.Scope.values, default=ApiKey.Scope.SERVER, help=scopes)

    def handle(self, *args: Any, name: str, scope: str, **options: Any) -> None:
        try:
            self.stdout.write(keys.create(name=name, scope=scope))
        except ValidationError as error:
            raise CommandError(f"The name will not do. {error.messages[0]}") from error
