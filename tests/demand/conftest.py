import json

import pytest

from estate.ledger import Ledger
from estate.pipeline.estate import SETTINGS

from ..owner import Owner

MAP = {
    "map": {"entity": "Home composting", "ignored_queries": ["Worm farm jobs"]},
    "methods": {
        "id": "methods",
        "title": "Ways to compost",
        "topics": [
            {
                "id": "worms",
                "title": "Worm farms",
                "address": "/worms/",
                "queries": ["worm farm for flats", "vermicomposting", "Cheap flights to Oslo"],
                "sections": [
                    {"anchor": "feeding", "heading": "What to feed worms"},
                    {"anchor": "escapes", "heading": "Why worms escape from the bin"},
                ],
            },
            {
                "id": "tumblers",
                "title": "Compost tumblers",
                "address": "/tumblers/",
                "queries": ["compost tumbler vs bin", "best compost tumbler"],
            },
        ],
    },
    "problems": {
        "id": "problems",
        "title": "Compost problems",
        "topics": [
            {
                "id": "smells",
                "title": "Smelly compost",
                "address": "/smells/",
                "queries": ["why does my compost smell", "compost smells like ammonia"],
            },
            {
                "id": "rats",
                "title": "Rats in compost",
                "address": "/rats/",
                "queries": ["compost bin rats", "rodent proof compost bin"],
            },
        ],
    },
}


class Gardener(Owner):
    """The owner of a small map about composting."""

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text if isinstance(text, str) else json.dumps(text))
        return path

    def sql(self, query):
        with self.estate.ledger.transaction() as tx:
            tx.define_views()
            return tx.query(query)


@pytest.fixture
def gardener(tmp_path):
    owner = Gardener(tmp_path / "estate")
    owner.write(SETTINGS, {})
    for name, content in MAP.items():
        owner.write(f"topical_map/{name}.yaml", content)
    Ledger(owner.root / "ledger.duckdb").create()
    return owner
