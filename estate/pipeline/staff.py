"""Who writes and who judges, as the settings choose, and the style that they keep to."""

from concurrent.futures import Executor
from dataclasses import dataclass
from threading import Event

from estate import verify, writing
from estate.domain.articles import Revision
from estate.domain.briefs import Assignment, Judgement
from estate.domain.errors import EstateError
from estate.domain.spending import BudgetSpentError, Dollars
from estate.domain.values import Digest, digest
from estate.files.yaml import YamlFile
from estate.models.chat import Reply, Request
from estate.models.settings import ModelSettings, StageSettings
from estate.pipeline.estate import Estate
from estate.pipeline.spending import Spending
from estate.writing.remote.judge import ModelJudge
from estate.writing.remote.outliner import ModelOutliner
from estate.writing.remote.post import Post
from estate.writing.remote.prompts import load_prompts
from estate.writing.remote.writer import ModelWriter
from estate.writing.style import Style

STYLE = "pipeline/style.yaml"


class Staff:
    """Making one checks the style, the prompts and the caps. A key is read when it is needed."""

    def __init__(self, estate: Estate, stages: StageSettings | None = None) -> None:
        """Calls under other `stages` than the settings' are trials, and charged to no article."""
        self._estate, self._trial = estate, stages is not None
        self.stages = stages or estate.settings.stages
        self.style = YamlFile.read(estate.root / STYLE, STYLE).validate(Style)
        self.concurrency = 1
        """How many topics are worked on at once."""
        self.out_of_funds = False
        """A cap that every topic shares has refused a call."""
        self.costs: dict[Digest, Dollars] = {}
        """What each reply that was used cost, whenever it was paid for."""
        self._closed = Event()
        if self.stages.names:
            self.prompts = load_prompts(estate.root, self.stages.prompts)
            self._spending = Spending(estate)
            assert estate.settings.budget
            # While some topics are researched or verified, the others keep every call busy.
            self.concurrency = 3 * estate.settings.budget.concurrency

    @property
    def identity(self) -> Digest:
        """Changes whenever a draft or its assessment could."""
        people = self.writer("").identity, self.judge("").identity
        return digest((*people, writing.BRIEF_VERSION, verify.VERSION, self.style.model_dump()))

    def connect(self) -> None:
        """Refuse a missing key or scheduler now, and not once for each topic."""
        for name in sorted(self.stages.names):
            self._spending.chat(name)
        self.concurrency = max(self.concurrency, self._estate.executor.width)

    def close(self) -> None:
        """Start no more calls, so that an interrupted run stops spending."""
        self._closed.set()

    def writer(self, topic: str, present: Revision | None = None) -> writing.Writer:
        """Calls are charged to `topic`. A model works from the `present` text."""
        draft, outline = self.stages.draft, self.stages.outline
        if not draft:
            return writing.ExtractiveWriter(self.style)
        post = self.post(draft, self.prompts.draft, topic)
        if not outline:
            return ModelWriter(post, self.style, None, present)
        outliner = ModelOutliner(self.post(outline, self.prompts.outline, topic))
        return ModelWriter(post, self.style, outliner, present)

    def judge(self, topic: str) -> writing.Judge:
        if self.stages.judge:
            return ModelJudge(self.post(self.stages.judge, self.prompts.judge, topic))
        return _InTurn(writing.LocalJudge(), self._estate.executor)

    def post(self, name: str, prompt: str, topic: str) -> Post:
        chat = _Hired(self, self._estate.settings.models[name], name, topic)
        return Post(chat, prompt, self.stages.reply_tokens)

    def ask(self, name: str, topic: str, request: Request) -> Reply:
        if self._closed.is_set():
            raise EstateError("the run was interrupted; the next one goes on from here")
        try:
            reply = self._spending.chat(name, "" if self._trial else topic).ask(request)
        except BudgetSpentError as error:
            self.out_of_funds |= error.cap != "budget.article"
            raise
        self.costs[digest((name, request))] = reply.cost
        return reply


@dataclass(frozen=True)
class _Hired:
    """A model that is not connected to until it is asked something."""

    staff: Staff
    model: ModelSettings
    name: str
    topic: str

    def ask(self, request: Request) -> Reply:
        return self.staff.ask(self.name, self.topic, request)


@dataclass(frozen=True)
class _InTurn:
    """A local judge's work is heavy, so it goes to the executor."""

    local: writing.Judge
    executor: Executor

    @property
    def identity(self) -> str:
        return self.local.identity

    def judge(self, assignment: Assignment, revision: Revision) -> Judgement:
        return self.executor.submit(self.local.judge, assignment, revision).result()
