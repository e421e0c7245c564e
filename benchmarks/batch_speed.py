"""200 topics with one-second replies, beside the floor that concurrency and local models set.

python -m benchmarks.batch_speed [--topics N]

After the run, its calls are counted, and its verification and research are repeated by themselves.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from estate import verify
from estate.domain.articles import Drafted, Revision
from estate.domain.verdicts import Question
from estate.markup.claims import find_claims
from estate.pipeline.running import plan
from estate.verify.citations import pose
from tests.models.author import careful, hire
from tests.models.scripted import ScriptedServer, Turn
from tests.pipeline.batch import STAGES, make_estate

CONCURRENCY = 32


def restate(sentence):
    """So that about half of the claims need the entailment model."""
    return sentence.replace("must be", "has to be").replace(
        "is a machine that", "is a machine which"
    )


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def questions(estate):
    with estate.ledger.transaction() as tx:
        drafts = tx.load(Revision, (entry.event.revision for entry in tx.history(Drafted)))
    posed = (pose(c, draft, {}, "en") for draft in drafts.values() for c in find_claims(draft))
    return list({each for each in posed if isinstance(each, Question)})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", type=int, default=200)
    topics = parser.parse_args().topics
    with tempfile.TemporaryDirectory() as folder, ScriptedServer() as server:
        owner = make_estate(Path(folder), topics)
        server.script = lambda call: Turn(careful(call, restate), delay=1)
        hire(owner.root, server, STAGES, {"concurrency": CONCURRENCY, "calls": 10**6})
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        took = timed(lambda: owner.start("run", **quiet).wait())
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        rerun = timed(lambda: owner.start("run", **quiet).wait())
        asked, (cases, jobs) = questions(owner.estate), plan(owner.estate)
        verifying = timed(lambda: verify.check(asked))
        researching = timed(lambda: [cases.research(job.case.assignment) for job in jobs])
        calling, queued = len(server.calls) / CONCURRENCY, len(owner.json("status")["queued"])
    print(
        f"run          {took:6.1f} s, CPU {usage.ru_utime + usage.ru_stime:.1f} s, {queued} queued"
    )
    print(f"rerun        {rerun:6.1f} s")
    print(f"calls        {calling:6.1f} s, {len(server.calls)}, {server.most_at_once} at once")
    print(f"verification {verifying:6.1f} s, {len(asked)} claims")
    print(f"research     {researching:6.1f} s")
    floors = {
        "calls + verification": calling + verifying,
        "max(calls, verification)": max(calling, verifying),
        "max(calls, verification + research)": max(calling, verifying + researching),
    }
    for name, floor in floors.items():
        print(f"{took / floor:.2f} times {name}")


if __name__ == "__main__":
    main()
