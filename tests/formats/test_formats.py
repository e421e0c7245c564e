"""An estate that an earlier version stored still opens. `make.py` stores them."""

import json
import pkgutil
import tarfile
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

from estate import pipeline
from estate.domain.releases import Label, Redirect, Rule
from estate.domain.values import Value, encode
from estate.domain.verdicts import Question
from estate.ledger import FORMAT

from ..ledger.test_ledger import tamper
from ..owner import Owner

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, FORMAT + 1))
def version(request):
    return request.param


@pytest.fixture
def stored(version, tmp_path):
    with tarfile.open(HERE / f"{version}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return Owner(tmp_path)


@pytest.fixture
def expected(version):
    return json.loads((HERE / f"{version}.json").read_text())


def test_it_verifies_and_says_what_it_said(stored, expected):
    assert stored.json("ledger", "verify").items() >= expected["audit"].items()
    assert stored.json("status").items() >= expected["status"].items()


def test_every_view_answers(stored):
    with stored.estate.ledger.read_only() as tx:
        tx.define_views()
        rows = {name: tx.query(f"FROM {name}") for (name,) in tx.query("SHOW TABLES")}
    assert all(rows[name] for name in ("served", "signatures", "claims", "spend", "demand"))


def test_its_site_is_built_and_served_again(stored, expected):
    stored("publish")
    assert all((stored.root / "public" / file).is_file() for file in expected["files"])
    assert stored.json("status")["served"] == expected["status"]["served"]
    assert "late feedback" in (stored.root / "public/flow/queues/index.html").read_text()
    stored("ledger", "verify")


def test_every_stored_value_still_has_a_type_that_keeps_its_digest(stored):
    for module in pkgutil.walk_packages(pipeline.__path__, f"{pipeline.__name__}."):
        import_module(module.name)
    types, family = defaultdict(list), [Value]
    for kind in family:
        family += kind.__subclasses__()
        types[kind.__name__].append(kind)

    def rewritten(name, body):
        for kind in types[name]:
            with suppress(msgspec.ValidationError):
                yield encode(msgspec.json.decode(body, type=kind))

    with stored.estate.ledger.transaction() as tx:
        rows = tx.query("SELECT kind, encode(body) FROM entries")
        rows += tx.query("SELECT kind, body FROM objects WHERE kind != 'File'")
    assert {name for name, body in rows if body not in rewritten(name, body)} == set()


@pytest.mark.parametrize("command", ["status", "run", "publish", "ledger verify", "ledger backup"])
def test_a_later_format_is_refused_by_name_and_left_alone(stored, command):
    tamper(stored.estate.ledger, f"UPDATE identity SET format = {FORMAT + 1}")
    before = stored.estate.ledger_path.read_bytes()
    assert f"has format {FORMAT + 1}" in stored(*command.split(), status=2).stderr
    assert stored.estate.ledger_path.read_bytes() == before


def test_a_backup_of_a_later_format_is_not_called_damaged(stored):
    tamper(stored.estate.ledger, f"UPDATE identity SET format = {FORMAT + 1}")
    backup = stored.estate.ledger_path.rename(stored.root / "later.duckdb")
    message = stored("ledger", "restore", backup, status=2).stderr
    assert f"{backup} has format {FORMAT + 1}" in message and "damaged" not in message


@pytest.mark.parametrize(
    "value", [Label("flow"), Redirect(None), Rule("/a/", "/b/"), Question("A claim.", ())]
)
def test_a_default_that_is_spelt_out_changes_no_digest(value):
    fields = msgspec.structs.asdict(value)
    copies = {k: json.loads(json.dumps(v)) for k, v in fields.items() if isinstance(v, str | int)}
    assert encode(type(value)(**fields | copies)) == encode(value)
