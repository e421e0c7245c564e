"""The README, run as it is written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from .owner import Owner
from .programs import program

README = (Path(__file__).parent.parent / "README.md").read_text()


def shell(script, folder, typed=""):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path},
        input=typed,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def walked(tmp_path_factory):
    program("ssh-keygen")
    section = README.split("## Five minutes")[1].split("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    folder = tmp_path_factory.mktemp("walkthrough")
    # Each command gets an answer of its own, as from a person at the keyboard.
    said = shell(script.replace("estate sign", "echo y | estate sign"), folder)
    return Owner(folder / "my-site"), said


def test_the_walkthrough_serves_the_signed_page_and_nothing_unsigned(walked):
    owner, said = walked
    status = owner.json("status")
    assert [(page["topic"], page["address"]) for page in status["served"]] == [
        ("littles-law", "/flow/littles-law/")
    ]
    assert status["held"] == ["littles-law"]
    assert '"Doubling the team halves the wait.": no citation' in said
    public = owner.root / "public"
    assert "Your Name" in (public / "flow/littles-law/index.html").read_text()
    assert not any(b"Doubling" in f.read_bytes() for f in public.rglob("*") if f.is_file())
    for topic in status["queued"]:
        if address := owner.estate.map.topics[topic].address:
            assert not (public / address.strip("/") / "index.html").exists()

    traced = owner.json("trace", "https://example.org/flow/littles-law#formula")
    assert traced["signed"]["editor"] == "Your Name"
    assert traced["written"].startswith("by extractive")
    assert {claim["anchor"] for claim in traced["claims"]} == {"formula"}
    assert all(claim["text"] in claim["passages"][0]["text"] for claim in traced["claims"])
    assert owner.json("status", "--at", "2020-01-01") == {"served": [], "queued": [], "held": []}


def test_the_first_command_ends_with_a_preview_and_the_next_step(drafted):
    command = re.search(r"\.venv/bin/(estate demo) my-estate", README)[1]
    said = shell(f"{command} {drafted.root.name}", drafted.root.parent)
    assert "serve --preview" in said
    assert (drafted.root / "build/preview/flow/queues/index.html").is_file()
