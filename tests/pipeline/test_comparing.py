from decimal import Decimal

from ..models.author import hire
from .small import COST


def test_a_comparison_shows_both_sides_and_leaves_nothing_to_sign(owner, server, tmp_path):
    page = tmp_path / "page.html"
    (owner.root / "sources/demand/a.csv").write_text("Query,Impressions\nwhy do queues form,90\n")
    model, plain = owner.json("compare", "queues", "settings", "extractive", "--out", page)["sides"]
    assert model["claims"] == model["supported"] > 0
    assert model["demand"]["share"] == 1
    assert Decimal(model["cost"]) > Decimal(plain["cost"])
    assert page.read_text().count(COST) >= 2
    assert owner.json("status") == {"served": [], "queued": [], "held": []}
    assert not owner.article("queues").exists()


def test_one_configuration_is_compared_with_the_served_page(owner, server, key, tmp_path):
    assert "is not served" in owner("compare", "queues", "writer", status=2).stderr
    owner.key = key
    owner("editor", "add", "First Editor", "--key", f"{key}.pub")
    owner("run", "queues")
    owner.sign("queues")
    owner.sign("--frame")
    owner("publish")
    (trial := tmp_path / "trial.yaml").write_text("draft: judge\n")
    _, served = owner.json("compare", "queues", trial)["sides"]
    assert served["parts"]["cost"] == [COST] and served["supported"] > 0


def test_outlines_are_compared_without_a_draft(owner, server):
    assert "same family" in owner("compare", "queues", "writer", "judge", status=2).stderr
    hire(owner.root, server, {})
    found = owner.json("compare", "queues", "writer", "judge", "extractive", "--outlines")
    assert [side["parts"]["cost"] for side in found["sides"]] == [[COST]] * 3
    assert len(server.calls) == 2


def test_a_cluster_s_briefing_numbers_its_passages_for_nothing(owner, server):
    assert COST in owner("brief", "flow").stdout
    assert server.calls == []
