"""`estate verify` beside the same model under `transformers`, run over every chunk of the source.

python benchmarks/verification/speed.py CLAIMS.jsonl PYTHON_WITH_TRANSFORMERS [CLAIMS]
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sets import labelled, write

from estate.models.entailment import PINNED


def measure(command):
    """Seconds of wall and processor time, and peak megabytes, loading included."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        if not process.stdout.read():
            sys.exit(f"{command} gave no answer")
        *_, usage = os.wait4(process.pid, 0)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(claims, python, size="150"):
    with TemporaryDirectory() as folder:
        path = Path(folder, "claims.jsonl")
        write(random.Random(0).sample(labelled(claims), int(size)), path)
        ours = [sys.executable, "-m", "estate", "verify", "--json", "--claims", path]
        peer = [python, Path(__file__).with_name("peer.py"), "claims"]
        peer += [PINNED.repository, PINNED.commit, path]
        for name, command in (("estate", ours), ("transformers", peer), ("estate", ours)):
            print("{}: {:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(name, *measure(command)))


if __name__ == "__main__":
    main(*sys.argv[1:])
