"""1,000 `kill -9`s, with full disks, deleted ledgers, and batch, review and terminal at once.

python -m benchmarks.soak [--kills N] [--seed N] [--small-disk DIR]

An estate lives through 100 kills, and is kept if it breaks a promise. `--small-disk` names a file
system of 1 GB at most, such as a tmpfs, which is then really filled.
"""

import argparse
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.owner import make_key
from tests.survival.soak import JOBS, Soak

KILLS = 100


def live_through(soak):
    soak.begin()
    blows = [("kill", job) for job in JOBS] * (KILLS // len(JOBS))
    blows += [("fill", job) for job in JOBS] + [("delete", soak.chance.choice(JOBS))]
    soak.chance.shuffle(blows)
    for harm, job in blows:
        soak.suffer(harm, job)
    soak.recover()
    soak.all_at_once(rounds=2)
    soak.recover()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--small-disk", type=Path)
    options = parser.parse_args()
    if options.small_disk and shutil.disk_usage(options.small_disk).total > 2**30:
        parser.error(f"{options.small_disk} is on a disk of over 1 GB, which this would fill")
    tally, broken = Counter(), 0
    for seed in range(options.seed, options.seed + max(1, options.kills // KILLS)):
        folder = Path(tempfile.mkdtemp(prefix="soak-", dir=options.small_disk))
        soak = Soak(folder / "estate", make_key(folder / "key"), seed, bool(options.small_disk))
        try:
            live_through(soak)
            shutil.rmtree(folder)
        except Exception:
            broken += 1
            print(f"seed {seed} broke a promise in {folder}\n{traceback.format_exc()}")
        tally += soak.tally
        print(f"seed {seed}: {sum(tally['kill', job] for job in JOBS)} kills", flush=True)
    for (harm, job), times in sorted(tally.items()):
        print(f"{harm:16} {job:8} {times:5}")
    print(f"{broken} broken")
    sys.exit(broken > 0)


if __name__ == "__main__":
    main()
