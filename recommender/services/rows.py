"""Rows of the database in the engine's terms, for training and serving alike."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet

from .. import models
from ..engine.arrays import Floats, Ints
from ..engine.data import Item
from ..ingest.values import to_micros


def read_items(items: QuerySet[models.Item]) -> dict[int, Item]:
    fields = ("pk", "title", "description", "creator", "categories", "channel", "price", "year", "published_at")
    rows = sorted(items.order_by().values_list(*fields))  # asked to sort a few by key, SQLite reads the whole table
    return {
        key: Item(title, description, creator, tuple(categories), channel or "", price, year, seconds(published))
        for key, title, description, creator, categories, channel, price, year, published in rows
    }


def seconds(moment: datetime | None) -> float | None:
    """SQLite's own times have no zone, and are UTC."""
    return to_micros(moment) / 1e6 if moment else None


def numbers(sql: str, parameters: Sequence[Any], width: int) -> Floats:
    """The columns of a query's numeric rows, with NaN for NULL."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return np.array(cursor.fetchall(), np.float64).reshape(-1, width).T


def in_time_order(micros: Floats) -> tuple[Ints, Floats]:
    """The order of rows by time, unknown first and ties as they stand, and their times in seconds in that order.

    A client's clock may run ahead, and nothing may count as later than now.
    """
    order = np.fmax(micros, -np.inf).argsort(kind="stable")
    return order, np.minimum(micros[order] / 1e6, time.time())
