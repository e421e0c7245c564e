"""The default theme in Chromium."""

import pytest

from estate.domain.topics import Cluster, Target
from estate.publish.server import serving

from .sites import Workshop, passage, png

BODY = """Queues lengthen near full load.[^1] We have seen it often.[^own]

## Measuring {#measuring}

| Load | Wait | A column wide enough to need scrolling on a phone |
|---|--:|---|
| 80% | 4 days[^2] | `an_unbroken_name_that_is_much_wider_than_any_phone_screen_would_be` |

```
wait = service_time * utilisation / (1 - utilisation)  # for one server and random arrivals
```

[^1]

> Small batches shorten queues.[^2]

### Café hours {#café}

1. Count the [work in progress](topic:wip).[^1]
2. See https://example.org/a/very/long/address/that/has/no/spaces/to/break/at/anywhere.[^1]

![Waiting against load](chart.png)[^1]
"""
PAGES = [
    "/",
    "/flow/",
    "/flow/queues/",
    "/_estate/map/",
    "/_estate/search/?q=a",
    "/gone/",
    "/404.html",
]


def furnish(shop):
    citations = {
        "1": passage("Near full load, queues grow without limit."),
        "2": passage(
            "Small batches shorten queues.", page=7, publisher="Lab", url="https://a.example"
        ),
    }
    label = {"modules": ("case",), "former_anchors": {"old-limits": Target("wip")}}
    images = {"chart.png": shop.keep(png(900, 200))}
    shop.clusters.append(Cluster("other", "Other things"))
    shop.add("queues", BODY, citations=citations, images=images, label=label)
    shop.add("case", "## Result {#result}\n\nHalved.[^1]", address=None, citations=citations)
    shop.add("wip", "A zebra crossing.", label={"parent": "queues", "ring": "outer"})
    shop.add("markup", title="\\<img src=x> tags", label={"cluster": "other"})
    shop.addresses["gone"] = "/gone/"
    shop.build()


@pytest.fixture(scope="module")
def visit(tmp_path_factory, chromium):
    shop = Workshop(tmp_path_factory.mktemp("browser"))
    furnish(shop)
    with serving(shop.out) as url:
        errors = []

        def visit(address, **options):
            page = chromium.new_page(base_url=url, **options)
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(address)
            return page

        yield visit
        assert errors == []


def test_a_number_opens_its_passage_in_place_and_escape_returns_to_it(visit):
    page = visit("/flow/queues/")
    for number, words in (("1", "grow without limit"), ("2", "Lab, p.\xa07")):
        page.locator(f".prose a[href='#estate-source-{number}']").first.press("Enter")
        assert words in page.get_by_role("dialog").inner_text()
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.hash") == "#estate-source-2"
    assert page.get_by_role("dialog").is_hidden() and "#" not in page.url


def test_without_javascript_a_number_leads_to_its_passage(visit):
    page = visit("/flow/queues/", java_script_enabled=False)
    page.locator(".prose .cite a").first.click()
    assert "grow without limit" in page.locator(":target").inner_text()


def test_a_section_link_is_copied(visit):
    page = visit("/flow/queues/?from=deck", permissions=["clipboard-read", "clipboard-write"])
    page.locator("#café button").click()
    page.wait_for_selector("[data-said]")
    assert page.evaluate("navigator.clipboard.readText()").endswith("/flow/queues/#caf%C3%A9")


def test_search_finds_words_sections_and_titles_with_no_server_of_its_own(visit):
    page = visit("/")
    page.get_by_role("searchbox").fill("ZEBRAS")
    page.keyboard.press("Enter")
    assert page.locator(".results a").get_attribute("href") == "/flow/wip/"
    page.locator("#estate-query").fill("cafe hour")
    assert page.locator(".results a").get_attribute("href") == "/flow/queues/#caf%C3%A9"
    page.locator("#estate-query").fill("tags")
    assert page.locator(".results a").inner_text() == "<img src=x> tags"
    page.locator("#estate-query").fill("giraffe")
    assert "Nothing matches" in page.get_by_role("status").inner_text()


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_kind_of_page_fits_the_screen_and_passes_axe(visit, width, scheme):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page = visit("/", viewport={"width": width, "height": 800}, color_scheme=scheme)
    for address in PAGES:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        results = axe.run(page)
        assert results.violations_count == 0, address + results.generate_report()
