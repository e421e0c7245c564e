"""The state machine over edit, sign, publish, move, rollback and restore, with a new seed.

python -m benchmarks.machine [--lives N] [--steps N]

Each step is printed before it is taken.
"""

import argparse
import tempfile
from pathlib import Path

from hypothesis import Verbosity

from tests.owner import make_key
from tests.survival.test_machine import explore


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lives", type=int, default=40)
    parser.add_argument("--steps", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        explore(
            Path(folder),
            make_key(Path(folder, "key")),
            max_examples=options.lives,
            stateful_step_count=options.steps,
            deadline=None,
            database=None,
            verbosity=Verbosity.verbose,
        )


if __name__ == "__main__":
    main()
