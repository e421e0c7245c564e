import httpx2
import pytest

from estate.review.server import reviewing

from .editor import Editor
from .estates import make_small


@pytest.fixture(scope="session")
def _small(tmp_path_factory):
    return make_small(tmp_path_factory.mktemp("small") / "estate")


@pytest.fixture
def owner(_small, tmp_path):
    return _small.copy_to(tmp_path / "estate")


@pytest.fixture
def desk(owner):
    with reviewing(owner.estate, port=0) as running:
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
def client(desk):
    """Whoever started the queue, without a browser."""
    with httpx2.Client(base_url=desk.origin, headers={"Origin": desk.origin}, timeout=60) as made:
        made.get(desk.link(desk.first_invitation))
        yield made


@pytest.fixture
def editor(desk, visitors):
    """The first editor, signed in with a passkey."""
    first = visitors(desk.origin)
    first.make_passkey(desk.link(desk.first_invitation), "First Editor")
    return first
