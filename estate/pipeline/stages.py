"""Recording each stage's output under the digest of its inputs, so that nothing is done twice."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from estate.domain.values import Value, digest
from estate.ledger import Ledger

V = TypeVar("V", bound=Value)
T = TypeVar("T")


def recorded(
    ledger: Ledger, stage: str, kind: type[V], inputs: object, compute: Callable[[], V]
) -> V:
    """The recorded output for `inputs`, which name everything that `compute` depends on."""
    return recorded_each(ledger, stage, kind, "", [inputs], lambda _: [compute()])[0]


def recorded_each(
    ledger: Ledger,
    stage: str,
    kind: type[V],
    version: str,
    inputs: Sequence[T],
    compute: Callable[[list[T]], Iterable[V]],
) -> list[V]:
    """An output for each input. `compute` gets only those that have none recorded."""
    keys = [digest((stage, version, item)) for item in inputs]
    with ledger.transaction() as tx:
        outputs = tx.recall(kind, keys)
    missing = {key: item for key, item in zip(keys, inputs, strict=True) if key not in outputs}
    if missing:
        computed = dict(zip(missing, compute(list(missing.values())), strict=True))
        with ledger.transaction() as tx:
            tx.remember(stage, computed)
        outputs |= computed
    return [outputs[key] for key in keys]
