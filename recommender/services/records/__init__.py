"""The one way in for items, users, follows and events: REST, files, the demo and the site all write through here."""

from .counts import Counts
from .merging import merge_users
from .removal import delete_events, delete_follows, delete_items, erase_users
from .sql import writing
from .updating import update
from .writes import store, store_all

__all__ = [
    "Counts",
    "delete_events",
    "delete_follows",
    "delete_items",
    "erase_users",
    "merge_users",
    "store",
    "store_all",
    "update",
    "writing",
]
