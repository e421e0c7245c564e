"""An estate, driven through its commands as its owner would."""

import json
import shutil
import subprocess
import sys

from click.testing import CliRunner

from estate.cli import main
from estate.pipeline.estate import Estate

from .programs import program


def make_key(path, kind="ed25519"):
    subprocess.run([program("ssh-keygen"), "-q", "-t", kind, "-N", "", "-f", path], check=True)
    return path


class Owner:
    def __init__(self, root, key=None):
        self.root = root
        self.key = key

    @property
    def estate(self):
        """As a new command would find it."""
        return Estate(self.root)

    def __call__(self, *arguments, status=0, typed=None):
        """Run a command in this process, and insist on its exit status."""
        arguments = [*map(str, arguments), "--root", str(self.root)]
        result = CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **options):
        """Run a command in a process of its own."""
        command = [sys.executable, "-m", "estate", *map(str, arguments), "--root", self.root]
        return subprocess.Popen(command, **options)

    def sign(self, *what, status=0):
        return self("sign", *what, "--key", self.key, typed="y\n", status=status)

    def article(self, topic):
        return self.root / "site" / "articles" / f"{topic}.md"

    def edit(self, path, old, new):
        path = self.root / path
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new, 1))

    def entries(self):
        with self.estate.ledger.transaction() as tx:
            return tx.head()[0]

    def copy_to(self, root):
        shutil.copytree(self.root, root, symlinks=True)
        return Owner(root, self.key)
