"""Any server that speaks OpenAI's Chat Completions."""

from typing import Any

import msgspec
import openai

from estate.domain.spending import Usage
from estate.models.chat import Reply, Request
from estate.models.endpoint import Endpoint, Wire
from estate.models.settings import ModelSettings


class _Cache(Wire):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None


class _Usage(Wire):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int = 0
    prompt_tokens_details: _Cache | None = None

    def counted(self) -> Usage:
        cache = self.prompt_tokens_details or _Cache()
        read, written = cache.cached_tokens or 0, cache.cache_write_tokens or 0
        return Usage(
            input=self.prompt_tokens - read - written,
            # Some servers count thinking only in the total.
            output=max(self.completion_tokens, self.total_tokens - self.prompt_tokens),
            cache_read=read,
            cache_write=written,
        )


class _Message(Wire):
    content: str | None = None
    refusal: str | None = None


class _Choice(Wire):
    message: _Message
    finish_reason: str


class _Completion(Wire):
    choices: tuple[_Choice]
    usage: _Usage


class Compatible:
    def __init__(self, model: ModelSettings) -> None:
        self.model = model
        self._endpoint = Endpoint(model, "https://api.openai.com/v1", "OPENAI_API_KEY")
        self._client = openai.OpenAI(**self._endpoint.options())

    def ask(self, request: Request) -> Reply:
        try:
            response = self._client.chat.completions.with_raw_response.create(**self._body(request))
            completion = msgspec.json.decode(response.http_response.content, type=_Completion)
        except openai.APIStatusError as error:
            raise self._endpoint.rejected(error.response, error.message) from None
        except (openai.APIError, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._endpoint.lost(error) from None
        [choice] = completion.choices
        stop = "refusal" if choice.message.refusal else choice.finish_reason
        text, usage = choice.message.content or "", completion.usage.counted()
        return self._endpoint.reply(text, usage, stop, finished=stop == "stop")

    def _body(self, request: Request) -> dict[str, Any]:
        # These servers cache whatever a request begins with, unasked.
        prompt = "\n\n".join(filter(None, (request.prefix, request.prompt)))
        turns = (("system", request.system), ("user", prompt))
        body: dict[str, Any] = {
            "model": self.model.id,
            "messages": [{"role": role, "content": text} for role, text in turns if text],
            self.model.output_limit: request.max_tokens,
        }
        if request.schema:
            shape = {"name": "reply", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
        if self.model.effort:
            body["reasoning_effort"] = self.model.effort
        if not self.model.base_url:
            body["service_tier"] = "default"  # A project can be set to a dearer one.
        return body
