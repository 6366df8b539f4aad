from dataclasses import dataclass


@dataclass(frozen=True)
class Counts:
    """What became of the records. Each is counted once; a skipped one changed nothing."""

    added: int = 0
    updated: int = 0
    skipped: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.added + other.added, self.updated + other.updated, self.skipped + other.skipped)
