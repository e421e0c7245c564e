"""Where a local model's files come from."""

import logging
import os
from pathlib import Path

lazy from httpx2 import HTTPError
lazy from huggingface_hub import hf_hub_download, try_to_load_from_cache

from estate.domain.errors import EstateError
from estate.domain.values import Value, short

FOLDER = "ESTATE_MODELS"
"""The variable that names a folder of models, laid out as `OWNER/NAME/FILE`, to use offline."""

log = logging.getLogger(__name__)


class Pinned(Value, frozen=True):
    """A Hugging Face repository at one commit. Its `str` is the name that results record."""

    repository: str
    commit: str

    def __str__(self) -> str:
        return f"{self.repository}@{short(self.commit)}"

    def file(self, name: str) -> Path:
        """One of the model's files, downloaded the first time it is asked for."""
        folder = os.environ.get(FOLDER)
        if not folder:
            return self._from_hub(name)
        path = Path(folder, self.repository, name)
        if not path.is_file():
            raise EstateError(
                f"{path} is missing, and {FOLDER} says that models are kept there. "
                f"Fetch it with `{self._command(folder)}`."
            )
        return path

    def _from_hub(self, name: str) -> Path:
        cached = try_to_load_from_cache(self.repository, name, revision=self.commit)
        if isinstance(cached, str):
            return Path(cached)

        log.info("Downloading %s of %s; this happens once.", name, self.repository)
        try:
            return Path(hf_hub_download(self.repository, name, revision=self.commit))
        except (OSError, HTTPError) as error:
            cause = str(error.__cause__ or error).strip().partition("\n")[0]
            raise EstateError(
                f"{name} of the model {self.repository} could not be downloaded: {cause}\n"
                f"Run the command again once huggingface.co can be reached. Or run "
                f"`{self._command('DIR')}` on another machine, copy DIR here and set {FOLDER}=DIR."
            ) from error

    def _command(self, folder: str) -> str:
        place = Path(folder, self.repository)
        return f"hf download {self.repository} --revision {self.commit} --local-dir {place}"
