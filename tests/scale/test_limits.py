"""Each input is far larger than the memory that its command is allowed."""

import os
import resource
import subprocess
import sys

import pytest

CAP = 1_200_000_000
HUGE = 5 * CAP

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def inflate(path):
    """A sparse file, which takes no room on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.truncate(path, HUGE)
    return path


def capped(owner, *arguments):
    process = owner.start(
        *arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=owner.root,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    )
    said, _ = process.communicate()
    assert "Traceback" not in said
    return process.returncode, said


@pytest.mark.parametrize(
    ("file", "command", "status", "refusal"),
    [
        ("topical_map/flow.yaml", "map check", 2, "the map is over 100,000,000 bytes"),
        ("pipeline/estate.yaml", "run", 2, "estate.yaml: is over 100,000,000 bytes"),
        ("claims.jsonl", "verify --claims claims.jsonl", 2, "is over 100,000,000 bytes"),
        ("site/articles/queues.md", "run", 1, "longer than 1,000,000 characters"),
        ("site/static/film.mp4", "build --preview", 2, "is larger than 100 MB"),
        ("book.pdf", "sources read book.pdf", 1, "it is over 50 MB"),
        ("export.csv", "demand read export.csv", 2, "more than 512 MB"),
        ("topics.csv", "map import topics.csv", 2, "more than 512 MB"),
        ("moves.csv", "redirects export moves.csv --host nginx", 2, "more than 512 MB"),
    ],
)
def test_a_file_past_its_limit_is_refused_unread(drafted, file, command, status, refusal):
    path = inflate(drafted.root / file)
    found, said = capped(drafted, *command.split())
    assert (found, refusal in said) == (status, True), said
    assert path.stat().st_size == HUGE


def test_an_image_past_its_limit_holds_its_article(drafted):
    inflate(drafted.root / "site/articles/scan.png")
    drafted.edit("site/articles/queues.md", "\n## ", "\n![](scan.png)\n\n## ")
    status, said = capped(drafted, "run")
    assert status == 1
    assert "over 100 MB" in said
    assert drafted.json("status")["held"] == ["queues"]
