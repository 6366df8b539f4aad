"""When two addresses are the same page."""

from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

_TRACKING = ("utm_", "fbclid", "gclid", "mc_cid", "mc_eid")


def page_of(url: str) -> str:
    """Host, path and query, without what varies between copies of a link. Empty if it is no web address."""
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").removeprefix("www.") + (f":{parts.port}" if parts.port else "")
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https") or not host:
        return ""
    kept = sorted(pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not pair[0].startswith(_TRACKING))
    return f"{host}{unquote(parts.path).rstrip('/')}{'?' * bool(kept)}{urlencode(kept, errors='replace')}"
