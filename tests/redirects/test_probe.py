import socketserver
import threading
from contextlib import contextmanager

import pytest

from estate.redirects.probe import Pace, fetch, probe

from ..servers import free_port

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


@contextmanager
def answering(*replies):
    """Gives each reply in turn, then the last again, and hangs up after each without warning."""
    asked = []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            if not (line := self.rfile.readline()):
                return
            asked.append(line.split()[1].decode())
            while self.rfile.readline().strip():
                pass
            reply = replies[min(len(asked), len(replies)) - 1]
            self.wfile.write(self.rfile.read() if reply is None else reply)

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}", asked
        finally:
            server.shutdown()


def test_a_path_is_sent_once_and_as_it_is_spelled():
    with answering(OK) as (origin, asked):
        targets = ["/a/../b%3A?x=[1]", "/ü \r\n", "/a/../b%3A?x=[1]"]
        statuses = probe(origin, targets, lambda _, answer: answer.status, Pace(1, 0))
    assert asked == ["/a/../b%3A?x=[1]", "/%C3%BC%20%0D%0A"]
    assert list(statuses.values()) == [200, 200]


@pytest.mark.parametrize(
    "reply",
    [
        b"HTTP/1.0 200 OK\r\n\r\nok",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n1\r\nk\r\n0\r\n\r\n",
        b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" + OK,
    ],
)
def test_every_framing_gives_the_body(reply):
    with answering(reply) as (origin, _):
        assert fetch(origin, "/").body == b"ok"


@pytest.mark.parametrize("reply", [OK[:-1], b"hello\r\n", b"", None])
def test_a_broken_or_silent_server_gives_no_answer_and_a_reason(reply):
    with answering(reply) as (origin, _):
        answer = probe(origin, ["/"], lambda _, answer: answer, Pace(timeout=0.1))["/"]
    assert answer.status == 0
    assert answer.error


def test_a_busy_server_is_asked_again():
    busy = b"HTTP/1.1 429 Slow\r\nRetry-After: 0\r\nConnection: close\r\n\r\n"
    with answering(busy, busy, busy, OK) as (origin, asked):
        assert fetch(origin, "/").status == 200
    assert len(asked) == 4


def test_a_dead_host_is_given_up_on():
    origin = f"http://127.0.0.1:{free_port()}"
    errors = probe(origin, (f"/{n}" for n in range(1000)), lambda _, answer: answer.error)
    assert len(errors) == 1000
    assert errors["/0"] == "connection refused"
    assert errors["/999"] == "not asked, since connection refused"


def test_only_this_machine_is_asked_flat_out():
    assert Pace.toward("http://127.0.0.1:8000").per_second == 0
    assert Pace.toward("https://127.0.0.1.example.org") == Pace(connections=4, per_second=20)
