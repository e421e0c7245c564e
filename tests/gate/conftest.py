import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from estate.cli import main

from ..models.llama import llama
from ..models.scripted import scripted
from ..programs import program

__all__ = ["llama", "scripted"]

PASS = '{"findings": [], "verdict": "pass"}'
FINDING = {"file": "docs/a.md", "line": 1, "message": "One home per fact."}
BLOCK = json.dumps({"findings": [FINDING], "verdict": "block"})


class Checkout:
    def __init__(self, root, server):
        self.root = root
        self.git("init", "--initial-branch=main")
        self.settings = {
            "authors": ["llama"],
            "reviewers": [server.model("anthropic", effort="high"), server.model("openai")],
            "budget": 1,
            "internal": ["docs/", "*.md"],
        }
        self.estate("init")
        self.configure()
        self.git("switch", "--create", "change")

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        command = [program("git"), "-C", self.root, *identity, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, files, *options, message="Change"):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content.encode())
        self.git("add", "--all")
        self.git("commit", "--message", message, *options)
        return self.git("rev-parse", "HEAD")

    def configure(self, **changes):
        self.commit({".gate/gate.yaml": json.dumps(self.settings | changes)})

    def rebuild_base(self, **changes):
        """Change the settings on main, and start the change again from there."""
        self.git("switch", "main")
        self.configure(**changes)
        self.git("switch", "--force-create", "change")

    def estate(self, *arguments):
        arguments = ["gate", *arguments, "--json", "--root", str(self.root)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def verdict(self, *options):
        result = self.estate("main..change", *options)
        verdict = json.loads(result.stdout)
        assert result.exit_code == (0 if verdict["outcome"] == "pass" else 1)
        return verdict


@pytest.fixture
def repo(tmp_path, scripted, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setattr("estate.models.retries.sleep", lambda seconds: None)
    scripted.play(PASS)
    return Checkout(tmp_path, scripted)
