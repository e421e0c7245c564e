"""Embeddings that are made when first needed, and only once."""

from collections.abc import Sequence

from estate.models import embedding
lazy from estate.models.runtime import Floats


class Vectors:
    def __init__(self) -> None:
        self._known: dict[str, Floats] = {}

    def __call__(self, texts: Sequence[str]) -> list[Floats]:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        self._known.update(zip(new, embedding.embed(new), strict=True))
        return [self._known[text] for text in texts]
