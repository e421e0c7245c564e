"""Texts as compact vectors, kept on disk so that an edit to the map embeds no query again."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from estate.domain.values import digest
from estate.files.atomic import write_atomically
from estate.models.embedding import MODEL, embed

Matrix = NDArray[np.float64]

_SCALE = 256
"""No part of a unit vector from this model comes near a half, so each fits in a byte."""


def vectors(texts: Sequence[str], folder: Path | None) -> NDArray[np.int8]:
    """A vector for each text. The same list is found again in `folder`, if one is given."""
    path = folder / f"{digest((MODEL, texts))}.npy" if folder else None
    if path and path.is_file():
        kept: NDArray[np.int8] = np.load(path)
        return kept
    fresh: NDArray[np.int8] = np.rint(embed(texts) * _SCALE).clip(-127, 127).astype(np.int8)
    if path:
        data = io.BytesIO()
        np.save(data, fresh)
        write_atomically(path, data.getvalue())
    return fresh


def unit(rows: NDArray[np.generic]) -> Matrix:
    """Rows scaled to length one. A row of zeros stays as it is."""
    floats = rows.astype(np.float64)
    scaled: Matrix = floats / np.maximum(np.linalg.norm(floats, axis=-1, keepdims=True), 1e-9)
    return scaled
