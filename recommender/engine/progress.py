"""How long work tells its caller where it stands."""

from collections.abc import Callable

# Takes the name of the current stage and the share of the whole that is done, from 0 to 1. It may raise to cancel.
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """For callers that do not watch."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that fills `start` to `end` of the whole."""
    return lambda stage, done: progress(stage, start + (end - start) * done)
