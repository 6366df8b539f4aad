"""The one way in for items, users, follows and events: REST, files, the demo and the site all write through here."""

from .counts import Counts
from .sql import writing
from .writes import store

__all__ = ["Counts", "store", "writing"]
