"""`estate init`: a new estate, or a ledger for a checkout that has none."""

import shutil
import tempfile
from pathlib import Path

from estate.domain.errors import InputError
from estate.ledger import Ledger
from estate.pipeline.estate import Estate
from estate.topical_map import create_map

_STARTER = Path(__file__).parent.parent / "starter"
_EXAMPLE = _STARTER / "example"


def create(root: Path, *, empty: bool) -> tuple[Estate, bool]:
    """The estate, and whether its files were written too."""
    estate = Estate(root)
    checkout = estate.exists
    try:
        if not checkout:
            _scaffold(estate.root, empty)
        Ledger(estate.ledger_path).create()
    except OSError as error:
        raise InputError(f"cannot make an estate in {root}: {error.strerror}") from error
    return estate, not checkout


def _scaffold(root: Path, empty: bool) -> None:
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root, prefix=".init-") as folder:
        aside = Estate(Path(folder))
        if empty:
            shutil.copytree(_EXAMPLE / "pipeline", aside.pipeline_folder)
            create_map(aside.map_folder, root.name)
            (aside.sources_folder / "demand").mkdir(parents=True)
            shutil.copy(_STARTER / "sources.yaml", aside.sources_folder)
            aside.site_folder.mkdir()
        else:
            shutil.copytree(_EXAMPLE, aside.root, dirs_exist_ok=True)
        parts = sorted(aside.root.iterdir(), key=lambda part: part == aside.pipeline_folder)
        if taken := [part.name for part in parts if (root / part.name).exists()]:
            raise InputError(f"{root} already has {', '.join(taken)}; choose an empty folder")
        for part in parts:  # The settings mark an estate, so they come last.
            part.rename(root / part.name)
    with (root / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write((_STARTER / "gitignore").read_text(encoding="utf-8"))
