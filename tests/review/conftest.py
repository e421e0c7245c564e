import pytest
from playwright.sync_api import sync_playwright

from estate.review.server import reviewing

from ..programs import program
from .editor import Editor


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def desk(drafted):
    with reviewing(drafted.estate, port=0) as running:
        yield running


@pytest.fixture
def visitors(chromium):
    """Makes people who each have a browser of their own."""
    made = []

    def visitor(origin, **options):
        made.append(Editor(chromium.new_context(reduced_motion="reduce", **options), origin))
        return made[-1]

    yield visitor
    for each in made:
        each.page.context.close()
        assert each.complaints == []


@pytest.fixture
def editor(desk, visitors):
    """The first editor, signed in with a passkey."""
    first = visitors(desk.origin)
    first.make_passkey(desk.link(desk.first_invitation), "First Editor")
    return first
