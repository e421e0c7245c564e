"""Each stage's output, recorded under the digest of its inputs so that nothing is done twice."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from estate.domain.values import Digest, Value, digest
from estate.ledger import Ledger, Transaction


class Stages:
    """Runs stages for one article, and keeps what is new until `record` adds it to the ledger."""

    def __init__(self, ledger: Ledger | None) -> None:
        """With no ledger to recall from, every stage is run."""
        self._ledger = ledger
        self._new: dict[Digest, tuple[str, Value]] = {}

    def one[V: Value](
        self, stage: str, kind: type[V], inputs: object, compute: Callable[[], V]
    ) -> V:
        """The output for `inputs`, which name everything that `compute` depends on."""
        return self.each(stage, kind, "", [inputs], lambda _: [compute()])[0]

    def each[V: Value, T](
        self,
        stage: str,
        kind: type[V],
        version: str,
        inputs: Sequence[T],
        compute: Callable[[list[T]], Iterable[V]],
    ) -> list[V]:
        """An output for each input. `compute` gets only those that have none yet."""
        keys = [digest((stage, version, item)) for item in inputs]
        outputs = {key: cast(V, self._new[key][1]) for key in keys if key in self._new}
        if self._ledger and (unknown := [key for key in keys if key not in outputs]):
            with self._ledger.transaction() as tx:
                outputs |= tx.recall(kind, unknown)
        missing = {key: item for key, item in zip(keys, inputs, strict=True) if key not in outputs}
        if missing:
            computed = dict(zip(missing, compute(list(missing.values())), strict=True))
            self._new |= {key: (stage, value) for key, value in computed.items()}
            outputs |= computed
        return [outputs[key] for key in keys]

    def keep(self) -> None:
        """Record what is new now, in a transaction of its own."""
        if self._ledger and self._new:
            with self._ledger.transaction() as tx:
                self.record(tx)

    def record(self, tx: Transaction) -> None:
        tx.remember(self._new)
        self._new = {}
