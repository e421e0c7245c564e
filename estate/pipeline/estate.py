"""An estate: one folder, and where each of its facts lives."""

from functools import cached_property
from pathlib import Path
from typing import Self

from estate.domain.errors import InputError
from estate.domain.topics import TopicalMap
lazy from estate.files.yaml import YamlFile
lazy from estate.ledger import Ledger
lazy from estate.pipeline.kept_map import recall_map
lazy from estate.pipeline.settings import Settings
lazy from estate.pipeline.workers import Workers, workers

SETTINGS = "pipeline/estate.yaml"


class Estate:
    """Each part is loaded when first used, and once: make a new `Estate` to see later edits."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.map_folder = self.root / "topical_map"
        self.sources_folder = self.root / "sources"
        self.pipeline_folder = self.root / "pipeline"
        self.site_folder = self.root / "site"
        self.articles_folder = self.site_folder / "articles"
        self.ledger_path = self.root / "ledger.duckdb"
        self.cache = self.root / ".estate"
        """For what can be computed again. Deleting it costs only time."""

    @classmethod
    def find(cls, root: Path | None) -> Self:
        """The estate at `root`, or else the one around the current directory."""
        for folder in [root] if root else [Path.cwd(), *Path.cwd().parents]:
            if (estate := cls(folder)).exists:
                return estate
        raise InputError(
            f"{root or Path.cwd()} is not in an estate: it has no {SETTINGS}. "
            "Name one with `--root DIR`, or make one with `estate init DIR`."
        )

    @property
    def exists(self) -> bool:
        return (self.root / SETTINGS).is_file()

    @cached_property
    def ledger(self) -> Ledger:
        ledger = Ledger(self.ledger_path, self.cache / "objects")
        ledger.require()
        return ledger

    @cached_property
    def settings(self) -> Settings:
        return YamlFile.read(self.root / SETTINGS, SETTINGS).validate(Settings)

    @cached_property
    def map(self) -> TopicalMap:
        return recall_map(self.map_folder, self.cache / "map")

    @cached_property
    def executor(self) -> Workers:
        return workers(self.settings.scheduler)
