"""Claude, or any server that speaks Anthropic's Messages."""

from collections.abc import Iterable
from typing import Any

import anthropic
import httpx2
import msgspec

from estate.domain.spending import Usage
from estate.models.chat import Reply, Request
from estate.models.endpoint import Endpoint, Wire
from estate.models.settings import ModelSettings


class _Lifetimes(Wire):
    ephemeral_1h_input_tokens: int = 0


class _Usage(Wire):
    input_tokens: int
    output_tokens: int
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0
    cache_creation: _Lifetimes = msgspec.field(default_factory=_Lifetimes)
    inference_geo: str = ""

    def counted(self) -> Usage:
        hour = self.cache_creation.ephemeral_1h_input_tokens
        return Usage(
            input=self.input_tokens,
            output=self.output_tokens,
            cache_read=self.cache_read_input_tokens,
            cache_write=self.cache_creation_input_tokens - hour,
            cache_write_hour=hour,
            us_only=self.inference_geo == "us",
        )


class Claude:
    def __init__(self, model: ModelSettings) -> None:
        self.model = model
        self._endpoint = Endpoint(model, "https://api.anthropic.com", "ANTHROPIC_API_KEY")
        self._client = anthropic.Anthropic(**self._endpoint.options())

    def ask(self, request: Request) -> Reply:
        body = self._body(request)
        try:
            # Streamed, so that a model which thinks for minutes is not taken for a dead one.
            with self._client.messages.create(**body, stream=True) as events:
                return self._read(events)
        except anthropic.APIStatusError as error:
            raise self._endpoint.rejected(error.response, error.message) from None
        # The last three come from events that are not JSON, or not of the documented shape.
        except (
            anthropic.APIError,
            httpx2.HTTPError,
            ValueError,
            AttributeError,
            TypeError,
        ) as error:
            raise self._endpoint.lost(error) from None

    def _body(self, request: Request) -> dict[str, Any]:
        cached = {"type": "text", "text": request.prefix, "cache_control": {"type": "ephemeral"}}
        content = [*([cached] if request.prefix else []), {"type": "text", "text": request.prompt}]
        output: dict[str, Any] = {"effort": self.model.effort} if self.model.effort else {}
        if request.schema:
            schema = anthropic.transform_schema(request.schema)
            output["format"] = {"type": "json_schema", "schema": schema}
        return {
            "model": self.model.id,
            "max_tokens": request.max_tokens,
            "system": request.system or anthropic.omit,
            "messages": [{"role": "user", "content": content}],
            "output_config": output or anthropic.omit,
            "service_tier": "standard_only",  # The tier that the prices are for.
        }

    def _read(self, events: Iterable[anthropic.types.RawMessageStreamEvent]) -> Reply:
        text, stop = [], None
        counts: dict[str, object] = {}
        for event in events:
            if event.type == "message_start":
                counts = event.message.usage.to_dict(exclude_none=True, warnings=False)
            elif event.type == "content_block_delta" and event.delta.type == "text_delta":
                text.append(event.delta.text)
            elif event.type == "message_delta":
                counts |= event.usage.to_dict(exclude_none=True, warnings=False)
                stop = event.delta.stop_reason
        # A stream that is closed early raises nothing, and reports too little usage.
        if stop is None:
            raise self._endpoint.garbled("its stream ended early")
        usage = msgspec.convert(counts, _Usage).counted()
        return self._endpoint.reply("".join(text), usage, stop, finished=stop == "end_turn")
