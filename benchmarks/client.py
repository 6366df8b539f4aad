"""One client on one kept connection, which adds as little time of its own as it can."""

import json
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode, urlsplit


class Client:
    """With a key, a server; without one, a browser on the site."""

    def __init__(self, url: str, key: str = "") -> None:
        self.url = url
        self._connection, self._cookies = HTTPConnection(urlsplit(url).netloc), SimpleCookie()
        self._headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self._last_used, self.seconds = 0.0, 0.0  # of the last call
        if not key:
            self._send("GET", "/", None)

    def call(self, path: str, body: Any = None, method: str = "", **query: object) -> Any:
        address = (path if path.startswith("/") else f"/api/v1/{path}") + (f"?{urlencode(query)}" if query else "")
        data = None if body is None else json.dumps(body).encode()
        return json.loads(self._send(method or ("POST" if data else "GET"), address, data) or "null")

    def _send(self, method: str, address: str, data: bytes | None) -> bytes:
        started = time.perf_counter()
        if started - self._last_used > 2:  # the server may have closed it
            self._connection.close()
        self._connection.request(method, address, data, self._headers)
        answer = self._connection.getresponse()
        content = answer.read()
        self._last_used = time.perf_counter()
        self.seconds = self._last_used - started
        if answer.status >= 300:
            raise RuntimeError(f"{method} {address}: {answer.status} {content[:300]!r}")
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
            self._headers["Cookie"] = "; ".join(f"{name}={one.value}" for name, one in self._cookies.items())
            self._headers["X-CSRFToken"] = self._cookies["csrftoken"].value
        return content
