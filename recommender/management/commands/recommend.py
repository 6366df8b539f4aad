from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from ...services.serving import asking, mailing
from ...services.serving.cursors import MOST_SHOWN
from ..answers import AnswerCommand


class Command(AnswerCommand):
    help = "Print the lists that the API would serve, as user_id,item_id,rank,score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--users", type=Path, required=True, metavar="FILE", help="with a user_id column")
        parser.add_argument("--limit", type=int, default=10, help="items for each user")
        parser.add_argument("--channel", default="", metavar="C")

    def handle(self, *args: Any, users: Path, limit: int, channel: str, **options: Any) -> None:
        if not 1 <= limit <= MOST_SHOWN:
            raise CommandError(f"--limit must be from 1 to {MOST_SHOWN:,}.")
        user_ids = dict.fromkeys(
            user for batch in self.columns(users, ["user_id"], options) for user in batch["user_id"]
        )
        rows = mailing.for_each(asking.Request(limit=limit, channel=channel), list(user_ids))
        self.answer(["user_id", "item_id", "rank", "score"], rows, len(user_ids) * limit)
