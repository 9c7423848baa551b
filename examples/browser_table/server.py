"""Machi Koro in a browser, for people who share a screen and for bots.

Run this file and open the address that it prints. Games last until the server stops.

This module speaks HTTP and turns bad requests away. `routes` answers the rest, `seating` keeps the
games, `views` describes them, and ``static/`` is the page.
"""

import argparse
import json
import os
import re
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qs

import routes
from routes import RequestError, Response
from seating import Hall

from machikoro import display

MAX_BODY = 4096

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class TableServer(ThreadingTCPServer):
    """Serves the games of a hall to this computer only. Port 0 picks a free port.

    It is not an ``HTTPServer``, which looks up its host's name, and that can take 35 s on macOS.
    """

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.
    request_queue_size = 64  # A page asks for its files all at once.

    def __init__(self, port: int, hall: Hall) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.hall, self.server_port = hall, self.server_address[1]
        suffix = "" if self.server_port == 80 else f":{self.server_port}"
        self.hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")
        self.url = f"http://{self.hosts[0]}/"


class Handler(BaseHTTPRequestHandler):
    """One request."""

    server: TableServer
    timeout = 10
    default_request_version = "HTTP/1.0"  # So that even a garbled request gets a status line.

    def do_GET(self) -> None:
        """Send a file, a picture or a game."""
        try:
            self._send(routes.get(self.server.hall, *self._address()))
        except RequestError as error:
            self._send(error.response)

    def do_POST(self) -> None:
        """Start a game or play in one."""
        try:
            # Read first: closing a connection with a body unread can lose the answer.
            body = self._body()
            self._send(routes.post(self.server.hall, *self._address(), self._json(body)))
        except RequestError as error:
            self._send(error.response)

    def handle(self) -> None:
        """Answer, unless the page has been closed or reloaded in the meantime."""
        with suppress(ConnectionError):
            super().handle()

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Refuse what the base class cannot parse. An unknown method is the client's fault too."""
        status = HTTPStatus(code if code < 500 else HTTPStatus.BAD_REQUEST)
        self._send(RequestError(status, status.phrase).response)

    def log_message(self, format: str, *args: object) -> None:  # noqa: A002
        """Keep the terminal quiet."""

    def _address(self) -> tuple[str, str]:
        """Return the path and the language of a request, if it comes from our own page."""
        # Origin stops other sites' scripts; Host stops a site that points its name at 127.0.0.1.
        # A request line without a version has no headers, which newer Pythons keep in a plain dict.
        host, origin = self.headers.get("Host"), self.headers.get("Origin")
        if host not in self.server.hosts or origin not in (None, f"http://{host}"):
            raise RequestError(HTTPStatus.FORBIDDEN, "requests from other origins are refused")
        path, _, query = self.path.partition("?")
        lang = parse_qs(query).get("lang", ["ru"])[0]
        if lang not in display.LANGUAGES:
            raise RequestError(HTTPStatus.BAD_REQUEST, "there is no such language")
        return path, lang

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,18}", length):
            raise RequestError(HTTPStatus.LENGTH_REQUIRED, "expected a Content-Length")
        if int(length) > MAX_BODY:
            raise RequestError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the request is too large")
        return self.rfile.read(int(length))

    def _json(self, body: bytes) -> object:
        if self.headers.get_content_type() != "application/json":
            raise RequestError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "expected application/json")
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            raise RequestError(HTTPStatus.BAD_REQUEST, "the body is not JSON") from None

    def _send(self, response: Response) -> None:
        body = response.body.encode()
        is_picture = response.media_type.startswith("image/")
        self.send_response(response.status)
        self.send_header("Content-Type", f"{response.media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600" if is_picture else "no-store")
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    """Serve until Ctrl-C."""
    parser = argparse.ArgumentParser(description="Play Machi Koro in a browser.")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
    port = parser.parse_args().port
    try:
        server = TableServer(port, Hall())
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot use port {port} ({error}). Try --port 0, which picks a free one.")
    with server, suppress(KeyboardInterrupt):
        print(f"Machi Koro is at {server.url} (Ctrl-C stops it)", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
