"""A file as text that can be read more than once, whether it is gzipped or in another encoding."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..errors import InvalidInput

LONGEST_LINE = 2**20  # bytes
# Among code pages at large a guess from a few accents is often wrong, and the wrong letters would be stored.
GUESSED_ENCODINGS = ["utf_16", "utf_16_le", "utf_32", "cp1252"]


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
        surveyed = self._survey(guess=encoding is None)
        self.encoding = encoding or surveyed
        guessed = "It is not UTF-8, and is read as Windows-1252. If that is wrong, name another with --encoding."
        self.notes = [guessed] if surveyed == "cp1252" else []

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
                raise InvalidInput(f"It is not {self.encoding} text. Name its encoding with --encoding.") from error

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], io.BufferedReader | gzip.GzipFile]]:
        with self.path.open("rb") as stored:
            start = stored.peek(4)[:4]
            try:
                yield stored, gzip.GzipFile(fileobj=stored) if start.startswith(b"\x1f\x8b") else stored
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise InvalidInput(f"The gzip data is damaged or cut short: {error}.") from error

    def _survey(self, *, guess: bool) -> str:
        """The encoding, from one quick pass that also looks for a line too long to hold."""
        encoding, plain, line = "utf-8", True, 0
        decoder = codecs.getincrementaldecoder(encoding)()
        with self._open() as (_, content):
            while block := content.read(LONGEST_LINE // 16):
                line_end = max(block.rfind(b"\n"), block.rfind(b"\r"))
                line = line + len(block) if line_end < 0 else len(block) - line_end - 1
                self.has_long_line |= line > LONGEST_LINE
                self.ends_with_line_end = block.rstrip(b"\0").endswith((b"\n", b"\r"))
                try:
                    if guess:
                        plain &= decoder.decode(block).isascii()
                except UnicodeDecodeError as error:
                    encoding, guess = _guess(block, plain and error.object[: error.start].isascii()), False
        return encoding


def _guess(block: bytes, plain_so_far: bool) -> str:
    from charset_normalizer import from_bytes

    # A file that has already shown UTF-8 letters is damaged or mixed: any other reading would garble those.
    if not plain_so_far or not (best := from_bytes(block, cp_isolation=GUESSED_ENCODINGS).best()):
        raise InvalidInput("It is not UTF-8 text throughout. Save it as UTF-8, or name its encoding with --encoding.")
    return best.encoding
