"""Damaged input for every parser, which must give a result or an error of ours, and soon.

python -m benchmarks.fuzz [NAME...] [--seconds N] [--seed N] [--keep DIR]

Each parser gets so many seconds of processor time in a process of its own. One case in fifty may
repeat a piece 30,000 times, which shows work that grows with the square of the input.
"""

import argparse
import multiprocessing
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from estate.domain.errors import EstateError
from tests.survival.parsers import damage, parsers

HANG = 5  # seconds of processor time for one case


class Hang(BaseException):
    pass


def interrupt(*_):
    raise Hang


def fuzz(name, options):
    read, samples = parsers()[name]
    resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
    signal.signal(signal.SIGPROF, interrupt)
    chance, file = random.Random(f"{options.seed} {name}"), options.keep / name / "latest"
    file.parent.mkdir(parents=True, exist_ok=True)
    cases, refused, faults, end = 0, 0, set(), time.process_time() + options.seconds
    while time.process_time() < end:
        cases += 1
        file.write_bytes(damage(chance, chance.choice(samples), 30 if cases % 50 else 30_000))
        signal.setitimer(signal.ITIMER_PROF, HANG)
        try:
            read(file)
        except EstateError as error:
            str(error).encode()
            refused += 1
        except BaseException as error:  # A Rust library's panic is no `Exception`.
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "/estate/" in frame.filename] or frames
            fault = f"{type(error).__name__} at {ours[-1].filename}:{ours[-1].lineno}"
            if fault not in faults:
                faults.add(fault)
                print(f"{file.rename(file.with_name(str(cases)))}: {fault}: {str(error)[:100]}")
    print(f"{name:16} {cases:7,} cases {refused:7,} refused {len(faults):2} faults")
    sys.exit(bool(faults))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(parsers()))
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "estate-fuzz"))
    options, failed = parser.parse_args(), False
    for name in options.names:
        process = multiprocessing.get_context("fork").Process(target=fuzz, args=(name, options))
        process.start()
        process.join()
        if process.exitcode < 0:
            print(f"{options.keep / name / 'latest'}: died of signal {-process.exitcode}")
        failed |= process.exitcode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
