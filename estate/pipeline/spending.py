"""Paid calls under the budget: reserve the worst case, call, record the answer and its cost."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from threading import Lock, Semaphore
from uuid import uuid4

from estate.domain.errors import InputError, suggest
from estate.domain.spending import CallError, Caps, Dollars, Reserved, Settled, month_of, night_of
from estate.domain.values import Digest, Value, digest
from estate.models.chat import Chat, Reply, Request, UnusableReplyError, connect
from estate.models.pricing import worst_case
from estate.models.retries import with_retries
from estate.models.settings import ModelSettings
from estate.pipeline.accounts import Accounts
from estate.pipeline.estate import SETTINGS, Estate


class Spending:
    """Make one for a run and share it among its threads. The run counts to the night it began."""

    def __init__(self, estate: Estate) -> None:
        budget = estate.settings.budget
        if budget is None:
            raise InputError(
                f"{SETTINGS}: paid calls need a `budget:` with `article`, `night` and `month` in "
                "US dollars, `calls` a night and `concurrency`; nothing was spent"
            )
        self._models = estate.settings.models
        self._accounts = Accounts(
            estate.ledger, Caps(budget.article, budget.night, budget.month, budget.calls)
        )
        self._night = night_of(datetime.now().astimezone())
        self._slots = Semaphore(budget.concurrency)
        # Spare threads reserve ahead, so that no slot idles during a commit. Not all of them: a
        # crash forfeits every open reservation.
        self._open = Semaphore(2 * budget.concurrency)
        self._clients: dict[str, Chat] = {}
        self._asking: dict[Digest, Lock] = {}
        self._connecting = Lock()

    def chat(self, name: str, topic: str = "") -> Chat:
        """The model of that name in settings, with its calls charged to `topic`."""
        if name not in self._models:
            raise InputError(
                f'{SETTINGS}: no model is named "{name}" under `models:`'
                f"{suggest(name, self._models)}"
            )
        with self._connecting:
            if name not in self._clients:
                self._clients[name] = connect(self._models[name])
        return _Budgeted(self, self._clients[name], topic)

    def pay[V: Value](
        self,
        payee: str,
        inputs: object,
        kind: type[V],
        worst: Dollars,
        call: Callable[[], tuple[V, Dollars]],
        topic: str = "",
    ) -> V:
        """The answer recorded for `inputs`, or else the one that `call` returns with its cost.

        `call` sends one request. It fails with a `CallError`, which says what the failure cost and
        whether to try again; any other exception leaves the outcome unknown.
        """
        key = digest((payee, inputs))

        def attempt() -> V:
            with self._open:
                month = month_of(datetime.now().astimezone())
                wanted = Reserved(uuid4().hex, payee, topic, self._night, month, worst)
                return self._attempt(wanted, key, kind, call)

        # Of two threads with the same question, the second finds the first's answer.
        with self._asking.setdefault(key, Lock()):
            return with_retries(attempt)

    def _attempt[V: Value](
        self, wanted: Reserved, key: Digest, kind: type[V], call: Callable[[], tuple[V, Dollars]]
    ) -> V:
        with self._accounts.reserve(wanted, key, kind) as recorded:
            if recorded is not None:
                return recorded
            try:
                with self._slots:
                    answer, cost = call()
            except CallError as error:
                if error.cost is not None:
                    self._accounts.settle(Settled(wanted.attempt, error.cost), {})
                raise
            self._accounts.settle(Settled(wanted.attempt, cost), {key: answer})
            return answer


class Answer(Value, frozen=True):
    """A model's reply, or why it was unusable. A refusal is paid for, so it is recorded too."""

    reply: Reply | None = None
    problem: str = ""


@dataclass(frozen=True)
class _Budgeted:
    spending: Spending
    client: Chat
    topic: str

    @property
    def model(self) -> ModelSettings:
        return self.client.model

    def ask(self, request: Request) -> Reply:
        def call() -> tuple[Answer, Dollars]:
            try:
                reply = self.client.ask(request)
            except UnusableReplyError as error:
                return Answer(problem=str(error)), error.paid
            return Answer(reply), reply.cost

        model = self.model
        inputs = (model.provider, model.family, model.effort, request)
        worst = worst_case(model, request)
        answer = self.spending.pay(model.id, inputs, Answer, worst, call, self.topic)
        if answer.reply is None:
            raise UnusableReplyError(answer.problem)
        return answer.reply
