"""Texts as vectors that lie close together when the texts mean much the same."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

lazy import numpy as np
lazy from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from estate.models.hub import Pinned
lazy from estate.models.runtime import Floats, Network

_PINNED = Pinned("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
MODEL = str(_PINNED)
WIDTH = 384

_LONGEST = 256
"""The most tokens of a text that are read, as in the model's own configuration."""

_BATCH_TOKENS = 128


def embed(texts: Sequence[str]) -> Floats:
    """A unit vector for each text, the same to the last bit whatever it is embedded with.

    The processor's kernels, and so their rounding, depend on the shape of a batch. So the shape
    depends on the text alone: texts of one length go together, and a short batch is filled up.
    """
    vectors = np.empty((len(texts), WIDTH), np.float32)
    if not texts:
        return vectors
    tokenizer, network = _model()
    encodings = tokenizer.encode_batch(
        list(texts), encode_special_tokens=True, padding=None, truncation=Truncation(_LONGEST)
    )
    by_length = defaultdict(list)
    for place, encoding in enumerate(encodings):
        by_length[len(encoding)].append(place)

    batches, inputs = [], []
    for length, places in by_length.items():
        size = max(1, _BATCH_TOKENS // length)
        ones, zeros = np.ones((size, length), np.int64), np.zeros((size, length), np.int64)
        for start in range(0, len(places), size):
            batch, ids = places[start : start + size], zeros.copy()
            ids[: len(batch)] = [encodings[place].ids for place in batch]
            batches.append(batch)
            inputs.append({"input_ids": ids, "attention_mask": ones, "token_type_ids": zeros})

    # A few at a time, since the network answers with a vector for every token.
    for start in range(0, len(batches), 128):
        outputs = network.run(inputs[start : start + 128])
        for batch, tokens in zip(batches[start : start + 128], outputs, strict=True):
            vectors[batch] = tokens[: len(batch)].sum(axis=1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


@cache
def _model() -> tuple[CompiledTokenizer, Network]:
    tokenizer = Tokenizer.from_file(_PINNED.file("tokenizer.json")).compile()
    return tokenizer, Network(_PINNED.file("onnx/model.onnx"))
