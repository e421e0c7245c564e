import json

import pytest

PAGE = "<html><title>Queues</title><body><article>{}</article></body></html>".format(
    "".join(f"<p>Queue number {n} holds work that waits its turn at a step.</p>" for n in range(20))
)


@pytest.fixture
def proposed(owner, server, site):
    site.answers["/good"] = PAGE
    urls = [f"{site.url}/good", f"{site.url}/invented", "file:///notes.txt"]
    server.play(json.dumps({"sources": [{"url": url, "why": "It: says\nso."} for url in urls]}))
    assert owner.json("propose", "sources", "flow")["proposed"] == urls[:2]
    assert site.requests == []
    return urls


@pytest.mark.parametrize(
    "listing",
    [
        "# Mine.\n",
        "# Mine.\nclusters:\n",
        "# Mine.\nclusters: {}\n",
        "# Mine.\nclusters:\n  flow:\n    - notes: queues.md\n",
        "# Mine.\nclusters: {flow: [{notes: queues.md}]}\n",
    ],
)
def test_only_an_accepted_url_that_can_be_read_becomes_a_source(
    owner, proposed, loopback_is_public, listing
):
    (catalogue := owner.root / "sources/sources.yaml").write_text(listing)
    accepted = owner.json("propose", "accept", "flow-sources", status=1)
    assert (accepted["sources"], list(accepted["refused"])) == (proposed[:1], proposed[1:2]), (
        accepted
    )
    assert catalogue.read_text().startswith("# Mine.\n")
    assert proposed[0] in [
        row["source"] for row in owner.json("sources", "list") if row["snapshot"]
    ]


def test_a_proposed_url_may_not_be_a_private_address(owner, proposed, site):
    assert owner.json("propose", "accept", "flow-sources", status=1)["sources"] == []
    assert site.requests == []


def test_a_proposed_cluster_enters_the_map_as_the_owner_edited_it(owner, server):
    sections = [{"heading": "How: to pair", "intent": "How is it done?"}]
    topics = [
        {"title": title, "intent": "What is it?", "queries": [title], "sections": sections}
        for title in ("Pairing", "Mobbing")
    ]
    server.play(json.dumps({"topics": topics}))
    owner("propose", "cluster", "Working together")
    assert "pairing" not in owner.estate.map.topics
    assert "still open" in owner("propose", "cluster", "Working together", status=2).stderr
    owner.edit("proposals/working-together.yaml", "/working-together/pairing/", "/queues/")
    assert (
        "working-together.yaml:" in owner("propose", "accept", "working-together", status=2).stderr
    )
    owner.edit("proposals/working-together.yaml", "/queues/", "/pairs/")
    assert owner.json("propose", "accept", "working-together")["topics"] == ["pairing", "mobbing"]
    pairing = owner.estate.map.topics["pairing"]
    assert (pairing.address, pairing.sections[0].anchor) == ("/pairs/", "how-to-pair")
