"""Verdicts kept as the check runs of the gate's own GitHub App, which alone can write them."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import takewhile
from typing import Any

import httpx2
import msgspec

from estate.domain.errors import EstateError, InputError
from estate.domain.values import encode
from estate.gate.verdicts import Verdict

CHECK = "estate gate"
_INDENT = "    "  # Markdown shows an indented line as it is.


class CheckRuns:
    def __init__(self, repository: str, app: int) -> None:
        if not re.fullmatch(r"[\w-]+/[\w.-]+", repository):
            raise InputError(f'--github: "{repository}" should be OWNER/NAME')
        token = os.environ.get("GITHUB_TOKEN", "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise InputError("--github needs a token in the environment variable GITHUB_TOKEN")
        api = os.environ.get("GITHUB_API_URL", "https://api.github.com")
        self._app = app
        self._client = httpx2.Client(
            base_url=f"{api}/repos/{repository}/",
            headers={"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"},
            timeout=60,
        )

    def of(self, head: str) -> list[Verdict]:
        query = {"check_name": CHECK, "app_id": self._app, "filter": "all"}
        runs = self._list(f"commits/{head}/check-runs", "check_runs", query)
        return [msgspec.json.decode(run["output"]["text"], type=Verdict) for run in runs]

    def add(self, verdict: Verdict) -> None:
        run = {
            "name": CHECK,
            "head_sha": verdict.head,
            # Never neutral or skipped: GitHub counts those as passes.
            "conclusion": "success" if verdict.outcome == "pass" else "failure",
            "output": {
                "title": verdict.outcome,
                "summary": "\n".join(_INDENT + line for line in verdict.lines()),
                "text": _INDENT + encode(verdict).decode(),
            },
        }
        writer = self._send("POST", "check-runs", json=run).json()["app"]["id"]
        if writer != self._app:
            raise InputError(
                f"GITHUB_TOKEN belongs to the app {writer}, not {self._app}, so this verdict "
                "would not be found again; give --app and the token of the same app"
            )

    def since(self, moment: datetime) -> list[Verdict]:
        # Workflow runs remember the commits that a pull request forgets when it is amended.
        runs = _recent(self._list("actions/runs", "workflow_runs", {}), "created_at", moment)
        heads = {run["head_sha"] for run in runs if run["event"] == "pull_request"}
        return [verdict for head in heads for verdict in self.of(head)]

    def merged(self, heads: set[str], since: datetime) -> set[str]:
        query = {"state": "closed", "sort": "updated", "direction": "desc"}
        pulls = _recent(self._list("pulls", "", query), "updated_at", since)
        return heads & {pull["head"]["sha"] for pull in pulls if pull["merged_at"]}

    def _list(self, path: str, key: str, query: dict[str, Any]) -> Iterator[Any]:
        response = self._send("GET", path, params={**query, "per_page": 100})
        while True:
            yield from response.json()[key] if key else response.json()
            if "next" not in response.links:
                return
            response = self._send("GET", response.links["next"]["url"])

    def _send(self, method: str, path: str, **arguments: Any) -> httpx2.Response:
        try:
            response = self._client.request(method, path, **arguments)
        except httpx2.HTTPError as error:
            raise EstateError(f"GitHub cannot be reached: {error}; try again") from error
        if not response.is_success:
            raise EstateError(
                f"GitHub answered {response.status_code} to {method} {response.url.path}; check "
                f"the repository's name and the token's permissions: {response.text[:200]!r}"
            )
        return response


def _recent(newest_first: Iterator[Any], field: str, moment: datetime) -> Iterator[Any]:
    return takewhile(lambda item: datetime.fromisoformat(item[field]) >= moment, newest_first)
