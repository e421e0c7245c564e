from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from estate.domain.articles import Revision
from estate.domain.decisions import Decided
from estate.domain.signatures import RevisionSigned, Signature
from estate.domain.spending import Reserved, Settled
from estate.domain.values import digest
from estate.reports.data import as_data
from estate.reports.operations import Article, Books, operations_report

from .estates import by


def call(name, payee, topic, cost):
    reserved = Reserved(name, payee, topic, date(2026, 1, 1), "2026-01", Decimal(1))
    return [reserved] if cost is None else [reserved, Settled(name, Decimal(cost))]


def test_money_and_minutes_are_shared_among_the_served_articles(owner):
    old = Revision("old", "Old", "", "")
    with owner.estate.ledger.transaction() as tx:
        tx.store(old)
        tx.append(
            *call("1", "large", "queues", "0.5"),
            *call("2", "large", "abandoned", None),
            *call("3", "keywords", "", "1.5"),
            Decided("queues", "sent back", "First Editor", 1800),
            RevisionSigned("old", digest(old), Signature(key="", proof=""), plan=digest(old)),
        )
    report = owner.json("report", "operations")
    figures, tables = report["figures"], report["tables"]
    assert figures["cost_per_article"] == 1
    assert 10 <= figures["minutes_per_article"] < 11
    assert (figures["days_to_served"] < 1, figures["days_to_impression"] <= 1) == (True, True)
    # Each was written by hand, which counts once. An adopted page is no article of the pipeline's.
    articles = by(tables["articles"], "topic")
    assert {topic: row["interventions"] for topic, row in articles.items()} == (
        {"abandoned": 0, "queues": 2, "batches": 1, "slack": 1}
    )
    large = by(tables["models"], "model")["large"]
    assert list(large.values()) == ["large", 2, 1.5, 0.5, 1, 1.5]


def test_a_drafted_estate_has_a_queue_and_no_cost_per_article(drafted):
    report = drafted.json("report", "operations")
    topics = drafted.estate.map.topics
    assert report["lead"].startswith(f"{len(topics)} articles begun, and 0 served.")
    assert by(report["tables"]["queue"], "topic").keys() == topics.keys()
    assert (report["figures"]["cost_per_article"], report["figures"]["days_to_served"]) == (
        None,
        None,
    )
    assert [row["right_first_time"] for row in report["tables"]["writers"]] == [1]


def test_only_what_is_far_from_the_rest_and_large_enough_is_an_outlier():
    start = datetime(2026, 1, 1, tzinfo=UTC)

    def article(topic, cost, minutes, days):
        served = start + timedelta(days)
        return Article(topic, start, start, start, served, None, "w", 1, 0, cost, 0, minutes)

    usual = [article(f"t{n}", 0.2 + n / 100, 0.1, 2) for n in range(8)]
    books = Books(
        [*usual, article("dear", 3.0, 1, 2), article("slow", 0.2, 0.1, 40)], [], [], [], []
    )
    outliers = as_data(operations_report(books))["tables"]["outliers"]
    assert [(row["topic"], row["measure"]) for row in outliers] == (
        [("dear", "cost"), ("slow", "days to served")]
    )
