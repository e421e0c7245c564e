"""200 topics and 32 calls at once, through every fault and `kill -9` at random points.

python -m benchmarks.batch_soak [--topics N] [--kills N] [--cap DOLLARS] [--seed N]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.models.scripted import ScriptedServer
from tests.pipeline.batch import make_estate, soak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", type=int, default=200)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--cap", type=float, default=3.5)
    parser.add_argument("--seed", type=int, default=1)
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder, ScriptedServer() as server:
        owner = make_estate(Path(folder), options.pop("topics"))
        seen = soak(owner, server, concurrency=32, **options)
    for name, value in seen.items():
        print(f"{name:22} {value}")
    within = seen["billed under the cap"] <= seen["cap"]
    sys.exit(not (within and seen["cap reached"] and seen["repeated"] == 0))


if __name__ == "__main__":
    main()
