import json

import yaml
from click.testing import CliRunner

from estate.cli import main
from estate.domain.sources import Fetched
from estate.ledger import Ledger
from estate.pipeline.estate import Estate
from estate.pipeline.snapshots import take_snapshots


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def make_estate(root, entries, files=None):
    """An estate whose one cluster, `flow`, lists these entries."""
    topic = {"id": "queues", "title": "Queues", "address": "/queues/"}
    write(
        root,
        {
            "pipeline/estate.yaml": "",
            "topical_map/map.yaml": "entity: Flow\nlanguage: en\n",
            "topical_map/flow.yaml": yaml.dump({"id": "flow", "title": "Flow", "topics": [topic]}),
            "sources/sources.yaml": yaml.dump({"clusters": {"flow": entries}}),
        },
    )
    write(root / "sources", files or {})
    Ledger(root / "ledger.duckdb").create()
    return Estate(root)


def take(estate):
    return {item.source.name: item for item in take_snapshots(estate, ["flow"])["flow"]}


def states(estate):
    return {name: item.fetched.state for name, item in take(estate).items()}


def history(estate):
    with estate.ledger.transaction() as tx:
        return [entry.event for entry in tx.history(Fetched)]


def sources(estate, *arguments):
    """Run `estate sources`, and give its exit status and JSON."""
    root = ["--root", str(estate.root)] if estate else []
    result = CliRunner().invoke(
        main, ["sources", *map(str, arguments), "--json", *root], catch_exceptions=False
    )
    return result.exit_code, json.loads(result.stdout) if result.stdout else result.stderr
