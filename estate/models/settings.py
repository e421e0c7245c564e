"""Remote models, the stages that use them, and the budget, as settings declare them."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl

from estate.domain.errors import suggest
from estate.files.yaml import Schema

Amount = Annotated[Decimal, Field(ge=0)]
Family = Annotated[str, Field(min_length=1), AfterValidator(str.casefold)]


class Prices(Schema):
    """US dollars per million tokens. Where the price rises with length, give the dearest."""

    dated: date
    """The day on which these were read from the provider's price list."""
    input: Amount
    """US dollars for a million tokens read."""
    output: Amount
    """US dollars for a million tokens written, thinking included."""
    cache_read: Amount | None = None
    """By default, the price of input."""
    cache_write: Amount | None = None
    """By default, 1.25 times the price of input."""


class ModelSettings(Schema):
    provider: Annotated[Literal["anthropic", "openai"], BeforeValidator(lambda v: str(v).lower())]
    """The protocol that the server speaks: Messages, or Chat Completions."""
    id: str = Field(min_length=1)
    """The provider's name for the model."""
    family: Family
    """Such as claude, gpt or llama. A model never judges the work of its own family."""
    prices: Prices
    base_url: HttpUrl | None = None
    """By default, the provider's own API."""
    key_variable: str | None = Field(default=None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    """The environment variable that holds the key. By default, the provider's usual one; with a
    `base_url`, no key is sent unless this is given."""
    effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None
    """How hard a model that thinks should think."""
    timeout: float = Field(default=300, gt=0, le=86_400)
    """Seconds for which the server may stay silent."""
    output_limit: Literal["max_completion_tokens", "max_tokens"] = "max_completion_tokens"
    """The field by which an OpenAI-compatible server limits its output."""


class StageSettings(Schema):
    """Each stage's model, by its name under `models`."""

    outline: str | None = None
    """Chooses each section's passages. By default, local search does, free."""
    draft: str | None = None
    """Writes the article. By default, the extractive writer does."""
    judge: str | None = None
    """Compares the article with its map entry. By default, a local model does."""
    propose: str | None = None
    """Proposes sources and clusters. By default, the model that drafts."""
    reply_tokens: int = Field(default=8000, ge=1)
    """The longest reply to one call, thinking included."""
    prompts: str = "pipeline/prompts"
    """The folder of prompts, from the estate's root."""

    @property
    def names(self) -> set[str]:
        """The models that a run calls."""
        return {name for name in (self.outline, self.draft, self.judge) if name}

    def problems(self, models: Mapping[str, ModelSettings]) -> Iterator[str]:
        for stage in ("outline", "draft", "judge", "propose"):
            if (name := getattr(self, stage)) and name not in models:
                yield f'{stage}: no model is named "{name}" under `models:`{suggest(name, models)}'
        if self.outline and not self.draft:
            yield "outline: the extractive writer makes its own; give `draft:` a model too"
        judge = models.get(self.judge or "")
        for name in dict.fromkeys(filter(None, (self.draft, self.outline))):
            if judge and name in models and models[name].family == judge.family:
                yield (
                    f'judge: "{self.judge}" is of the same family, {judge.family}, as the writer '
                    f'"{name}"; choose another family, or remove `judge:` for the local judge'
                )


class BudgetSettings(Schema):
    article: Amount
    """US dollars for one topic, since it was last signed."""
    night: Amount
    """US dollars from noon to noon."""
    month: Amount
    """US dollars in a calendar month."""
    calls: int = Field(ge=0)
    """Attempts in a night, retries included."""
    concurrency: int = Field(ge=1)
    """Calls under way at once."""
