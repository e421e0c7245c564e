"""The pages in a browser, as the review application serves them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from estate.pipeline.reports import REPORTS
from estate.review.server import reviewing

from ..review.editor import Editor
from .estates import FEEDBACK, HOSTILE


@pytest.fixture(scope="module")
def reader(served, chromium):
    with reviewing(served.estate, port=0) as desk, chromium.new_context() as context:
        visitor = Editor(context, desk.origin)
        yield visitor
        assert visitor.complaints == []


@pytest.mark.parametrize("name", REPORTS)
def test_each_report_is_linked_fits_the_screen_and_passes_axe(reader, name):
    page = reader.open("/").page
    page.get_by_role("link", name="Reports").click()
    page.get_by_role("link", name=name.capitalize(), exact=True).click()
    expect(page.locator("h1")).to_contain_text(name.capitalize())
    expect(page.locator(".panel").first).to_have_css("border-radius", "10px")
    for scheme, width, only in (("dark", 390, ["color-contrast"]), ("light", 1366, None)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 900})
        options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
        faults = Axe().run(page, options=options).response["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_picture_opens_the_sentences_behind_a_node_and_an_edge(reader):
    page = reader.open("/reports/entities").page
    details = page.locator(".details")
    details.get_by_role("button", name="pull request").click()
    expect(details.locator("blockquote")).to_have_count(2)
    details.get_by_role("button", name="small batches").click()
    expect(details.locator("blockquote")).to_contain_text([FEEDBACK])

    page.get_by_label("Find in the picture").fill("retro")
    details.get_by_role("button", name="sprint retrospective").click()
    expect(details).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_a_downloaded_page_works_alone_and_a_table_is_a_file(reader, tmp_path):
    page = reader.open("/reports").page
    with page.expect_download() as saving:
        page.get_by_label("Download map").click()
    saving.value.save_as(tmp_path / "map.html")
    page.goto((tmp_path / "map.html").as_uri())
    page.locator(".details").get_by_role("button", name="Queues").click()
    expect(page.locator(".details")).to_contain_text("Linked fromBatches")
    page.locator("#topics").get_by_role("button", name="Links in").click()
    expect(page.locator("#topics td").first).to_have_text("queues")

    with reader.open("/reports/map").page.expect_download() as saving:
        page.get_by_label("Orphans as CSV").click()
    assert saving.value.path().read_text("utf-8-sig").startswith("topic,searches,link_from,link")
    assert page.goto(f"{reader.origin}/reports/texts").status == 404


def test_the_picture_and_the_review_pages_fit_a_phone_and_share_a_palette(reader):
    reader.page.set_viewport_size({"width": 390, "height": 900})
    reader.page.emulate_media(color_scheme="light")
    for address in ("/", "/reports", "/reports/map"):
        page = reader.open(address).page
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        expect(page.locator("body")).to_have_css("background-color", "rgb(244, 243, 239)")
    assert page.locator("canvas").bounding_box()["width"] == 340
