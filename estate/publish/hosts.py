"""The three ways a release gets to where it is served. All keep the same folders:

public -> public.releases/current/site
public.releases/current -> NAME
public.releases/NAME/site/         the only folder that is served
public.releases/NAME/server.conf
"""

import os
import shlex
import shutil
import subprocess
from collections.abc import Collection
from pathlib import Path, PurePath, PurePosixPath
from typing import Protocol

from estate.domain.errors import EstateError, InputError
from estate.domain.releases import Build, Marker
from estate.domain.values import short
from estate.publish.settings import HostSettings

SITE = "site"
CURRENT = "current"


def folder_name(marker: Marker) -> str:
    """Each attempt has its own, so an upload never touches what is live."""
    return f"{marker.entries}-{short(marker.head)}"


class Host(Protocol):
    atomic: bool = True
    """Whether a switch is one step. If not, one that was interrupted has to be made again."""
    workspace: Path
    """The local folder in which a release is built."""
    store: PurePath
    """The folder of releases, as the server knows it."""

    def current(self) -> str | None:
        """The release that the host is switched to. Refuses a place that holds anything else."""

    def vet(self, folder: Path, build: Build) -> None:
        """Refuse a built release that the host would spoil, or lose someone's work by."""
        return

    def holds(self, name: str) -> bool: ...

    def upload(self, folder: Path, name: str) -> None: ...

    def switch(self, name: str | None) -> None:
        """Serve that release, or none."""

    def prune(self, keep: Collection[str]) -> None: ...

    def files(self) -> list[str]:
        """Every file of the live site that the host can list."""

    def read(self, file: str) -> bytes:
        """A file beside the live site, or nothing."""


def open_host(settings: HostSettings, root: Path, cache: Path) -> Host:
    """One that serves files."""
    if settings.kind == "rsync":
        return Rsync(settings, cache / "upload")
    if settings.kind == "command":
        return Vendor(cache / "uploaded", settings.command, root)
    return Directory.of(settings, root)


class Directory(Host):
    store: Path

    def __init__(self, link: Path, reload: str = "") -> None:
        self.link, self.reload = link, reload
        self.store = self.workspace = link.with_name(f"{link.name}.releases")
        self._target = Path(self.store.name, CURRENT, SITE)

    @staticmethod
    def of(settings: HostSettings, root: Path) -> Directory:
        return Directory(root / Path(settings.path).expanduser(), settings.reload)

    def current(self) -> str | None:
        if self.link.is_symlink():
            taken = self.link.readlink() != self._target
        else:
            taken = self.link.is_file() or (self.link.is_dir() and any(self.link.iterdir()))
        if taken:
            raise _occupied(self.link)
        current = self.store / CURRENT
        if current.exists() and not current.is_symlink():
            raise _occupied(current)
        return str(current.readlink()) if current.is_symlink() else None

    def holds(self, name: str) -> bool:
        return (self.store / name).is_dir()

    def upload(self, folder: Path, name: str) -> None:
        folder.rename(self.store / name)

    def switch(self, name: str | None) -> None:
        if name is None:
            self.link.unlink(missing_ok=True)
            (self.store / CURRENT).unlink(missing_ok=True)
        else:
            aside = self.store / "next"
            aside.unlink(missing_ok=True)
            aside.symlink_to(name)
            aside.replace(self.store / CURRENT)
            if not self.link.is_symlink():
                if self.link.is_dir():
                    self.link.rmdir()
                self.link.symlink_to(self._target)
        if self.reload:
            run("the reload", ["sh", "-c", self.reload])

    def prune(self, keep: Collection[str]) -> None:
        for folder in self.store.glob("[0-9]*-*"):
            if folder.name not in keep:
                shutil.rmtree(folder)

    def files(self) -> list[str]:
        start = len(f"{self.link}/")
        return [
            f"{folder}/{name}"[start:] for folder, _, names in os.walk(self.link) for name in names
        ]

    def read(self, file: str) -> bytes:
        path = self.store / CURRENT / file
        return path.read_bytes() if path.exists() else b""


