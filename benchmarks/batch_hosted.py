"""One topic of the example, outlined and written by a hosted model, for at most ten cents.

ANTHROPIC_API_KEY=... python -m benchmarks.batch_hosted
"""

import argparse
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import yaml


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--provider", default="anthropic", choices=["anthropic", "openai"])
    parser.add_argument("--model", default="claude-haiku-5-5")
    parser.add_argument("--prices", nargs=2, default=["0.10", "0.50"], metavar=("INPUT", "OUTPUT"))
    parser.add_argument("--base-url")
    parser.add_argument("--cap", default="0.10", metavar="DOLLARS")
    given = parser.parse_args()
    prices = dict(zip(("input", "output"), given.prices, strict=True))
    model = {"provider": given.provider, "id": given.model, "family": "hosted"}
    model["prices"] = prices | {"dated": datetime.now(UTC).date()}
    settings = {
        "models": {"hosted": model | ({"base_url": given.base_url} if given.base_url else {})},
        "budget": dict.fromkeys(("article", "night", "month"), given.cap)
        | {"calls": 30, "concurrency": 1},
    }
    with tempfile.TemporaryDirectory() as folder:
        estate = [sys.executable, "-m", "estate"]
        subprocess.run([*estate, "init", folder], check=True, stdout=subprocess.DEVNULL)
        Path(folder, "pipeline/estate.yaml").write_text(yaml.dump(settings))
        compare = ["compare", "queues", "hosted", "extractive", "--root", folder]
        sys.exit(subprocess.run([*estate, *compare], check=False).returncode)


if __name__ == "__main__":
    main()
