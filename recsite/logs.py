"""Log lines, for a person or for a collector. Whoever wrote one, secrets are taken out of it."""

import logging
import re
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

SECRETS = re.compile(
    r"""(\brs_)[\w-]{43}                          # an API key
    | (\bBearer\ )[\w.~+/=-]{8,}
    | (/(?:reset|setup)/)[\w-]+\.[\w.-]+          # a one-time link
    | (\bvisitor-[0-9a-f]{32}\.)[\w-]+            # the signature of a visitor's token
    | (://[^\s/:@]*:)[^\s/]+(?=@)                 # the password in an address
    | ([?&][\w-]{0,30}(?:key|token|secret|password)=)[^\s&"'\\]+
    """,
    re.VERBOSE | re.IGNORECASE,
)


def redact(text: str) -> str:
    return SECRETS.sub(lambda found: f"{found[found.lastindex or 0]}[hidden]", text)


class Text(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class Json(JsonFormatter):
    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        log_data.pop("request", None)  # Django adds it, and it prints with its query
        plain = bool | int | float | None
        return {name: value if isinstance(value, plain) else redact(str(value)) for name, value in log_data.items()}

    def add_fields(self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]) -> None:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        log_data.update(time=time, level=record.levelname, logger=record.name, pid=record.process)
        super().add_fields(log_data, record, message_dict)


def has_traceback(record: logging.LogRecord) -> bool:
    return bool(record.exc_info)
