from estate.pipeline.demand import route_demand


def test_the_least_searched_page_moves_first(staffed):
    topics = [t for t in staffed.estate.map.topics.values() if t.address and t.queries][:2]
    rows = [
        f"{topic.queries[0]},{clicks},{clicks * 9}"
        for topic, clicks in zip(topics, (90000, 1), strict=True)
    ]
    (staffed.root / "sources/demand").mkdir(exist_ok=True)
    (staffed.root / "sources/demand/more.csv").write_text(
        "\n".join(["Top queries,Clicks,Impressions", *rows])
    )
    route_demand(staffed.estate)
    staffed.sign("--frame")
    for topic in topics:
        staffed.sign(topic.id)
    staffed("publish")
    for topic in topics:
        staffed("redirects", "move", topic.address, f"/moved{topic.address}")
    planned = staffed.json("redirects", "plan", "--size", 1)["batches"]
    assert [batch["moves"][0]["topic"] for batch in planned] == [topics[1].id, topics[0].id]
