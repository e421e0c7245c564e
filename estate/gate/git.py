"""Reading commits. Nothing is checked out, and nothing in them is run."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from estate.domain.errors import InputError
from estate.gate.verdicts import Finding

# Plumbing and these flags, so that no attribute or setting hides a line. A renamed file is shown
# whole, as a removal and an addition, so both of its paths count.
_DIFF = ("diff-tree", "-r", "--no-renames", "--text", "--ignore-submodules=none")
_SUBMODULE = re.compile(rb"^(new file mode|index \S+) 160000$", re.MULTILINE)
_HUNK = re.compile(r"@@ -\S+ \+(\d+)")


class Change(NamedTuple):
    paths: list[str]
    diff: str
    """With each line's number in the new file before it."""
    unreadable: list[Finding]
    credits: list[str]
    """Who its commits' trailers say had a hand in it."""


class Repository:
    def __init__(self, folder: Path) -> None:
        self.root = folder
        top = self.ask("rev-parse", "--show-toplevel", problem=f"{folder} is not a git checkout")
        self.root = Path(top.rstrip("\n"))

    def ask(self, *arguments: str, problem: str = "git failed") -> str:
        with self._start(*arguments) as git:
            output, errors = (part.decode(errors="surrogateescape") for part in git.communicate())
        if git.returncode:
            raise InputError(f"{problem}\n{errors}".strip())
        return output

    def commit(self, name: str) -> str:
        problem = f'"{name}" is not a commit here; check the name, or fetch it'
        arguments = ("--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        return self.ask("rev-parse", *arguments, problem=problem).strip()

    def change(self, base: str, head: str, largest: int) -> Change:
        """What merging `head` would bring into `base`."""
        problem = "the two commits share no history; in a shallow clone, `git fetch --unshallow`"
        start = self.ask("merge-base", "--all", base, head, problem=problem).split()
        # With several, no one diff shows what a merge would do, except that from the base itself.
        span = (start[0] if len(start) == 1 else base, head)
        names = self.ask(*_DIFF, "--name-only", "-z", *span).split("\0")[:-1]
        paths = [name.encode(errors="replace").decode() for name in names]
        patches, unreadable, room = [], [], largest
        for name, path in zip(names, paths, strict=True):
            patch = self._patch(span, name, room + 1)
            if _SUBMODULE.search(patch) or b"\0" in patch:
                problem = "no reviewer can read a binary file or a submodule; a person must"
                unreadable.append(Finding(path, 0, problem))
            elif (room := room - len(patch)) < 0:
                problem = f"the diff passes {largest:,} bytes here; split the change"
                unreadable.append(Finding(path, 0, problem))
                break
            else:
                patches.append(_numbered(patch.decode(errors="backslashreplace")))
        trailers = "%(trailers:key=Co-authored-by,key=Assisted-by,key=Model,valueonly)"
        credits = self.ask("log", f"--format={trailers}", f"{base}..{head}").splitlines()
        return Change(paths, "".join(patches), unreadable, credits)

    def _patch(self, span: tuple[str, str], path: str, limit: int) -> bytes:
        with self._start(*_DIFF, "--patch", "--unified=20", *span, "--", path) as git:
            assert git.stdout
            patch = git.stdout.read(limit)
        if git.returncode and len(patch) < limit:
            raise InputError(f"git cannot show the change to {path!r}; run `git fsck`")
        return patch

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = ["git", "-C", str(self.root), "--literal-pathspecs", "--no-replace-objects"]
        try:
            return subprocess.Popen(
                [*command, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
            )
        except FileNotFoundError as error:
            raise InputError("the gate needs git, which is not installed") from error


def _numbered(patch: str) -> str:
    lines, number = [], 0
    for line in patch.removesuffix("\n").split("\n"):
        label = ""
        if hunk := _HUNK.match(line):
            number = int(hunk[1])
        elif line.startswith("diff "):
            number = 0
        elif number and not line.startswith(("-", "\\")):
            label, number = str(number), number + 1
        lines.append(f"{label}|{line}\n")
    return "".join(lines)
