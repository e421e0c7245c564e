"""A made-up estate of any size, and a night of faults and kills to run it through."""

import json
import random
import re
import subprocess
import time
from decimal import Decimal
from itertools import islice, product

import yaml

from estate.pipeline.accounts import spent

from ..models.author import careful, hire, written
from ..models.scripted import Turn
from ..owner import Owner

PLACES = "harbour dairy bakery quarry orchard foundry brewery laundry sawmill tannery".split()
THINGS = """pump boiler crane filter valve scale kiln winch press chiller conveyor mixer drill hoist
    burner fan lathe grinder sieve dryer""".split()
SECTIONS = {
    "Cleaning": (
        "How is the {} cleaned?",
        "The {0} must be cleaned with warm water every {1} days. Soap leaves a film on the {0}.",
    ),
    "Faults": (
        "Why does the {} fail?",
        "The {0} fails when dust blocks its vents. A failed {0} must be rested for {1} hours.",
    ),
    "Cost": (
        "What does the {} cost?",
        "A new {0} costs {1} pounds. The cost of the {0} must be approved by the manager.",
    ),
}
STAGES = {"outline": "writer", "draft": "writer", "judge": "judge", "reply_tokens": 1000}
FAULTS = (
    Turn("Slow down.", status=429, headers={"retry-after": "0"}),
    Turn("Overloaded.", status=529),
    *(Turn(fault=fault) for fault in ("timeout", "cut", "refusal")),
    Turn(written("It never ends.[^1]"), fault="half"),
    Turn(written("It was invented in Peru.[^999]")),
)


def make_estate(root, topics):
    """Up to 200 topics of three sections, in clusters of 20, each with a note that answers it."""
    owner, clusters = Owner(root), {}
    owner("init", "--empty")
    for number, (place, thing) in enumerate(islice(product(PLACES, THINGS), topics), 2):
        name, id = f"{place} {thing}", f"{place}-{thing}"
        note = [f"# The {name}", f"The {name} is a machine that the {place} uses every day."]
        sections = []
        for heading, (question, answer) in SECTIONS.items():
            note += [f"## {heading}", answer.format(name, number)]
            sections.append(
                {"anchor": heading.lower(), "heading": heading, "intent": question.format(name)}
            )
        (root / "sources" / place).mkdir(exist_ok=True)
        (root / "sources" / place / f"{thing}.md").write_text("\n\n".join(note))
        entry = {"id": id, "title": f"The {name}", "address": f"/{id}/", "sections": sections}
        clusters.setdefault(place, []).append(entry | {"intent": f"What is the {name}?"})
    for place, entries in clusters.items():
        cluster = {"id": place, "title": place.title(), "topics": entries}
        (root / "topical_map" / f"{place}.yaml").write_text(yaml.dump(cluster))
    listing = {"clusters": {place: [{"notes": place}] for place in clusters}}
    (root / "sources/sources.yaml").write_text(yaml.dump(listing))
    return owner


def soak(owner, server, *, concurrency, cap, kills, seed, fault_rate=0.12):
    """Kill runs under a cap that is too low, then lift it and finish. Returns what was seen."""
    chance, good = random.Random(seed), {}

    def script(call):
        if chance.random() < fault_rate:
            return chance.choice(FAULTS)
        # The serial number shows, in the ledger, which call an answer came from.
        good[serial := len(server.calls) - 1] = call.body
        reply = json.loads(careful(call)) | {"serial": serial}
        return Turn(json.dumps(reply), delay=chance.uniform(0, 0.2))

    def budget(night):
        caps = {"night": night, "month": 1000, "calls": 10**6, "concurrency": concurrency}
        hire(owner.root, server, STAGES, caps, **models)

    models = {
        "writer": server.model("anthropic", timeout=2),
        "judge": server.model("openai", timeout=2),
    }
    server.script, topics = script, len(owner.estate.map.topics)
    budget(cap)
    killed = 0
    for _ in range(kills):
        after = len(server.calls) + chance.randint(1, max(2, 5 * topics // kills))
        with owner.start("run", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and len(server.calls) < after:
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.3))
            killed += process.poll() is None
            process.kill()
    stopped = "budget.night" in owner("run", status=1).stdout
    capped = server.bill
    budget(1000)
    owner.start("run", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait()
    owner("ledger", "verify")
    with owner.estate.ledger.transaction() as tx:
        answers = b"".join(b for (b,) in tx.query("SELECT body FROM objects WHERE kind = 'Answer'"))
        counted = sum(spent(tx).nights.values())
    recorded = [int(serial) for serial in re.findall(rb'serial\\": (\d+)', answers)]
    last = {json.dumps(call.body): serial for serial, call in enumerate(server.calls)}
    status = owner.json("status")
    return {
        "kills": killed,
        "cap reached": stopped,
        "cap": Decimal(str(cap)),
        "billed under the cap": capped,
        "billed in all": server.bill,
        "counted in all": counted,
        "calls": len(server.calls),
        "recorded answers": len(recorded),
        "repeated": sum(last[json.dumps(good[serial])] != serial for serial in recorded),
        "queued": len(status["queued"]),
        "held": len(status["held"]),
    }
