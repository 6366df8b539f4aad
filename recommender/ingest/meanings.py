"""What a file's events mean: their kind where none is named, their rating scale, and orders that were undone."""

from dataclasses import replace

from ..engine.data import RATING_SCALE
from ..errors import Fault, InvalidInput
from .batches import RATING, VIEW, Batch, Reject, complete
from .options import Options
from .tables import TABLES
from .values import KINDS

# A shop's export lists a return as an order line with a negative quantity. It is read to find those, and not stored.
FILE_FIELDS = TABLES | {"events": TABLES["events"] | {"quantity": TABLES["events"]["value"]}}
ORDERED = (KINDS["purchase"], KINDS["cart"])


class Meanings:
    """Completes one file's batches of events."""

    def __init__(self, options: Options, reject: Reject) -> None:
        self._options, self._reject = options, reject
        self._ratings = self._too_high = self._unrated = 0

    def apply(self, batch: Batch) -> Batch:
        columns, default = dict(batch.columns), KINDS.get(self._options.kind or "")
        values = columns.get("value") or [None] * len(batch)
        kinds = columns.get("kind") or [None] * len(batch)
        if default is not None or None in kinds:
            kinds = [
                kind if kind is not None else default if default is not None else VIEW if value is None else RATING
                for kind, value in zip(kinds, values, strict=True)
            ]
        faults = [
            Fault(f"{quantity:g} makes it a return or a cancellation, not an order.", "quantity", row)
            for row, kind, quantity in zip(batch.rows, kinds, columns.pop("quantity", ()), strict=False)
            if kind in ORDERED and quantity is not None and quantity <= 0
        ]
        if RATING in kinds:
            kinds, values = list(kinds), list(values)
            faults += self._rescale(batch, kinds, values)
        batch = Batch(batch.rows, columns | {"kind": kinds, "value": values}).without(faults, self._reject)
        return complete("events", batch, self._off_the_scale)

    def finish(self) -> None:
        # Leaving out the 6s to 10s of a ten-point scale would store the rest as if they were out of five.
        if self._too_high >= 3 and self._too_high > self._ratings / 50:
            raise InvalidInput(
                f"{self._too_high:,} of its {self._ratings:,} ratings are above {RATING_SCALE[1]:g}. "
                "Name its scale with --rating-scale, as 1-10."
            )
        if self._unrated:
            self._options.note(f"{self._unrated:,} ratings of 0 are below the scale, and are stored as views.")

    def _rescale(self, batch: Batch, kinds: list[int], values: list[float | None]) -> list[Fault]:
        rated = [(place, value) for place, value in enumerate(values) if kinds[place] == RATING and value is not None]
        self._ratings += len(rated)
        if self._options.rating_scale is None:
            self._too_high += sum(value > RATING_SCALE[1] for _, value in rated)
            return []
        (least, most), faults = self._options.rating_scale, []
        # In proportion, so that 8 of 10 is 4 of 5, unless the lowest rating would then fall below ours.
        lowest = max(least * RATING_SCALE[1] / most, RATING_SCALE[0]) if least > 0 else RATING_SCALE[0]
        for place, value in rated:
            if least <= value <= most:
                values[place] = round(lowest + (value - least) / (most - least) * (RATING_SCALE[1] - lowest), 6)
            elif value == 0:
                kinds[place], values[place] = VIEW, None
                self._unrated += 1
            else:
                faults.append(
                    Fault(f"{value:g} is not on the scale from {least:g} to {most:g}.", "value", batch.rows[place])
                )
        return faults

    def _off_the_scale(self, faults: list[Fault]) -> None:
        advice = " If the file has another scale, name it with --rating-scale." * (not self._options.rating_scale)
        self._reject([replace(one, message=one.message + advice * (", not " in one.message)) for one in faults])
