"""Who can reach the queue, and what other people's text can do in it."""

import json
import re
import subprocess

import httpx2
import pytest

from estate.review.app import create_app
from estate.review.server import reviewing

from ..programs import program
from ..servers import free_port, listening
from .estates import FEEDBACK, MARKUP


def test_the_command_serves_the_queue_and_prints_its_link(owner):
    process = owner.start("review", "--port", "0", "--json", stdout=subprocess.PIPE)
    try:
        printed = json.loads(process.stdout.readline())
        assert "Batches" in httpx2.get(printed["url"]).text
        assert "Make a passkey" in httpx2.Client(follow_redirects=True).get(printed["link"]).text
    finally:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--bind", "0.0.0.0"], "HTTPS proxy"),
        (["--url", "http://review.example.org"], "https://"),
        (["--url", "https://example.org/review"], "under a path"),
    ],
)
def test_it_is_never_open_to_others_without_https(owner, options, advice):
    assert advice in owner("review", *options, status=2).output


def test_another_host_or_origin_is_refused(owner, desk, client):
    refused = client.get("/", headers={"Host": "rebound.example"})
    assert (refused.status_code, "Batches" in refused.text) == (421, False)
    by_number = client.get(desk.origin.replace("localhost", "127.0.0.1") + "/plans")
    assert by_number.headers["Location"] == f"{desk.origin}/plans"
    before = owner.entries()
    for origin in ("https://elsewhere.example", "http://localhost:1", "null", ""):
        answer = client.post("/articles/queues/markdown", headers={"Origin": origin})
        assert answer.status_code == 403
    assert owner.entries() == before


def test_markup_in_a_source_a_query_or_a_draft_is_text(owner, editor):
    policy = editor.page.goto(editor.origin).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    editor.open("/articles/queues").page.keyboard.press("c")
    editor.sees(MARKUP, ".card.selected .candidates")
    assert editor.page.locator("main img").count() == 0
    owner.edit(owner.article("queues"), "\n\n[^1]:", f" Raw {MARKUP} here.[^1]\n\n[^1]:")
    for address in ("", "/details", "/markdown"):
        editor.open(f"/articles/queues{address}").sees(MARKUP)
        assert editor.page.locator("main img").count() == 0


def test_behind_https_nothing_is_readable_without_signing_in(owner, visitors, tmp_path):
    inner, outer = free_port(), free_port()
    config = tmp_path / "Caddyfile"
    config.write_text(
        "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
        f"localhost:{outer} {{\nbind 127.0.0.1\ntls internal\nreverse_proxy 127.0.0.1:{inner}\n}}\n"
    )
    origin = f"https://localhost:{outer}"
    with (
        listening([program("caddy"), "run", "--config", config], outer, tmp_path),
        reviewing(owner.estate, inner, url=origin) as desk,
    ):
        host = {"Host": f"localhost:{outer}", "Origin": origin}
        stranger = httpx2.Client(base_url=f"http://127.0.0.1:{inner}", headers=host)
        for rule in create_app(desk).url_map.iter_rules():
            path = re.sub("<.*?>", "batches", rule.rule.replace("<int:number>", "0"))
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                answer = stranger.request(method, path)
                assert not re.search(f"Batches|Flow|{FEEDBACK}", answer.text), path
                if not (rule.endpoint.startswith("entrance.") or path.startswith("/static/")):
                    assert answer.status_code == (302 if method == "GET" else 401), path

        remote = visitors(origin, ignore_https_errors=True)
        remote.make_passkey(desk.link(desk.first_invitation), "Remote Editor")
        remote.click("Sign out")
        remote.open("/articles/batches").sees("Sign in")
        remote.press("s")
        remote.sees(FEEDBACK)
        remote.press("s")
    assert owner.json("status")["queued"] == ["queues"]
