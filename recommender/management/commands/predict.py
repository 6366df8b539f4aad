from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ...services.serving import ratings
from ..answers import AnswerCommand


class Command(AnswerCommand):
    help = "Print the stars that each user will probably give each item, as user_id,item_id,prediction."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="with user_id, item_id and optionally timestamp")
        parser.add_argument("--date-format", metavar="F", help="as for `recsite ingest`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        pairs = [
            (user, item, None if micros is None else micros / 1e6)
            for batch in self.columns(file, ["user_id", "item_id", "timestamp"], options)
            for user, item, micros in zip(*batch.values(), strict=True)
        ]
        self.answer(["user_id", "item_id", "prediction"], ratings.predict_each(pairs), len(pairs))
