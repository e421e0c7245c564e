"""BERT and DeBERTa-v3 classifiers of a pair of texts, built as graphs over their published weights.

Their publishers' converters need PyTorch, which is ten times the size of the runtime. A graph
takes one pair, unpadded, so it has no batch axis and no attention mask.
"""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Encoding, Tokenizer, Truncation

from estate.domain.errors import EstateError
from estate.models.hub import Pinned
from estate.models.runtime import Floats, Model, Network, Node, ops

_FILES = ("config.json", "tokenizer.json", "model.safetensors")

Inputs = dict[str, NDArray[Any]]


class PairClassifier(ABC):
    """What the two architectures share: all but how a token's position reaches attention."""

    _prefix: str
    _pooler: str
    _projection: str

    def __init__(self, model: Pinned) -> None:
        config, tokenizer, weights = map(model.file, _FILES)
        try:
            self._config = json.loads(config.read_bytes())
            self._tokenizer = Tokenizer.from_file(tokenizer).compile()
            self._weights: Any = safe_open(weights, "numpy")
        except (ValueError, SafetensorError) as error:
            raise EstateError(
                f"The model in {config.parent} is damaged ({error}). Delete it and fetch it again."
            ) from error
        self._width: int = self._config["hidden_size"]
        self._heads: int = self._config["num_attention_heads"]
        self._limit: int = self._config["max_position_embeddings"]
        self._network = Network(self._graph())

    def logits(self, pairs: Sequence[tuple[str, str]]) -> list[Floats]:
        """One row for each pair. A pair that is too long loses the end of its longer text."""
        encodings = self._tokenizer.encode_batch(
            list(pairs),
            # "[SEP]" in a source is text, and must not end the premise.
            encode_special_tokens=True,
            padding=None,
            truncation=Truncation(self._limit),
        )
        return [output[0] for output in self._network.run(map(self._inputs, encodings))]

    def fits(self, text: str) -> bool:
        """Whether a text is short enough never to be the one that is cut."""
        tokens = self._tokenizer.encode(
            text, encode_special_tokens=True, padding=None, truncation=None
        )
        return len(tokens) < self._limit // 2

    @abstractmethod
    def _inputs(self, encoding: Encoding) -> Inputs: ...

    @abstractmethod
    def _scores(self, query: Node, key: Node, layer: str) -> Node:
        """How much each token attends to each other, before the softmax."""

    @abstractmethod
    def _activate(self, pooled: Node) -> Node: ...

    def _embed(self, table: str, ids: Sequence[int]) -> Floats:
        # Rows are read from the file as needed: the whole vocabulary is half the model's size.
        rows = self._weights.get_slice(f"{self._prefix}.embeddings.{table}_embeddings.weight")
        return np.concatenate([rows[i : i + 1] for i in ids], dtype=np.float32)

    def _graph(self, *more_inputs: Node) -> Model:
        embedded = ops.parameter([-1, self._width], np.float32, name="embedded")
        hidden = self._normalise(embedded, f"{self._prefix}.embeddings.LayerNorm")
        layers = self._config["num_hidden_layers"]
        for number in range(layers):
            name = f"{self._prefix}.encoder.layer.{number}"
            attended = self._attend(hidden, name)
            if number == layers - 1:
                # The classifier reads only the first token.
                hidden, attended = ops.gather(hidden, [0], 0), ops.gather(attended, [0], 0)
            hidden = self._residual(hidden, attended, f"{name}.attention.output")
            wide = ops.gelu(self._dense(hidden, f"{name}.intermediate.dense"), "erf")
            hidden = self._residual(hidden, wide, f"{name}.output")
        pooled = self._dense(hidden, self._pooler)
        return Model([self._dense(self._activate(pooled), "classifier")], [embedded, *more_inputs])

    def _attend(self, hidden: Node, name: str) -> Node:
        query, key, value = (
            self._split(self._dense(hidden, f"{name}.attention.self.{part}{self._projection}"))
            for part in ("query", "key", "value")
        )
        mixed = ops.matmul(ops.softmax(self._scores(query, key, name), -1), value, False, False)
        return ops.reshape(ops.transpose(mixed, [1, 0, 2]), [-1, self._width], False)

    def _split(self, rows: Node) -> Node:
        """From [token, width] to [head, token, width of a head]."""
        shape = [-1, self._heads, self._width // self._heads]
        return ops.transpose(ops.reshape(rows, shape, False), [1, 0, 2])

    def _residual(self, hidden: Node, update: Node, name: str) -> Node:
        total = ops.add(self._dense(update, f"{name}.dense"), hidden)
        return self._normalise(total, f"{name}.LayerNorm")

    def _dense(self, rows: Node, name: str) -> Node:
        product = ops.matmul(rows, self._constant(f"{name}.weight"), False, True)
        return ops.add(product, self._constant(f"{name}.bias"))

    def _normalise(self, rows: Node, name: str) -> Node:
        normal = ops.mvn(rows, [-1], True, self._config["layer_norm_eps"], "inside_sqrt")
        scaled = ops.multiply(normal, self._constant(f"{name}.weight"))
        return ops.add(scaled, self._constant(f"{name}.bias"))

    def _constant(self, name: str) -> Node:
        stored = ops.constant(self._weights.get_tensor(name), shared_memory=True)
        return ops.convert(stored, np.float32)


class Bert(PairClassifier):
    """A token's position, and which text it is in, are added to its embedding."""

    _prefix, _pooler, _projection = "bert", "bert.pooler.dense", ""

    def _inputs(self, encoding: Encoding) -> Inputs:
        words = self._embed("word", encoding.ids)
        positions = self._embed("position", range(len(encoding)))
        return {"embedded": words + positions + self._embed("token_type", encoding.type_ids)}

    def _scores(self, query: Node, key: Node, layer: str) -> Node:
        scale = np.float32((self._width // self._heads) ** -0.5)
        return ops.multiply(ops.matmul(query, key, False, True), scale)

    def _activate(self, pooled: Node) -> Node:
        return ops.tanh(pooled)


class Deberta(PairClassifier):
    """Attention has two more terms, which depend on the distance between the two tokens."""

    _prefix, _pooler, _projection = "deberta", "pooler.dense", "_proj"

    def _graph(self, *more_inputs: Node) -> Model:
        self._ahead = ops.parameter([-1], np.int32, name="ahead")
        self._behind = ops.parameter([-1], np.int32, name="behind")
        rows = self._array("deberta.encoder.rel_embeddings.weight")
        rows -= rows.mean(-1, keepdims=True)
        rows /= np.sqrt(rows.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        rows *= self._array("deberta.encoder.LayerNorm.weight")
        self._distances = rows + self._array("deberta.encoder.LayerNorm.bias")
        return super()._graph(self._ahead, self._behind, *more_inputs)

    def _inputs(self, encoding: Encoding) -> Inputs:
        offsets = np.arange(1 - len(encoding), len(encoding) + 1)
        return {
            "embedded": self._embed("word", encoding.ids),
            "ahead": self._buckets(offsets),
            "behind": self._buckets(-offsets),
        }

    def _buckets(self, offsets: NDArray[Any]) -> NDArray[np.int32]:
        """Each offset's row among the distance embeddings: its own if near, shared if far."""
        span = self._config["position_buckets"]
        near, size = span // 2, np.abs(offsets)
        share = np.log(np.maximum(size, near) / near) / math.log((self._limit - 1) / near)
        bucket = np.where(size <= near, size, np.ceil(share * (near - 1)) + near)
        rows: NDArray[Any] = np.clip(np.sign(offsets) * bucket + span, 0, 2 * span - 1)
        return rows.astype(np.int32)

    def _scores(self, query: Node, key: Node, layer: str) -> Node:
        to_position = self._by_distance(query, f"{layer}.attention.self.key_proj", self._behind)
        to_content = self._by_distance(key, f"{layer}.attention.self.query_proj", self._ahead)
        relative = ops.add(to_position, ops.transpose(to_content, [0, 2, 1]))
        scale = np.float32((3 * self._width // self._heads) ** -0.5)
        return ops.multiply(ops.add(ops.matmul(query, key, False, True), relative), scale)

    def _array(self, name: str) -> Floats:
        return np.asarray(self._weights.get_tensor(name), np.float32)

    def _activate(self, pooled: Node) -> Node:
        return ops.gelu(pooled, "erf")

    def _by_distance(self, tokens: Node, projection: str, buckets: Node) -> Node:
        """[head, i, j]: token i against the embedding of the offset j - i."""
        # Worked out here, since the compiler would take a second longer to fold it.
        rows = self._distances @ self._array(f"{projection}.weight").T
        rows += self._array(f"{projection}.bias")
        table = ops.constant(rows.reshape(len(rows), self._heads, -1).transpose(1, 0, 2).copy())
        by_offset = ops.matmul(tokens, ops.gather(table, buckets, 1), False, True)
        # Row i holds the offsets 1 - n to n, of which -i to n - 1 - i are wanted. Reading the
        # rows as one shorter shifts each by one more than the last, far faster than a gather.
        n = ops.gather(ops.shape_of(tokens), [1], 0)
        flat = ops.reshape(by_offset, [self._heads, -1], False)
        flat = ops.slice(flat, ops.subtract(n, np.int64(1)), [-1], [1], [1])
        shape = ops.concat([ops.constant([self._heads]), n, ops.constant([-1])], 0)
        return ops.slice(ops.reshape(flat, shape, False), [0], n, [1], [2])
