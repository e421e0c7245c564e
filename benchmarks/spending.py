"""What the budget adds to 200 topics of one-second calls, 32 at a time.

python -m benchmarks.spending [--topics N] [--history N]
"""

import argparse
import json
import math
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

from estate.domain.spending import Reserved, Settled
from estate.ledger import Ledger
from estate.models.chat import Request, connect
from estate.pipeline.estate import SETTINGS, Estate
from estate.pipeline.spending import Spending
from tests.models.scripted import ScriptedServer, Turn

CONCURRENCY, CALLS = 32, 3


def timed(name, topics, workers, chat_for):
    def write(topic):
        for section in range(CALLS):
            request = Request(
                prefix="Brief. " * 1000, prompt=f"{workers} {topic} {section}", max_tokens=2000
            )
            chat_for(str(topic)).ask(request)

    floor = math.ceil(topics * CALLS / CONCURRENCY)
    began, cpu = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(workers) as threads:
        list(threads.map(write, range(topics)))
    took, cpu = time.perf_counter() - began, time.process_time() - cpu
    ratio = f"{took / floor:.2f} of the floor"
    print(f"{name:12} {workers} threads {took:5.1f} s, {ratio}, CPU {cpu:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", type=int, default=200)
    parser.add_argument("--history", type=int, default=0, help="earlier calls in the ledger")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ScriptedServer() as server:
        server.script = lambda call: Turn(call.prompt[-2000:], delay=1)
        root = Path(folder)
        budget = {"article": 9, "night": 999, "month": 999, "calls": 10**6}
        budget["concurrency"] = CONCURRENCY
        (root / SETTINGS).parent.mkdir()
        (root / SETTINGS).write_text(
            json.dumps({"models": {"m": server.model()}, "budget": budget})
        )
        Ledger(root / "ledger.duckdb").create()
        estate = Estate(root)
        with estate.ledger.transaction() as tx:
            past = [str(number) for number in range(arguments.history)]
            tx.append(*(Reserved(n, "m", n, date(2020, 1, 1), "2020-01", Decimal(1)) for n in past))
            tx.append(*(Settled(n, Decimal(0)) for n in past))
        bare, spending = connect(estate.settings.models["m"]), Spending(estate)
        budgeted = partial(spending.chat, "m")
        timed("no budget", arguments.topics, CONCURRENCY, lambda topic: bare)
        timed("budgeted", arguments.topics, CONCURRENCY, budgeted)
        timed("budgeted", arguments.topics, 2 * CONCURRENCY, budgeted)
        timed("all recorded", arguments.topics, 2 * CONCURRENCY, budgeted)
        assert server.most_at_once == CONCURRENCY


if __name__ == "__main__":
    main()
