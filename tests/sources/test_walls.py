import pytest

from .samples import PROSE, WALL, page, read, state

POSTS = [f"Post {n}. {PROSE}" for n in range(15)]

STAND_INS = [
    ("blocked", page("One moment", WALL)),
    ("blocked", page("Just a moment...", "Enable JavaScript and cookies to continue")),
    ("blocked", page("Hang on", "Some visitors are scripts, so each browser is tested. " * 20)),
    ("blocked", page("Access Denied", "You don't have permission to access this server.")),
    ("blocked", page("example.org", "Verifying you are human.", "Ray ID: 8f2c")),
    ("blocked", page("Sign in | Journal", '<input type="password"> Welcome back.')),
    ("blocked", "<title>Shop</title><iframe src='//geo.captcha-delivery.com/c'></iframe>"),
    (
        "missing",
        page("Page not found – Shelf", "It looks like nothing was found at this location."),
    ),
    ("missing", page("Oops! That page can’t be found.", "Maybe try a search?")),
    ("missing", page("404", "The page you were looking for is not here.", *POSTS)),
    ("missing", page("Shelf", "Sorry, we couldn't find that. Go back to the homepage.")),
    ("missing", page("Shelf", "The page you requested does not exist.")),
    ("missing", page("Seite nicht gefunden", "Bitte nutzen Sie die Suche.")),
    ("missing", "<body>Not Found</body>"),
    ("missing", '<meta http-equiv="Refresh" content="0; url=/new/"><p>Redirecting…</p>'),
    ("unreachable", page("Down for maintenance", "Please try again later.")),
]
HEALTHY = [
    page("404 Not Found - HTTP", "The 404 status says that a server has no such resource.", PROSE),
    page("Page not found", 'A good one says "we could not find the page you requested".', PROSE),
    page("One moment", "A meeting turns on one moment, when somebody admits a doubt.", PROSE),
    page("CAPTCHA", "A CAPTCHA tells a bot from a person by a task in the browser.", PROSE),
    page("How bot walls work", "They ask you to verify you are human and to enable JavaScript."),
    page("Access denied: what it means", "You don't have permission to open the file."),
    page("Crawling", PROSE, "Sites may want you to enable cookies or solve a captcha.", *POSTS),
    page(
        "Queues", PROSE, PROSE[::-1], '<input type="password"> Log in to continue the discussion.'
    ),
    page("Verification", "Each claim is checked."),
    page("Queues", PROSE, "<noscript>Please enable JavaScript to view the comments.</noscript>"),
]


@pytest.mark.parametrize(("expected", "html"), STAND_INS, ids=range(len(STAND_INS)))
def test_a_page_that_stands_in_for_another_is_refused(tmp_path, expected, html):
    assert state(read, tmp_path, "a.html", html) == expected


@pytest.mark.parametrize("html", HEALTHY, ids=range(len(HEALTHY)))
def test_a_healthy_page_may_discuss_walls_and_missing_pages(tmp_path, html):
    assert state(read, tmp_path, "a.html", html) == "ok"
