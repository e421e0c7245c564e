"""`estate build` beside Hugo, on the same pages with an equivalent theme.

python benchmarks/build.py PLAYBOOK.tar.gz --hugo BINARY [--pages 1000 10000] [--runs 5]

Give Hugo's own binary, not a wrapper. Without `--hugo`, only `estate build` is timed. Memory is
sampled in a run of its own, over all of a command's processes, and needs Linux.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

import build_corpus as corpus


def timed(command: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    clock, after = time.perf_counter() - start, os.times()
    return clock, sum(after[2:4]) - sum(before[2:4])


def peak_megabytes(command: list[str]) -> float:
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):
                peak = max(peak, kilobytes(process.pid))
            time.sleep(0.02)
    return peak / 1024


def kilobytes(pid: int) -> int:
    """Proportional set size, which counts once what a fork shares with its parent."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return own + sum(kilobytes(int(child)) for child in children)


def empty(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def measure(work: Path, originals: list, pages: int, hugo: str | None, runs: int) -> None:
    ours, theirs = work / "estate", work / "hugo"
    corpus.make_estate(ours, originals, pages)
    commands = {"estate": [sys.executable, "-m", "estate", "build", "--root", str(ours)]}
    made = {
        "estate": [ours / "build", ours / ".estate"],
        "hugo": [theirs / "public", work / "cache"],
    }
    if hugo:
        corpus.make_hugo(theirs, originals, pages)
        commands["hugo"] = [hugo, "--quiet", "-s", str(theirs), "--cacheDir", str(work / "cache")]
    memory = {tool: peak_megabytes(command) for tool, command in commands.items()}
    times = defaultdict(list)
    for run in range(runs):
        for tool, command in commands.items():
            empty(*made[tool])
            times["cold", tool].append(timed(command))
        changed = corpus.page(originals, pages // 2, pages, f"\n\nEdit {run}.[^1]\n")
        corpus.sign(ours, [changed])
        if hugo:
            corpus.write_hugo(theirs, changed)
        for tool, command in commands.items():
            times["one page changed", tool].append(timed(command))
    for (case, tool), results in times.items():
        clock, processor = zip(*results, strict=True)
        peak = f"{memory[tool]:,.0f}" if case == "cold" else ""
        seconds = f"{median(clock):.2f} ({min(clock):.2f}–{max(clock):.2f})"
        print(
            f"| {pages:,} | {case} | {tool} | {seconds} "
            f"| {median(processor):.2f} | {peak} | {os.getloadavg()[0]:.1f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("playbook", type=Path)
    parser.add_argument("--hugo")
    parser.add_argument("--pages", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    originals = corpus.playbook(arguments.playbook)
    print("| Pages | Build | Tool | Seconds | CPU seconds | Peak MB | Load |\n" + "|---" * 7 + "|")
    for pages in arguments.pages:
        with tempfile.TemporaryDirectory() as work:
            measure(Path(work), originals, pages, arguments.hugo, arguments.runs)


if __name__ == "__main__":
    main()
