"""The files of a frame: the default theme, and the owner's over it."""

from collections.abc import Iterator
from pathlib import Path

from estate.domain.addresses import address_problem
from estate.domain.errors import Fault, InputError

DEFAULT_THEME = Path(__file__).parent / "theme"
LARGEST = 100 * 2**20

_GENERATED = {"static/404.html", "static/robots.txt", "static/llms.txt", "static/feed.xml"}


def read_frame_files(site_folder: Path) -> dict[str, bytes]:
    """By name: `templates/…` and `static/…`."""
    files = {name: path.read_bytes() for name, path in _walk(DEFAULT_THEME)}
    faults = []
    for name, path in _walk(site_folder):
        try:
            if problem := _problem(name, path, site_folder, overrides=name in files):
                faults.append(Fault(f"site/{name}", 0, problem))
            else:
                files[name] = path.read_bytes()
        except OSError as error:
            faults.append(Fault(f"site/{name}", 0, f"cannot be read: {error.strerror}"))
    if faults:
        raise InputError(*faults)
    return files


def _walk(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted([*folder.glob("templates/**/*"), *folder.glob("static/**/*")]):
        name = path.relative_to(folder)
        hidden = any(part.startswith(".") and part != ".well-known" for part in name.parts)
        if not hidden and not name.name.endswith("~") and (path.is_symlink() or not path.is_dir()):
            yield name.as_posix(), path


def _problem(name: str, path: Path, site_folder: Path, *, overrides: bool) -> str | None:
    if not (path.resolve().is_relative_to(site_folder.resolve()) and path.is_file()):
        return "is not a file within site/; put a copy here in place of the link"
    if path.stat().st_size > LARGEST:
        return f"is larger than {LARGEST // 2**20} MB; serve it from elsewhere and link to it"
    if name in _GENERATED:
        return f"is written by the build; to change it, move it to site/templates/{path.name}"
    if name.startswith("static/") and not overrides:
        address = name.removeprefix("static")
        if problem := address_problem(address):
            return f'cannot be served, since "{address}" {problem}; rename it'
    return None
