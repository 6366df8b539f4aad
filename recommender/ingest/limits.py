"""How far a packed file may grow. A few kilobytes of gzip, xlsx or Parquet could otherwise fill a disk."""

from ..errors import InvalidInput

LARGEST_UNPACKED = 8 * 2**30  # bytes
ALWAYS_ALLOWED = 64 * 2**20
MOST_GROWTH = 200  # times. Tables pack to between a third and a fiftieth of their size.


def check_unpacked(unpacked: int, packed: int) -> None:
    """Call it with the sizes that a file states or, for a quick refusal of a stream, with those read so far."""
    if unpacked > LARGEST_UNPACKED:
        raise InvalidInput(f"It unpacks to more than {LARGEST_UNPACKED // 2**30} GB. Save it as plain CSV.")
    if unpacked > max(ALWAYS_ALLOWED, packed * MOST_GROWTH):
        raise InvalidInput(f"It unpacks to more than {MOST_GROWTH} times its size. Save it as plain CSV.")
