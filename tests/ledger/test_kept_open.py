import time

from estate.domain.articles import Redrafted
from estate.ledger import Ledger


def test_a_ledger_that_is_kept_open_is_still_given_up_to_whoever_asks(tmp_path):
    ours, theirs = Ledger(tmp_path / "ledger.duckdb"), Ledger(tmp_path / "ledger.duckdb")
    ours.create()
    with ours.kept_open():
        for written in (1, 2, 3):
            time.sleep(0.03)
            with ours.transaction() as tx:
                tx.append(Redrafted("queues"))
            with theirs.read_only() as tx:
                assert tx.head()[0] == written
    assert not ours.log.exists()
