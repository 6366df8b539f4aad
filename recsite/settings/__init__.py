"""Settings. All that an operator may change comes from the environment; docs/operations.md lists it."""

# ruff: noqa: F403

from .base import *
from .database import *
from .intake import *
from .jobs import *
from .limits import *
from .logs import *
from .web import *
