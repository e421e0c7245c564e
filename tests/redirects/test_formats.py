import tempfile
from pathlib import Path

import pytest

from estate.domain.addresses import href
from estate.domain.releases import Rule
from estate.redirects.formats import render
from estate.redirects.limits import refusals
from estate.redirects.probe import probe
from estate.redirects.rules import same_place, with_both_spellings, with_query

from ..servers import WEB_SERVERS

AWKWARD = [" ", "ü", "日本", '"', "'", "$host", "${", ";", "%", "*", ":x", "(", "?", "#", "\\", "<"]
RULES = [
    *(Rule(f"/old/a{odd}b/", href(f"/new/a{odd}b/")) for odd in AWKWARD),
    Rule("/Live/", "/live/"),
    Rule("/twin/", "/one/"),
    Rule("/Twin/", "/two/", 302),
    Rule("/live/index.html", "/live/"),
    Rule("/part/", "/new/#part"),
    Rule("/asks/", "https://example.org/find?q=a%20b#top"),
    Rule("/gone/", "", 410),
]


@pytest.fixture(scope="module", params=WEB_SERVERS)
def origin(request):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        for page in ("live", "part/child"):
            (folder / "site" / page).mkdir(parents=True)
            (folder / "site" / page / "index.html").write_text(page)
        rules = with_both_spellings(RULES)
        assert refusals(request.param, rules) == []
        (folder / "rules").write_text(render(request.param, rules), encoding="utf-8")
        with WEB_SERVERS[request.param](folder, folder / "rules", folder / "site") as server:
            yield server.url


@pytest.mark.parametrize("query", ["", "from=deck&a=%20b"])
def test_a_real_server_answers_every_rule_in_both_spellings(origin, query):
    rules = {href(r.source) + (query and f"?{query}"): r for r in with_both_spellings(RULES)}
    answers = probe(origin, rules, lambda _, answer: answer)
    for target, rule in rules.items():
        assert answers[target].status == rule.status, target
        if rule.location:
            found = answers[target].location
            assert same_place(origin, found, with_query(rule.location, query)), (target, found)


def test_a_rule_captures_nothing_but_its_own_path(origin):
    expected = {"/live/": 200, "/part/child/": 200, "/old/aXb/": 404, "/TWIN/": 404}
    assert probe(origin, expected, lambda _, answer: answer.status) == expected


def test_a_twin_replaces_no_page_and_never_loops():
    rules = [Rule("/a", "/a/"), Rule("/b/", "/x/"), Rule("/c.html", "/x/")]
    assert with_both_spellings(rules, {"/b"}) == rules


def test_cloudflare_refuses_one_rule_too_many_with_the_count_and_the_limit():
    rules = [Rule(f"/{n}", "/new/") for n in range(2001)]
    assert refusals("cloudflare", rules[:2000]) == []
    [refusal] = refusals("cloudflare", rules)
    assert "2,001" in refusal.reason
    assert "2,000" in refusal.reason


@pytest.mark.parametrize(
    ("server", "rule"),
    [
        ("cloudflare", Rule("/a*/", "/b/")),
        ("cloudflare", Rule("/css/a:hover", "/b/")),
        ("cloudflare", Rule("/a/", "", 410)),
        ("cloudflare", Rule("/a/", "/" + "b" * 1000)),
        ("netlify", Rule("/a/*", "/b/")),
        ("netlify", Rule("/a/:hover", "/b/")),
        ("netlify", Rule("/a", "/a/")),
        ("caddy", Rule("/{path}/", "/b/")),
        ("caddy", Rule("/a`b/", "/b/")),
        ("nginx", Rule("/a\n/", "/b/")),
        ("apache", Rule("/a//b", "/b/")),
    ],
)
def test_a_rule_that_a_server_would_misread_is_refused_by_name(server, rule):
    later = [Rule(f"/{n}/", "/new/") for n in range(150)]
    assert [refusal.source for refusal in refusals(server, [rule, *later])] == [rule.source]


def test_redirects_files_state_each_status_and_encode_paths():
    rules = with_both_spellings([Rule("/a ü/", "/b/#c")])
    assert render("cloudflare", rules) == "/a%20%C3%BC /b/#c 301\n/a%20%C3%BC/ /b/#c 301\n"
    gone = Rule("/x/", "", 410)
    assert render("netlify", [*rules, gone]) == "/a%20%C3%BC /b/#c 301!\n/x/ /404.html 410!\n"
