"""The built-in web server."""

import mimetypes
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import quote, unquote_to_bytes

import msgspec

from estate.domain.errors import EstateError
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.publish.delivery import RULES
from estate.redirects.rules import with_query


@contextmanager
def serving(site: Path, port: int = 0, bind: str = "127.0.0.1") -> Iterator[str]:
    """Serve a folder, or whichever release a host's link leads to, and yield the URL."""
    try:
        server = _Server((bind, port), partial(_Handler, site))
    except OSError as error:
        raise EstateError(
            f"cannot listen on {bind}:{port}: {error.strerror}; choose another with `--port`"
        ) from error
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://{bind}:{server.server_address[1]}"
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reader who left is no error.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def __init__(self, site: Path, *arguments: Any) -> None:
        self.site = site
        super().__init__(*arguments)

    def do_GET(self) -> None:
        # Resolved once, so that the files and the rules are of one release.
        root = self.site.resolve()
        path, _, query = self.path.encode("latin-1").partition(b"?")
        address = unquote_to_bytes(path).decode(errors="replace")
        rule = _rules(root).get(address)
        if rule and rule.location:
            location = with_query(rule.location, quote(query, safe="%/?!$&'()*+,;=:@[]"))
            self._send(rule.status, b"", {"Location": location})
            return
        found = None if rule else _find(root, address)
        status = rule.status if rule else 200 if found else 404
        name, body = found or _find(root, "/404.html") or ("404.txt", b"Not found\n")
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        charset = "; charset=utf-8" if kind.startswith("text/") else ""
        self._send(status, body, {"Content-Type": kind + charset})

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _send(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        always = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
        for name, value in (headers | always | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


def _find(root: Path, address: Address) -> tuple[str, bytes] | None:
    """The name and bytes of the file that answers at an address, in either slash spelling."""
    if not address.startswith("/") or "\0" in address or ".." in address.split("/"):
        return None
    for name in (f"{root}{address}/index.html", f"{root}{address}"):
        try:
            with open(name, "rb") as file:  # noqa: PTH123 (a Path would drop a final slash)
                return name, file.read()
        except OSError:
            continue
    return None


def _rules(root: Path) -> dict[Address, Rule]:
    file = root.with_name(RULES)
    return _read_rules(file) if file.exists() else {}


@lru_cache(maxsize=2)
def _read_rules(file: Path) -> dict[Address, Rule]:
    return {rule.source: rule for rule in msgspec.json.decode(file.read_bytes(), type=list[Rule])}
