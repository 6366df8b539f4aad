"""A cursor holds the items shown so far. Each page is then ranked afresh, never repeats one, and needs no storage."""

import base64
import zlib

import numpy as np

from ...engine.arrays import Ints
from ...errors import Fault, InvalidInput

MOST_SHOWN = 1000  # where a list ends: its cursor must fit in a URL


def encode(keys: Ints) -> str:
    # Byte by byte, so that the zeros at the top of every key stand together and cost nothing.
    planes = keys.astype("<u8").view(np.uint8).reshape(-1, 8).T
    return base64.urlsafe_b64encode(zlib.compress(planes.tobytes())).decode().rstrip("=")


def decode(cursor: str) -> Ints:
    if not cursor:
        return np.empty(0, np.int64)
    try:
        reader = zlib.decompressobj()
        planes = np.frombuffer(reader.decompress(base64.urlsafe_b64decode(cursor + "=="), 8 * MOST_SHOWN), np.uint8)
        if not reader.eof:
            raise ValueError
        return planes.reshape(8, -1).T.copy().view("<i8").ravel()
    except (ValueError, zlib.error):
        message = "This is not a cursor that a list gave."
        raise InvalidInput(f"cursor: {message}", [Fault(message, "cursor")]) from None
