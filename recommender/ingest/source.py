"""A file as text that can be read more than once, whether it is gzipped or in another encoding."""

import gzip
import io
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from ..errors import InvalidInput
from .limits import check_unpacked

LONGEST_LINE = 2**20  # bytes
# Among code pages at large a guess from a few accents is often wrong, and the wrong letters would be stored.
# These are in order of preference, each with how garbled its reading may look.
ENCODINGS = {"utf_8": math.inf, "utf_32": math.inf, "utf_16": math.inf, "cp1252": 0.3}


@dataclass(frozen=True)
class Reading:
    text: io.TextIOWrapper
    stored: IO[bytes]
    size: int

    @property
    def done(self) -> float:
        return self.stored.tell() / max(self.size, 1)


class Source:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.ends_with_line_end, self.has_long_line = True, False
        sample = self._survey()
        self.encoding = encoding or _encoding(sample).replace("_", "-")
        guessed = "It is not UTF-8, and is read as Windows-1252. If that is wrong, name another with --encoding."
        self.notes = [guessed] if self.encoding == "cp1252" and not encoding else []

    @contextmanager
    def read(self) -> Iterator[Reading]:
        with self._open() as (stored, content):
            try:
                text = io.TextIOWrapper(content, self.encoding, newline="")
            except LookupError as error:
                raise InvalidInput(f"There is no encoding named {self.encoding}.") from error
            try:
                if text.read(1) != "\ufeff":
                    text.seek(0)
                yield Reading(text, stored, self.path.stat().st_size)
            except UnicodeError as error:
                advice = "Save it as UTF-8, or name its encoding with --encoding."
                raise InvalidInput(f"It is not {self.encoding} text throughout. {advice}") from error

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], io.BufferedReader | gzip.GzipFile]]:
        with self.path.open("rb") as stored:
            start = stored.peek(4)[:4]
            try:
                yield stored, gzip.GzipFile(fileobj=stored) if start.startswith(b"\x1f\x8b") else stored
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise InvalidInput(f"The gzip data is damaged or cut short: {error}.") from error

    def _survey(self) -> bytes:
        """One quick pass that applies the limits. Returns the first block that is not ASCII, if there is one."""
        sample, line = b"", 0
        with self._open() as (stored, content):
            while block := content.read(LONGEST_LINE // 16):
                if content is not stored:
                    check_unpacked(content.tell(), stored.tell())
                if not sample and not block.isascii():
                    while not block[-1:].isascii() and len(block) < LONGEST_LINE // 8 and (more := content.read(4)):
                        block += more  # so as not to end inside a character
                    sample = block
                line_end = max(block.rfind(b"\n"), block.rfind(b"\r"))
                line = line + len(block) if line_end < 0 else len(block) - line_end - 1
                self.has_long_line |= line > LONGEST_LINE
                self.ends_with_line_end = block.rstrip(b"\0").endswith((b"\n", b"\r"))
        return sample


def _encoding(sample: bytes) -> str:
    # Not `best()`, which takes one in thirty short UTF-8 files for Windows-1252.
    matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    chaos = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    return next((name for name, most in ENCODINGS.items() if chaos.get(name, math.inf) < most), "utf_8")
