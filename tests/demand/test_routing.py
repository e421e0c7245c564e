import random

import numpy as np
import pytest
from msgspec.structs import replace

from estate.demand.guide import Guide
from estate.demand.intent import worded_intent
from estate.demand.routing import Router
from estate.models.embedding import embed

EXPECTED = {
    "what do worms eat": ("topic", "worms", "feeding"),
    "my worms keep crawling out of the bin": ("topic", "worms", "escapes"),
    "stinky compost heap": ("topic", "smells", None),
    "compost tea for tomatoes": ("gap", None, None),
    "mortgage rates today": ("out", None, None),
}


def test_a_query_goes_to_a_section_a_page_a_gap_or_out_with_a_reason(gardener):
    routes = gardener.json("demand", "route", gardener.write("list.txt", "\n".join(EXPECTED)))
    assert {r["query"]: (r["outcome"], r["topic"], r["anchor"]) for r in routes} == EXPECTED
    assert all(route["reason"] and route["intent"] for route in routes)
    assert gardener.entries() == 0


def test_the_owners_corrections_always_win(gardener):
    router = Router(Guide.of(gardener.estate.map))
    seeded, ignored, plain = router.route(["cheap  flights to oslo", "WORM FARM JOBS", "worm farm"])
    assert (seeded.topic, ignored.outcome, plain.topic) == ("worms", "out", "worms")


def test_a_route_depends_on_neither_the_other_queries_nor_the_maps_order(gardener):
    topical_map, chance = gardener.estate.map, random.Random(1)
    words = " ".join(EXPECTED).split()
    queries = [" ".join(chance.choices(words, k=chance.randint(1, 5))) for _ in range(150)]
    router = Router(Guide.of(topical_map))
    together = router.route(queries)
    assert together[::-1] == router.route(queries[::-1])
    assert together[:10] == [router.route([query])[0] for query in queries[:10]]
    backwards = replace(topical_map, topics=dict(reversed(topical_map.topics.items())))
    assert Guide.of(backwards) == Guide.of(topical_map)


@pytest.mark.parametrize("size", [1, 2, 4])
def test_a_map_of_a_few_bare_titles_still_routes_and_rejects(gardener, size):
    topical_map = gardener.estate.map
    bare = [replace(each, queries=(), sections=()) for each in topical_map.topics.values()][:size]
    router = Router(Guide.of(replace(topical_map, topics={each.id: each for each in bare})))
    routes = router.route(["how to set up a worm farm", "mortgage rates today"])
    assert [route.topic for route in routes] == ["worms", None]


def test_a_map_with_no_topics_routes_nothing(gardener):
    router = Router(Guide.of(replace(gardener.estate.map, topics={})))
    assert [route.outcome for route in router.route(["worms"])] == ["out"]


def test_intent_comes_from_english_words_and_is_otherwise_unknown():
    queries = ["best worm bin", "worms for sale", "how to order worms", "wormery login", "worms"]
    assert [worded_intent(query, "en-GB") for query in queries] == [
        *("commercial", "transactional", "informational", "navigational", "informational")
    ]
    assert worded_intent("wurmkiste kaufen", "de") is None


def test_a_vector_is_the_same_to_the_bit_in_any_batch():
    texts = ["worms", "", "worm bins", "[SEP] 堆肥", "word " * 600, *map(str, range(100))]
    together = embed(texts)
    assert all(np.array_equal(embed([texts[i]])[0], together[i]) for i in (0, 1, 2, 3, 4, 50, 104))
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


def test_reviews_and_best_are_commercial_only_as_shopping_phrases():
    learning = ["code review checklist", "code review comments etiquette", "code reviews"]
    learning += ["what is a code review", "unit testing best practices", "best way to rebase"]
    shopping = ["wormery reviews", "wormery review 2026", "best code review tools"]
    assert {worded_intent(query, "en") for query in learning} == {"informational"}
    assert {worded_intent(query, "en") for query in shopping} == {"commercial"}
