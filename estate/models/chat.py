"""One call to a remote model, whoever serves it."""

from typing import Any, Protocol

import msgspec

from estate.domain.spending import FREE, CallError, Dollars, Usage
from estate.domain.values import Value
from estate.models.settings import ModelSettings
lazy from estate.models.claude import Claude
lazy from estate.models.compatible import Compatible


class Request(Value, frozen=True, kw_only=True):
    system: str = ""
    prefix: str = ""
    """What many requests begin with, word for word, and so is worth caching."""
    prompt: str
    schema: dict[str, Any] | None = None
    """The shape of the reply, from `schema_of`."""
    max_tokens: int
    """Includes thinking."""
    attempt: int = 0
    """Never sent. A request that differs only in this gets a fresh reply, not the recorded one."""


class UnusableReplyError(CallError):
    """The model answered, but with a refusal, a text cut short or the wrong shape."""

    def __init__(self, message: str, paid: Dollars = FREE) -> None:
        super().__init__(message, cost=paid)
        self.paid = paid


class Reply(Value, frozen=True):
    text: str
    usage: Usage
    cost: Dollars

    def parse[T](self, kind: type[T]) -> T:
        """Some servers ignore the schema, and none enforces its bounds, so it is checked here."""
        try:
            return msgspec.json.decode(self.text, type=kind)
        except msgspec.DecodeError as error:
            message = f"the model's reply is not the JSON that was asked for: {error}"
            raise UnusableReplyError(message) from error


class Chat(Protocol):
    @property
    def model(self) -> ModelSettings: ...

    def ask(self, request: Request) -> Reply:
        """A reply that the model finished of its own accord, or a `CallError`."""


def connect(model: ModelSettings) -> Chat:
    """A client that sends each request once, under no budget. A missing key is refused here."""
    if model.provider == "anthropic":
        return Claude(model)
    return Compatible(model)


def schema_of(kind: type[Value]) -> dict[str, Any]:
    """A struct's schema as strict servers want it: an object, closed, with every field required."""
    _, definitions = msgspec.json.schema_components([kind])
    for definition in definitions.values():
        if "properties" in definition:
            definition.update(required=list(definition["properties"]), additionalProperties=False)
            for field in definition["properties"].values():
                field.pop("default", None)
    root = definitions.pop(kind.__name__)
    return {**root, "$defs": definitions} if definitions else root
