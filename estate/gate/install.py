"""Giving a repository the default rules and the workflows."""

from pathlib import Path

from estate.files.atomic import write_atomically
from estate.gate.policy import RULES, SETTINGS

_FILES = (RULES, SETTINGS, ".github/workflows/build.yml", ".github/workflows/gate.yml")


def install(root: Path) -> dict[str, list[str]]:
    """The files that were written, and those that were there already and are kept."""
    done: dict[str, list[str]] = {"written": [], "kept": []}
    for name in _FILES:
        target = root / name
        if target.exists():
            done["kept"].append(name)
            continue
        starter = (Path(__file__).parent / "starter" / target.name).read_bytes()
        write_atomically(target, starter)
        done["written"].append(name)
    return done
