"""Feeds and the Gorse adapter."""

import re
from datetime import timedelta
from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from .base import env

try:
    FEED_EVERY = timedelta(minutes=max(env.float("RECSITE_FEED_MINUTES", 30.0), 1))
    FEED_NETWORKS = [ip_network(one.strip(), strict=False) for one in env.list("RECSITE_FEED_NETWORKS", default=[])]
except (ValueError, OverflowError) as error:
    raise ImproperlyConfigured(f"RECSITE_FEED_MINUTES or RECSITE_FEED_NETWORKS will not do: {error}") from error

GORSE_CHANNEL = env.str("RECSITE_GORSE_CHANNEL", "") or "shopping"
_gorse_kinds = env.str("RECSITE_GORSE_KINDS", "").lower().replace(" ", "")
if not re.fullmatch("([^=,]+=(view|favorite|cart|purchase|rating|dislike)(,|$))*", _gorse_kinds):
    raise ImproperlyConfigured("RECSITE_GORSE_KINDS must give feedback types a kind, as clap=favorite,skip=dislike.")
GORSE_KINDS = dict(re.findall("([^=,]+)=([a-z]+)", _gorse_kinds))
