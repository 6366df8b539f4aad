"""Rate limits for browsers: members, visitors and public keys. Secret keys and staff have none."""

from .base import number

MINUTE, HOUR = 60, 3600

# So many in so many seconds. Those for an address leave room for an office of some hundreds behind it.
RATE_LIMITS = {
    "reads": [(3000, MINUTE)],
    "changes": [(600, MINUTE)],
    "reads from this address": [(12_000, MINUTE)],
    "changes from this address": [(3000, MINUTE)],
    "new visitors": [(200, MINUTE), (600, HOUR)],
    "registrations": [(60, MINUTE), (300, HOUR)],
    "sign-ins": [(120, MINUTE), (1200, HOUR)],
    "reset links": [(60, HOUR)],
    "uploads": [(120, HOUR)],
    "API documents": [(60, MINUTE)],
}
RATE_LIMITED_POSTS = {
    "/api/v1/visitors/": "new visitors",
    "/api/v1/site/register/": "registrations",
    "/api/v1/site/password/forgotten/": "reset links",
    "/api/v1/site/taste/seed/": "uploads",
}
RATE_FACTOR = number("RECSITE_RATE_FACTOR", 1, least=1)
PROXIES = number("RECSITE_PROXIES", 0)

DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
FILE_UPLOAD_HANDLERS: list[str] = []  # no view takes a form, so a stranger's is never written to disk
