"""Lighthouse's scores for pages of a built site, as a phone on a slow network.

python benchmarks/build_lighthouse.py build/site / /flow/ /flow/littles-law/ --lighthouse BINARY
"""

import argparse
import json
import subprocess
from pathlib import Path

from estate.publish.server import serving

CATEGORIES = ("performance", "accessibility", "best-practices", "seo")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("addresses", nargs="+")
    parser.add_argument("--lighthouse", default="lighthouse")
    arguments = parser.parse_args()
    options = ["--quiet", "--output=json", "--no-enable-error-reporting"]
    options += [
        "--chrome-flags=--headless --no-sandbox",
        f"--only-categories={','.join(CATEGORIES)}",
    ]
    print(f"| Page | {' | '.join(CATEGORIES)} | Failed |\n" + "|---" * 6 + "|")
    with serving(arguments.folder) as url:
        for address in arguments.addresses:
            command = [arguments.lighthouse, url + address, *options]
            report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            categories = [report["categories"][name] for name in CATEGORIES]
            scores = " | ".join(f"{category['score'] * 100:.0f}" for category in categories)
            failed = [
                audit["id"]
                for category in categories
                for audit in category["auditRefs"]
                if audit["weight"] and report["audits"][audit["id"]]["score"] < 0.9
            ]
            print(f"| `{address}` | {scores} | {', '.join(failed)} |", flush=True)


if __name__ == "__main__":
    main()
