"""The reference figures are from `transformers` 5.27 on PyTorch 2.13, in 32 bits."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import estate
from estate.models import entailment, relevance


def berths(count):
    return " ".join(f"Berth {n} takes {n * 7} tonnes." for n in range(count))


PAIRS = [
    ("The ferry leaves at nine.", "The ferry sails in the morning."),
    ("The ferry leaves at nine.", "The ferry never leaves."),
    ("Zoë paid €5 for the café’s crème brûlée.", "how much is dessert"),
    (berths(60), "Berth 3 takes 21 tonnes."),  # Far enough apart to share distance buckets.
    (berths(200), "Berth 3 takes 90 tonnes."),  # Too long, and so cut.
]


def test_entailment_agrees_with_the_reference_implementation():
    reference = [2.988, -9.733, 1.100, 4.977, -0.664]
    assert entailment.log_odds(PAIRS) == pytest.approx(reference, abs=0.15)


def test_relevance_agrees_with_the_reference_implementation():
    reference = [-4.788, 2.509, -8.064, 2.246, 0.870]
    assert relevance.score(PAIRS) == pytest.approx(reference, abs=0.15)


@pytest.mark.parametrize("run", [entailment.log_odds, relevance.score])
def test_a_score_does_not_depend_on_its_batch(run):
    assert [run([pair])[0] for pair in PAIRS[:3]] == run(PAIRS[3::-1])[:0:-1]


def test_the_runtime_never_loads_the_telemetry_that_openvino_ships():
    code = "import sys, estate.models.runtime; print(*(n for n, m in sys.modules.items() if m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "openvino" in loaded
    assert [name for name in loaded if "telemetry" in name or ".ovc" in name] == []


def test_nothing_imports_openvino_behind_the_runtime():
    statement = re.compile(r"^\s*(?:from|import) openvino", re.MULTILINE)
    modules = Path(estate.__file__).parent.rglob("*.py")
    assert [m.name for m in modules if statement.search(m.read_text("utf-8"))] == ["runtime.py"]
