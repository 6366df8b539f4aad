"""The product's own settings, with one more address: an empty view to compare with."""

from recsite.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
