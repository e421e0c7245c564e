"""The verifier's error rates, through `estate verify --claims`.

python benchmarks/verification/accuracy.py CLAIMS.jsonl [tuning]
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from sets import labelled, made, rates, write


def verify(rows):
    with TemporaryDirectory() as folder:
        write(rows, path := Path(folder, "claims.jsonl"))
        command = [sys.executable, "-m", "estate", "verify", "--claims", path, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def report_labelled(rows):
    answers = verify(rows)
    print(f"{len(rows)} labelled claims:", rates(rows, [a["supported"] for a in answers]))
    for name in sorted({row["set"] for row in rows}):
        pairs = [
            (r, a["supported"]) for r, a in zip(rows, answers, strict=True) if r["set"] == name
        ]
        print(f"  {name}:", rates(*zip(*pairs, strict=True)))
    for threshold in (0.002, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.8):
        print(f"  at {threshold}:", rates(rows, [a["score"] >= threshold for a in answers]))
    true, false = (
        [a["score"] for r, a in zip(rows, answers, strict=True) if r["supported"] is label]
        for label in (True, False)
    )
    wins = sum((t > f) + (t == f) / 2 for t in true for f in false)
    print(f"  AUC {wins / len(true) / len(false):.3f}")


def report_made(rows):
    right = defaultdict(list)
    for row, answer in zip(rows, verify(rows), strict=True):
        correct = answer["supported"] == row["supported"]
        for name in {row["set"], row["set"].partition(":")[0]}:
            right[name].append(correct)
        if not correct:
            print(f"wrong, {row['set']}: {row['claim']} ({answer['reason']})", file=sys.stderr)
    for name, outcomes in sorted(right.items()):
        print(
            f"{name}: {sum(outcomes)} of {len(outcomes)} right, {sum(outcomes) / len(outcomes):.1%}"
        )


if __name__ == "__main__":
    claims = labelled(sys.argv[1])
    report_made(made(claims, sys.argv[2] if sys.argv[2:] else "held out"))
    report_labelled(claims)
