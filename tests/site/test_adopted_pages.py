"""Pages as adoption leaves them: with no description, and under a hub of the same name."""

import json


def test_a_hub_and_its_page_of_the_same_title_are_one_breadcrumb(shop):
    shop.add("overview", title="Flow")
    shop.add("queues", label={"parent": "overview"})
    shop.build()
    trail = [(a.text, a["href"]) for a in shop.page("/flow/queues/").select(".trail a")]
    assert trail == [("Home", "/"), ("Flow", "/flow/overview/")]


def test_a_page_with_no_description_has_its_opening_as_a_snippet_in_search(shop):
    shop.add("queues", "## Why {#why}\n\nWork *waits* & ages.\n\nMore.", description="")
    shop.add("slack")
    shop.build()
    entries = json.loads(shop.text("_estate/search/1.json"))
    assert [entry[2] for entry in entries] == ["Work waits & ages.", "About slack."]
