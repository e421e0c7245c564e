import json
import threading
from datetime import UTC, datetime
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from .conftest import BLOCK, PASS

HOSTED = ("--github", "owner/site", "--app", "7")


class GitHub(BaseHTTPRequestHandler):
    """The four endpoints that the gate uses, one item to a page. A token is its app's id."""

    def log_message(self, *_):
        pass

    def do_POST(self):
        run = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.read_only or max(len(t.encode()) for t in run["output"].values()) > 65535:
            return self.answer(403, {"message": "Resource not accessible by integration"})
        run["app"] = {"id": int(self.headers["Authorization"].split()[1])}
        self.server.checks.insert(0, run)
        return self.answer(201, run)

    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        match url.path.removeprefix("/repos/owner/site/").split("/"):
            case ["commits", sha, "check-runs"]:
                wanted = (sha, query["check_name"], int(query["app_id"]))
                checks = self.server.checks
                items = [c for c in checks if (c["head_sha"], c["name"], c["app"]["id"]) == wanted]
                key, items = "check_runs", items if query.get("filter") == "all" else items[:1]
            case ["actions", "runs"]:
                key, items = "workflow_runs", self.server.runs
            case ["pulls"]:
                key, items = None, self.server.pulls
        page = int(query.get("page", 1))
        following = f"{self.server.url}{url.path}?{urlencode(query | {'page': page + 1})}"
        shown = items[page - 1 : page]
        self.answer(200, {key: shown} if key else shown, following if items[page:] else None)

    def answer(self, status, body, following=None):
        self.send_response(status)
        if following:
            self.send_header("Link", f'<{following}>; rel="next"')
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def github(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), GitHub) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.checks, server.runs, server.pulls, server.read_only = [], [], [], False
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_TOKEN", "7")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_verdict_is_a_check_run_and_is_found_again(repo, scripted, github):
    finding = {"file": "a", "line": 1, "message": "\n::error::<b>\n" + "😀" * 900}
    scripted.play(json.dumps({"findings": [finding] * 99, "verdict": "block"}), PASS)
    head = repo.commit({"docs/a.md": "One."})
    assert repo.verdict(*HOSTED) == repo.verdict(*HOSTED)
    [check] = github.checks
    assert (check["head_sha"], check["conclusion"]) == (head, "failure")
    assert all(line.startswith("    - ") for line in check["output"]["summary"].splitlines())


def test_a_pass_from_this_clone_or_another_app_does_not_count(repo, scripted, github, monkeypatch):
    scripted.play(PASS, PASS, BLOCK)
    repo.commit({"docs/a.md": "One."})
    repo.verdict()
    monkeypatch.setenv("GITHUB_TOKEN", "8")
    assert repo.estate("main..change", *HOSTED).exit_code == 2
    monkeypatch.setenv("GITHUB_TOKEN", "7")
    assert repo.verdict(*HOSTED)["outcome"] == "block"


def test_a_pass_that_cannot_be_recorded_fails(repo, github):
    github.read_only = True
    repo.commit({"docs/a.md": "One."})
    result = repo.estate("main..change", *HOSTED)
    assert result.exit_code == 1 and "403" in result.stderr


def test_the_report_counts_commits_that_were_amended_away(repo, scripted, github):
    scripted.play(BLOCK, PASS)
    now = datetime.now(UTC).isoformat()
    for text, options in (("One.", []), ("Two.", ["--amend"])):
        head = repo.commit({"docs/a.md": text}, *options)
        repo.verdict(*HOSTED)
        github.runs.insert(0, {"head_sha": head, "event": "pull_request", "created_at": now})
    github.pulls.append({"head": {"sha": head}, "merged_at": now, "updated_at": now})
    report = json.loads(repo.estate("report", *HOSTED).stdout)
    assert (report["share_blocked"], Decimal(report["cost_per_merged"])) == (0.5, scripted.bill)
    assert [check["conclusion"] for check in github.checks] == ["success", "failure"]
