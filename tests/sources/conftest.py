import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from estate.sources import network


class Site:
    """A loopback server. An answer is a body, `(status, headers, body)`, or a function of the
    request that gives one."""

    def __init__(self):
        self.answers = {}
        self.requests = []
        self.closing = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(self)
                answer = site.answers.get(self.path, (404, {}, ""))
                if (answer := answer(self) if callable(answer) else answer) is None:
                    return
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                self.send_response(status)
                for name, value in ({"Content-Type": "text/html"} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode() if isinstance(body, str) else body)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.handle_error = lambda *_: None  # The client hangs up on some by design.
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def hang(self, _):
        self.closing.wait()

    def close(self):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def site():
    site = Site()
    yield site
    site.close()


@pytest.fixture
def other_site():
    site = Site()
    yield site
    site.close()


@pytest.fixture
def loopback_is_public(monkeypatch):
    """Lets a test's own server stand for a public one, which redirects may lead to."""
    monkeypatch.setattr(network, "is_public", lambda address: address == "127.0.0.1")
