import shutil
from datetime import timedelta

import pytest

from estate.domain.releases import Addressed
from estate.pipeline import grants
from estate.pipeline.locks import alone

from ..owner import make_key
from .test_ledger import tamper


def grow(owner, topic):
    with owner.estate.ledger.transaction() as tx:
        tx.append(Addressed(topic, f"/{topic}/"))


def topics(owner):
    return [row["topic"] for row in owner.json("ledger", "sql", "FROM addresses")]


@pytest.fixture
def owner(fresh, key):
    fresh("editor", "add", "First Editor", "--key", f"{key}.pub")
    grow(fresh, "kept")
    fresh("ledger", "backup")
    return fresh


@pytest.mark.parametrize("command", [["run"], ["status"], ["publish"], ["ledger", "verify"]])
def test_a_missing_ledger_is_never_recreated(fresh, command):
    fresh.estate.ledger_path.unlink()
    message = fresh(*command, status=2).stderr
    assert "estate init" in message and "estate ledger restore" in message
    assert not fresh.estate.ledger_path.exists()


def test_a_lost_ledger_comes_back_without_a_grant(owner):
    owner.estate.ledger_path.unlink()
    owner("ledger", "restore")
    assert topics(owner) == ["kept"]
    owner("ledger", "verify")


def test_restoring_over_a_ledger_needs_a_key_that_the_backup_knows(owner, key, tmp_path):
    later = make_key(tmp_path / "later")
    owner("editor", "add", "Later", "--key", f"{later}.pub", "--signed-by", key)
    grow(owner, "since")
    owner("ledger", "restore", status=2)
    owner("ledger", "restore", "--key", later, typed="y\n", status=2)
    owner("ledger", "restore", "--key", key, typed="n\n", status=1)
    assert topics(owner) == ["kept", "since"]
    owner("ledger", "restore", "--key", key, typed="y\n")
    assert topics(owner) == ["kept"]
    assert len(list(owner.root.glob("backups/set-aside/*/ledger.duckdb"))) == 1
    owner("ledger", "verify")


def test_a_lapsed_grant_restores_nothing(owner, key, monkeypatch):
    monkeypatch.setattr(grants, "LIFETIME", timedelta(0))
    grow(owner, "since")
    assert "lapsed" in owner("ledger", "restore", "--key", key, typed="y\n", status=1).stderr
    assert topics(owner) == ["kept", "since"]


def test_a_grant_serves_one_action_on_one_target_once(owner, key):
    ledger = owner.estate.ledger
    with ledger.transaction() as tx:
        name = grants.request_grant(tx, "take over", "here")
        assert not grants.use_grant(tx, "take over", "here")
    owner("sign", "--plan", name[:12], "--key", key, typed="y\n")
    with ledger.transaction() as tx:
        assert not grants.use_grant(tx, "take over", "elsewhere")
        assert not grants.use_grant(tx, "restore", "here")
        assert grants.use_grant(tx, "take over", "here")
        assert not grants.use_grant(tx, "take over", "here")


def test_a_new_ledger_never_displaces_the_backups(owner):
    before = sorted(owner.root.glob("backups/*"))
    owner.estate.ledger_path.unlink()
    owner("init")
    assert "ledger restore" in owner("ledger", "backup", status=1).stderr
    assert sorted(owner.root.glob("backups/*")) == before


def test_a_shortened_ledger_is_found(owner):
    tamper(owner.estate.ledger, "DELETE FROM entries WHERE kind = 'Addressed'")
    assert "shortened" in owner("ledger", "verify", status=1).stdout


def test_a_damaged_ledger_makes_no_backup(owner):
    grow(owner, "since")
    tamper(owner.estate.ledger, "UPDATE entries SET subject = 'other' WHERE seq = 1")
    assert "damaged" in owner("ledger", "backup", status=1).stderr
    assert len(list(owner.root.glob("backups/*"))) == 1


def test_a_damaged_backup_is_not_restored(owner):
    (backup,) = owner.root.glob("backups/*")
    backup.write_bytes(backup.read_bytes()[:20_000])
    owner.estate.ledger_path.unlink()
    assert "damaged" in owner("ledger", "restore", status=1).stderr
    assert not owner.estate.ledger_path.exists()


def test_backing_up_again_replaces_a_copy_that_has_rotted(owner):
    (backup,) = owner.root.glob("backups/*")
    backup.write_bytes(b"")
    owner("ledger", "backup")
    owner.estate.ledger_path.unlink()
    assert owner.json("ledger", "restore")["backup"] == str(backup)


def test_a_ledger_left_by_a_crash_is_restored_with_the_commits_in_its_log(owner, tmp_path):
    ledger = owner.estate.ledger
    with ledger.transaction() as tx:
        tx.append(Addressed("logged", "/logged/"))
        tx.connection.commit()
        shutil.copy(ledger.path, tmp_path)
        shutil.copy(ledger.log, tmp_path)
        tx.connection.begin()
    ledger.path.unlink()
    owner("ledger", "restore", tmp_path / ledger.path.name)
    assert topics(owner) == ["kept", "logged"]


def test_a_ledger_is_not_replaced_under_a_job_at_work(owner, key):
    with alone(owner.estate, "publish"):
        assert "at work" in owner("ledger", "restore", "--key", key, typed="y\n", status=1).stderr


def test_generations_are_kept_and_an_older_one_can_be_chosen(owner):
    (owner.root / "pipeline/estate.yaml").write_text("backups: {keep: 2}")
    older, newer = ([grow(owner, t), owner.json("ledger", "backup")["backup"]][1] for t in "ab")
    assert owner.json("ledger", "backup")["backup"] == newer
    assert sorted(map(str, owner.root.glob("backups/*"))) == [older, newer]
    owner.estate.ledger_path.unlink()
    owner("ledger", "restore", older)
    assert topics(owner) == ["kept", "a"]
    owner("ledger", "backup")


@pytest.mark.parametrize(
    "sql", ["DELETE FROM entries", "COPY entries TO 'out.csv'", "FROM read_text('ledger.duckdb')"]
)
def test_sql_only_reads_the_ledger(owner, sql):
    owner("ledger", "sql", sql, status=2)


def test_every_view_answers(drafted):
    for row in drafted.json("ledger", "sql", "SHOW TABLES"):
        drafted("ledger", "sql", f"FROM {row['name']} LIMIT 1")
    assert drafted.json("ledger", "sql", "SELECT bool_and(supported) AS all FROM claims") == [
        {"all": True}
    ]
