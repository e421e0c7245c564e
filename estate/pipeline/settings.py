"""`pipeline/estate.yaml`."""

import re
from urllib.parse import urlsplit

from pydantic import Field, ValidationInfo, field_validator

from estate.demand.settings import DemandSettings
from estate.files.yaml import Schema
from estate.models.settings import BudgetSettings, ModelSettings, StageSettings
from estate.publish.settings import HostSettings


class SiteSettings(Schema):
    name: str = ""
    """The site's name. By default, the map's central entity."""
    url: str = ""
    """Where readers reach the site. Without it, live checks are made on this machine."""

    @field_validator("url")
    @classmethod
    def _is_an_origin(cls, url: str) -> str:
        parts = urlsplit(url)
        origin = f"{parts.scheme}://{parts.netloc}"
        if url and (parts.scheme not in ("http", "https") or url.rstrip("/") != origin):
            raise ValueError(
                f'url: "{url}" should be a scheme and host, like https://example.org; '
                "a path belongs in the map's addresses"
            )
        return url.rstrip("/")


class BackupSettings(Schema):
    folder: str = "backups"
    """Where copies of the ledger go, from the estate's root. Best on another disk."""
    keep: int = Field(default=7, ge=2)
    """How many generations to keep."""


class Settings(Schema):
    site: SiteSettings = Field(default_factory=SiteSettings)
    host: HostSettings = Field(default_factory=HostSettings)
    queue: int = Field(default=100, ge=0)
    """How many articles may wait for the editor. A run drafts no more than there is room for."""
    models: dict[str, ModelSettings] = Field(default_factory=dict)
    """Remote models, each under the name by which a stage picks it."""
    stages: StageSettings = Field(default_factory=StageSettings)
    budget: BudgetSettings | None = None
    """The caps on paid calls. Without them, none is made."""
    backups: BackupSettings = Field(default_factory=BackupSettings)
    demand: DemandSettings = Field(default_factory=DemandSettings)
    scheduler: str = ""
    """A Dask scheduler, like `tcp://10.0.0.5:8786`, whose workers read sources and run the local
    models. By default, this machine does."""

    @field_validator("scheduler")
    @classmethod
    def _is_a_scheduler(cls, address: str) -> str:
        if address and not re.fullmatch(r"(tcp|tls)://[^/\s]+:\d{1,5}", address):
            raise ValueError(
                f'scheduler: "{address}" should be the address that `dask scheduler` prints, '
                "like tcp://10.0.0.5:8786"
            )
        return address

    @field_validator("stages")
    @classmethod
    def _can_be_staffed(cls, stages: StageSettings, info: ValidationInfo) -> StageSettings:
        # Where `models` has faults of its own, those are reported.
        if "models" in info.data and (problems := list(stages.problems(info.data["models"]))):
            raise ValueError(". ".join(problems))
        return stages
