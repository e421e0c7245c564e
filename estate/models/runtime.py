"""OpenVINO, which runs every local model. No other module imports it."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Importing OpenVINO imports its model converter, which reports the import to an analytics
# service. Nothing here converts models, and OpenVINO does without a converter it cannot import.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]

from openvino import AsyncInferQueue, Core, Model, Node  # type: ignore[import-untyped]  # noqa: E402
from openvino import opset13 as ops  # noqa: E402

__all__ = ["Floats", "Model", "Network", "Node", "ops"]

Floats = NDArray[np.float32]


class Network:
    """A graph, or an ONNX file, compiled for this machine's processor.

    Each input runs by itself, and several run at once on different cores, so an answer never
    depends on what else was asked. Arithmetic is in 16 bits on processors that are faster so,
    unless `full_precision` is set.
    """

    def __init__(self, graph: Model | Path, *, full_precision: bool = False) -> None:
        settings: dict[str, Any] = {
            "PERFORMANCE_HINT": "THROUGHPUT",
            # Threads pinned to cores would queue behind those of another worker process.
            "ENABLE_CPU_PINNING": False,
        }
        if full_precision:
            settings["INFERENCE_PRECISION_HINT"] = "f32"
        self._queue = AsyncInferQueue(Core().compile_model(graph, "CPU", settings))
        self._lock = Lock()

    def run(self, inputs: Iterable[Mapping[str, NDArray[Any]]]) -> list[Floats]:
        """The graph's first output for each set of named inputs, in order."""
        outputs: dict[int, Floats] = {}

        def keep(request: Any, place: int) -> None:
            outputs[place] = request.get_output_tensor(0).data.copy()

        with self._lock:
            self._queue.set_callback(keep)
            try:
                for place, named in enumerate(inputs):
                    self._queue.start_async(dict(named), place)
            finally:
                self._queue.wait_all()
        return [outputs[place] for place in range(len(outputs))]
