"""How a file is to be loaded, in the words of the command line and the console."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...errors import InvalidInput
from ...ingest import layouts
from ...ingest.options import Options, read_kinds, read_mapping, read_scale
from ...ingest.tables import TABLES
from ...ingest.values import Refusal


@dataclass(frozen=True)
class Choices:
    table: str
    dry_run: bool = False
    skip_bad_rows: bool = False
    map: Sequence[str] = ()
    columns: str = ""
    layout: str = ""
    channel: str = ""
    kind: Sequence[str] = ()
    rating_scale: str = ""
    date_format: str = ""
    encoding: str = ""
    sheet: str = ""

    def options(self, note: Callable[[str], None]) -> Options:
        if self.table != "events" and (self.kind or self.rating_scale):
            raise InvalidInput(f"--kind and --rating-scale are for events, not {self.table}.")
        kind, kinds = read_kinds(self.kind)
        given = Options(
            date_format=self.date_format or None,
            encoding=self.encoding or None,
            note=note,
            sheet=self.sheet or None,
            layout=self.layout or None,
            columns=[name.strip() for name in self.columns.split(",")] if self.columns else (),
            mapping=read_mapping(self.map),
            kind=kind,
            kinds=kinds,
            rating_scale=read_scale(self.rating_scale),
        )
        return layouts.applied(given)

    def default_channel(self) -> str | None:
        if not self.channel:
            return layouts.LAYOUTS[self.layout].channel if self.layout in layouts.LAYOUTS else None
        if self.table != "items":
            raise InvalidInput(f"--channel is for items: {self.table} have none.")
        try:
            return TABLES["items"]["channel"].check(self.channel)
        except Refusal as refusal:
            raise InvalidInput(f"--channel: {refusal}") from refusal