class Vendor(Directory):
    """The vendor's command uploads and switches. Releases are kept here, to go back to."""

    def __init__(self, link: Path, command: str, root: Path) -> None:
        super().__init__(link)
        self.command, self.root = command, root

    def switch(self, name: str | None) -> None:
        if name is None:
            raise EstateError("the vendor has no earlier release of this site to go back to")
        folder = str(self.store / name / SITE)
        words = [word.replace("{folder}", folder) for word in shlex.split(self.command)]
        run("the upload", words, self.root)
        super().switch(name)

    def files(self) -> list[str]:
        return []


class Rsync(Host):
    def __init__(self, settings: HostSettings, workspace: Path) -> None:
        self.settings, self.workspace = settings, workspace
        self.link = PurePosixPath(settings.path)
        self.store = self.link.with_name(f"{self.link.name}.releases")

    def current(self) -> str | None:
        found = self._shell("""
            if [ -L "$link" ]; then [ "$(readlink "$link")" = "$target" ] || echo taken
            elif [ -e "$link" ] && [ -n "$(ls -A "$link")" ]; then echo taken; fi
            readlink "$store/current" || true
        """).split()
        if "taken" in found:
            raise _occupied(f"{self.settings.machine}:{self.link}")
        return found[0] if found else None

    def holds(self, name: str) -> bool:
        return bool(self._shell('[ ! -d "$store/$1" ] || echo yes', name))

    def upload(self, folder: Path, name: str) -> None:
        self._shell('umask 022; mkdir -p "$store"; rm -rf "$store/incoming"')
        # Compared by content: a file that was tampered with is sent again, not linked.
        options = f"-rps --checksum --chmod=D755,F644 --link-dest=../{CURRENT} -e".split()
        destination = f"{self.settings.machine}:{self.store}/incoming/"
        run("the upload", ["rsync", *options, self.settings.ssh, f"{folder}/", destination])
        self._shell('mv "$store/incoming" "$store/$1"', name)

    def switch(self, name: str | None) -> None:
        # `mv` follows a link that it is given as its target, so it is given the folder.
        to_release = """
            cd "$store"; rm -rf next; mkdir next; ln -s "$1" next/current; mv -f next/current .
            rmdir next
            [ -L "$link" ] || { [ ! -d "$link" ] || rmdir "$link"; ln -s "$target" "$link"; }
        """
        to_none = 'rm -f "$link" "$store/current"'
        self._shell(f"{to_release if name else to_none}\n{self.settings.reload}", name or "")

    def prune(self, keep: Collection[str]) -> None:
        script = """
            cd "$store"
            for name in [0-9]*-*; do case " $* " in *" $name "*) ;; *) rm -rf "$name";; esac; done
        """
        self._shell(script, *keep)

    def files(self) -> list[str]:
        listing = self._shell('if [ -d "$link" ]; then cd "$link"; find . ! -type d -print0; fi')
        return [path.removeprefix("./") for path in listing.split("\0") if path]

    def read(self, file: str) -> bytes:
        return self._shell('f="$store/current/$1"; [ ! -f "$f" ] || cat "$f"', file).encode()

    def _shell(self, script: str, *arguments: str) -> str:
        target = f"{self.store.name}/{CURRENT}/{SITE}"
        names = {"link": self.link, "store": self.store, "target": target}
        script = "".join(f"{k}={shlex.quote(str(v))}\n" for k, v in names.items()) + script
        remote = shlex.join(["sh", "-ec", script, "sh", *arguments])
        machine = self.settings.machine
        return run(f"a command on {machine}", [*shlex.split(self.settings.ssh), machine, remote])


def _occupied(place: object) -> InputError:
    return InputError(
        f"{place} holds files that estate did not publish, and nothing was changed. "
        "Move them away, or set another `path` under `host:`."
    )


def run(what: str, command: list[str], cwd: Path | None = None) -> str:
    try:
        done = subprocess.run(
            command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
    except OSError as error:
        raise EstateError(f"{what} needs `{command[0]}`: {error.strerror}") from error
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").strip()[-2000:]
        raise EstateError(f"{what} failed with status {done.returncode}\n{said}".strip())
    return done.stdout.decode(errors="replace")
