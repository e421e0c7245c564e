"""Texts as compact vectors, kept on disk so that an edit to the map embeds no query again."""

import io
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from estate.domain.values import digest
from estate.files.atomic import write_atomically
from estate.models.embedding import MODEL, embed

Matrix = NDArray[np.float64]
Compact = NDArray[np.int8]

_SCALE = 256
"""No part of a unit vector from this model comes near a half, so each fits in a byte."""


class Vectors(NamedTuple):
    folder: Path | None = None
    """Where the same list of texts is found again."""
    share_out: Callable[[Callable[[Sequence[str]], Compact], Sequence[str]], Iterable[Compact]] = (
        lambda work, texts: [work(texts)]
    )
    """Has the work done for each of some consecutive parts of the texts."""

    def __call__(self, texts: Sequence[str]) -> Compact:
        path = self.folder / f"{digest((MODEL, texts))}.npy" if self.folder else None
        if path and path.is_file():
            kept: Compact = np.load(path)
            return kept
        fresh = np.concatenate(list(self.share_out(_compact, texts)))
        if path:
            data = io.BytesIO()
            np.save(data, fresh)
            write_atomically(path, data.getvalue())
        return fresh


def _compact(texts: Sequence[str]) -> Compact:
    rounded: Compact = np.rint(embed(texts) * _SCALE).clip(-127, 127).astype(np.int8)
    return rounded


def unit(rows: NDArray[np.generic]) -> Matrix:
    """Rows scaled to length one. A row of zeros stays as it is."""
    floats = rows.astype(np.float64)
    scaled: Matrix = floats / np.maximum(np.linalg.norm(floats, axis=-1, keepdims=True), 1e-9)
    return scaled
