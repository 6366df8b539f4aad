"""Failures that are the caller's to fix. The command line prints the message; the API answers 400 or 404."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    message: str
    field: str | None = None
    row: int | None = None


class InvalidInput(Exception):
    def __init__(self, message: str, faults: Sequence[Fault] = ()) -> None:
        super().__init__(message)
        self.faults = faults


class NotFound(Exception):
    pass
