"""One model at one job."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from estate.domain.values import Value, digest, short
from estate.models.chat import Chat, Request, UnusableReplyError, schema_of

ATTEMPTS = 3
"""A first attempt, and at most two fresh ones."""


@dataclass(frozen=True)
class Post:
    chat: Chat
    prompt: str
    max_tokens: int

    @property
    def identity(self) -> str:
        model = self.chat.model
        setup = digest((model.provider, model.family, model.effort, self.max_tokens))
        return f"{model.id} (setup {short(setup)}, prompt {short(digest(self.prompt))})"

    def request(
        self, kind: type[Value], task: object, background: object = None, attempt: int = 0
    ) -> Request:
        """Only the owner's prompt is prose. The rest goes as JSON, which no text in it can end."""
        return Request(
            system=self.prompt,
            prefix=msgspec.json.encode(background).decode() if background else "",
            prompt=msgspec.json.encode(task).decode(),
            schema=schema_of(kind),
            max_tokens=self.max_tokens,
            attempt=attempt,
        )

    def ask[V: Value](
        self, kind: type[V], task: object, background: object = None, attempt: int = 0
    ) -> V:
        return self.chat.ask(self.request(kind, task, background, attempt)).parse(kind)

    def insist[V: Value](self, kind: type[V], task: object, problem: Callable[[V], str]) -> V:
        """The first reply that is whole, of the right shape, and in which there is no `problem`."""
        reasons = []
        for attempt in range(ATTEMPTS):
            try:
                reply = self.ask(kind, task, attempt=attempt)
            except UnusableReplyError as error:
                reasons.append(str(error))
                continue
            if not (found := problem(reply)):
                return reply
            reasons.append(found)
        told = "; ".join(dict.fromkeys(reasons))
        raise UnusableReplyError(f"none of {ATTEMPTS} replies could be used: {told}")
