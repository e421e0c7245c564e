import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from estate.domain.errors import EstateError, InputError
from estate.domain.releases import Addressed, Label
from estate.domain.values import digest
from estate.ledger import FORMAT, Ledger, file
from estate.ledger.audit import audit


@pytest.fixture
def ledger(tmp_path):
    ledger = Ledger(tmp_path / "ledger.duckdb")
    ledger.create()
    with ledger.transaction() as tx:
        tx.append(*(Addressed(f"t{n % 2}", f"/{n}/") for n in range(4)))
        tx.store(b"first", b"second")
        tx.remember({"inputs": ("stage", Label("flow"))})
    return ledger


def tamper(ledger, *statements):
    with duckdb.connect(ledger.path) as connection:
        for table in ("identity", "entries", "objects", "outputs"):
            for action in ("UPDATE", "DELETE"):
                connection.execute(f"DROP TRIGGER {table}_no_{action} ON {table}")
        for statement in statements:
            connection.execute(statement)


def test_what_was_recorded_reads_back(ledger):
    with ledger.transaction() as tx:
        assert [e.event.address for e in tx.history(Addressed, "t0")] == ["/0/", "/2/"]
        assert {t: e.event.address for t, e in tx.latest(Addressed).items()} == {
            "t0": "/2/",
            "t1": "/3/",
        }
        assert tx.recall(Label, ["inputs", "others"]) == {"inputs": Label("flow")}
        assert audit(tx) == []


def test_recording_the_same_output_again_adds_nothing(ledger):
    with ledger.transaction() as tx:
        before = tx.head()
        tx.store(b"first")
        tx.remember({"inputs": ("stage", Label("another"))})
        assert tx.head() == before


def test_a_failed_transaction_leaves_nothing(ledger):
    with pytest.raises(ZeroDivisionError), ledger.transaction() as tx:
        tx.append(Addressed("half", "/done/"))
        raise ZeroDivisionError
    with ledger.transaction() as tx:
        assert tx.history(Addressed, "half") == []


@pytest.mark.parametrize("sql", ["DELETE FROM entries", "UPDATE objects SET kind = 'x'"])
def test_rows_cannot_be_changed_by_accident(ledger, sql):
    with pytest.raises(duckdb.ConstraintException), ledger.transaction() as tx:
        tx.query(sql)


@pytest.mark.parametrize(
    ("statements", "fault"),
    [
        (["UPDATE entries SET body = replace(body, '/1/', '/x/')"], "entry 2 (Addressed)"),
        (["UPDATE entries SET recorded = '2020-01-01' WHERE seq = 3"], "entry 3"),
        (["DELETE FROM entries WHERE seq = 2"], "entry 2 is missing"),
        (["UPDATE entries SET seq = 5 - seq WHERE seq IN (2, 3)"], "out of order"),
        (["DELETE FROM entries WHERE seq = 7"], "no entry accounts for"),
        (["UPDATE objects SET body = 'other' WHERE body = 'first'"], "does not match its digest"),
        (["DELETE FROM objects WHERE body = 'second'"], "changed or dropped"),
        (["UPDATE outputs SET digest = 'other'"], "changed or dropped"),
        (["INSERT INTO outputs VALUES (1, 'a', 'b', 'c')"], "no entry accounts for"),
        (["DROP TABLE outputs"], "outputs is missing"),
        (["UPDATE identity SET id = 'another'"], "entry 1"),
    ],
)
def test_the_audit_finds_tampering(ledger, statements, fault):
    tamper(ledger, *statements)
    with Ledger(ledger.path).transaction() as tx:
        assert fault in "\n".join(audit(tx))


def test_an_altered_object_is_never_returned(ledger):
    tamper(ledger, """UPDATE objects SET body = '{"cluster":"x"}' WHERE kind = 'Label'""")
    with pytest.raises(EstateError, match="altered"), ledger.transaction() as tx:
        tx.get(Label, digest(Label("flow")))


def test_a_newer_format_is_refused_by_name(ledger):
    tamper(ledger, f"UPDATE identity SET format = {FORMAT + 1}")
    with pytest.raises(InputError, match=f"format {FORMAT + 1}"), ledger.transaction():
        pass


def test_a_write_to_a_deleted_ledger_is_not_acknowledged(ledger):
    with pytest.raises(InputError, match="no ledger"), ledger.transaction() as tx:
        tx.append(Addressed("lost", "/lost/"))
        ledger.path.unlink()
    assert not ledger.path.exists()


def test_a_ledger_deleted_while_it_is_being_opened_is_not_recreated(ledger, monkeypatch):
    connect = file._connect
    monkeypatch.setattr(file, "_connect", lambda path, **how: path.unlink() or connect(path, **how))
    with pytest.raises(InputError, match="there is no ledger"), ledger.transaction():
        pass
    assert not ledger.path.exists()


def test_a_truncated_ledger_names_the_way_back(ledger):
    ledger.path.write_bytes(ledger.path.read_bytes()[:5000])
    with pytest.raises(EstateError, match="ledger restore"), ledger.transaction():
        pass


def test_threads_keep_the_chain_whole(ledger):
    def write(number):
        with ledger.transaction() as tx:
            tx.append(Addressed("threads", f"/{number}/"))

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(write, range(64)))
    with Ledger(ledger.path).transaction() as tx:
        assert len(tx.history(Addressed, "threads")) == 64
        assert audit(tx) == []


WRITER = """
import itertools, pathlib, sys
from estate.domain.releases import Addressed
from estate.ledger import Ledger
ledger = Ledger(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    with ledger.transaction() as tx:
        tx.append(Addressed(sys.argv[2], str(number)))
    print(number, flush=True)
"""


def test_killed_writers_lose_nothing_that_was_acknowledged(ledger):
    writers = {
        name: subprocess.Popen(
            [sys.executable, "-c", WRITER, ledger.path, name], stdout=subprocess.PIPE, text=True
        )
        for name in "ab"
    }
    for name, writer in writers.items():
        told = [writer.stdout.readline() for _ in range(8)]
        writer.send_signal(signal.SIGKILL)
        told += writer.communicate()[0].split()
        with ledger.transaction() as tx:
            kept = {entry.event.address for entry in tx.history(Addressed, name)}
            assert kept >= {number.strip() for number in told}
            assert audit(tx) == []
