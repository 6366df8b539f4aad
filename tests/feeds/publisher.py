"""A web server on loopback that publishes whatever a test gives it."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape


def rss(*stories, title="Harbour Post"):
    items = "".join(
        "<item>" + "".join(f"<{name}>{escape(text)}</{name}>" for name, text in story.items()) + "</item>"
        for story in stories
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>{title}</title>{items}</channel></rss>'.encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        page = self.server.pages.get(self.path, (404, {}, b""))
        with suppress(OSError):
            if callable(page):
                return page(self)
            status, headers, body = (200, {}, page) if isinstance(page, bytes) else page
            unchanged = "ETag" in headers and headers["ETag"] == self.headers["If-None-Match"]
            self.send_response(304 if unchanged else status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"" if unchanged else body)
        return None

    def log_message(self, *args):
        pass


@contextmanager
def publishing(host="127.0.0.1", port=0):
    """`pages` maps a path to bytes, to (status, headers, bytes), or to a function that answers."""
    with ThreadingHTTPServer((host, port), Handler) as server:
        server.pages, server.requests, server.url = {}, [], f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
