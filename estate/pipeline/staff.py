"""Who writes and who judges, as the settings choose, and the style that they keep to."""

from estate import verify, writing
from estate.domain.values import Digest, digest
from estate.files.yaml import YamlFile
from estate.pipeline.estate import Estate
from estate.writing.style import Style

STYLE = "pipeline/style.yaml"


class Staff:
    def __init__(self, estate: Estate) -> None:
        self.style = YamlFile.read(estate.root / STYLE, STYLE).validate(Style)
        self.concurrency = 1
        """How many topics are worked on at once."""

    @property
    def identity(self) -> Digest:
        """Changes whenever a draft or its assessment could."""
        people = self.writer("").identity, self.judge("").identity
        return digest((*people, writing.BRIEF_VERSION, verify.VERSION, self.style.model_dump()))

    def writer(self, topic: str) -> writing.Writer:
        return writing.ExtractiveWriter(self.style)

    def judge(self, topic: str) -> writing.Judge:
        return writing.LocalJudge()
