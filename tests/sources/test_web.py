import gzip
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from estate.sources import SourceError, client
from estate.sources.network import is_public
from estate.sources.remote import Wanted, read_remote, read_url

from .samples import PROSE, page, pdf, state


def moved(location, **headers):
    return 302, {"Location": location} | headers, ""


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (page(), "ok"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(page().encode())), "ok"),
        ((200, {"Content-Type": "application/octet-stream"}, pdf(["Work waits."])), "ok"),
        ((200, {"Content-Type": "text/plain"}, PROSE), "ok"),
        ((200, {"Content-Type": "text/plain"}, "Not Found"), "missing"),
        ((404, {}, page()), "missing"),
        ((410, {}, ""), "missing"),
        ((403, {}, page()), "blocked"),
        ((503, {"cf-mitigated": "challenge"}, ""), "blocked"),
        ((500, {}, page()), "unreachable"),
        ((304, {}, ""), "unreachable"),
        ((200, {"Content-Length": "9999"}, page()), "unreachable"),
        (lambda _: None, "unreachable"),
        ("", "empty"),
        ((200, {"Content-Length": "60000000"}, ""), "too large"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(51_000_000), 1)), "too large"),
        ((200, {"Content-Encoding": "gzip"}, "plain"), "corrupt"),
        ((200, {"Content-Type": "image/png"}, b"\x89PNG"), "unsupported"),
        (moved("mailto:editor"), "blocked"),
        (moved("http://[broken"), "unreachable"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_each_answer_has_its_state(site, answer, expected):
    site.answers["/a"] = answer
    assert state(read_url, f"{site.url}/a") == expected


@pytest.mark.parametrize("url", ["http://127.0.0.1:99999/a", "http://", "http://[a"])
def test_a_malformed_url_is_refused_in_words(url):
    with pytest.raises(SourceError, match="not valid"):
        read_url(url)


def test_the_charset_in_the_header_is_used(site):
    body = page("待ち行列", "仕事は待つ。").encode("shift_jis")
    site.answers["/a"] = 200, {"Content-Type": "text/html; charset=Shift_JIS"}, body
    assert read_url(f"{site.url}/a").title == "待ち行列"


def test_an_answer_that_trickles_for_ever_is_given_up(site, monkeypatch):
    def trickle(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not site.closing.wait(0.02):
            request.wfile.write(b"a")

    monkeypatch.setattr(client, "DEADLINE", 0.5)
    site.answers["/a"] = trickle
    with pytest.raises(SourceError, match="timed out"):
        read_url(f"{site.url}/a")


def test_what_robots_txt_forbids_is_never_requested(site, loopback_is_public):
    rules = "User-agent: *\nDisallow: /private/\nAllow: /private/*.html$\n"
    site.answers = {"/robots.txt": rules, "/private/a.html": page(), "/b": moved("/private/b")}
    assert state(read_url, f"{site.url}/private/a.html") == "ok"
    assert state(read_url, f"{site.url}/private/b") == "blocked"
    assert state(read_url, f"{site.url}/b") == "blocked"
    assert "/private/b" not in site.paths


def test_a_failing_robots_txt_allows_nothing(site):
    site.answers = {"/robots.txt": (500, {}, ""), "/a": page()}
    assert state(read_url, f"{site.url}/a") == "unreachable"
    assert site.paths == ["/robots.txt"]


def test_a_short_retry_after_is_waited_out(site):
    until = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=2)
    busy = 503, {"Retry-After": format_datetime(until, usegmt=True)}, ""
    site.answers["/a"] = lambda _: page() if datetime.now(UTC) >= until else busy
    assert state(read_url, f"{site.url}/a") == "ok"


def test_a_long_retry_after_leaves_the_whole_server_alone(site):
    site.answers = {f"/{n}": (429, {"Retry-After": "3600"}, "") for n in range(10)}
    outcomes = list(read_remote([Wanted(site.url + path, True) for path in site.answers], None))
    assert {outcome.result.state for outcome in outcomes} == {"unreachable"}
    assert len(site.paths) <= 3


def test_a_server_gets_two_requests_at_a_time_and_one_for_robots_txt(site):
    pair, turns, crowded = threading.Barrier(2, timeout=20), threading.Semaphore(2), []

    def answer(request):
        if not turns.acquire(blocking=False):
            crowded.append(request.path)
        pair.wait()
        site.closing.wait(0.03)
        turns.release()
        return page()

    site.answers = {f"/{n}": answer for n in range(8)}
    outcomes = list(read_remote([Wanted(site.url + path, True) for path in site.answers], None))
    assert {outcome.result.title for outcome in outcomes} == {"Queues"}
    assert (crowded, site.paths.count("/robots.txt")) == ([], 1)


def test_redirects_are_followed_with_their_cookies_but_not_for_ever(site, loopback_is_public):
    site.answers = {
        "/old": moved("new#part", **{"Set-Cookie": "seen=1"}),
        "/new": lambda request: page() if request.headers["Cookie"] == "seen=1" else "",
        "/loop": moved("/loop"),
        "/gone/page": moved("/"),
        "/": page("Welcome"),
    }
    states = [state(read_url, site.url + path) for path in ("/old", "/loop", "/gone/page")]
    assert states == ["ok", "unreachable", "missing"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_redirect_never_reaches_a_private_address(site, other_site, host):
    site.answers["/a"] = moved(other_site.url.replace("127.0.0.1", host) + "/secret")
    with pytest.raises(SourceError, match=r"blocked: it leads to .*/secret, a private address"):
        read_url(f"{site.url}/a")
    assert other_site.paths == []


def test_a_redirect_to_a_private_address_is_refused_even_on_the_same_server(site):
    site.answers = {"/a": moved("/secret"), "/secret": page()}
    assert state(read_url, f"{site.url}/a") == "blocked"
    assert "/secret" not in site.paths


def test_a_redirected_robots_txt_reaches_no_private_address_either(site, other_site):
    site.answers = {"/robots.txt": moved(f"{other_site.url}/secret"), "/a": page()}
    assert state(read_url, f"{site.url}/a") == "ok"
    assert other_site.paths == []


def test_only_global_unicast_addresses_are_public():
    private = """127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1
    :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))
