"""What the pages tell an editor."""

import re

from axe_playwright_python.sync_playwright import Axe

from estate.domain.articles import Revision
from estate.domain.sources import Fetched
from estate.markup.claims import find_claims
from estate.markup.reading import read
from estate.review.marking import mark_claims
from estate.site import render_revision

from ..markup.test_fixes import EVERYTHING
from ..sources.conftest import Site
from .estates import FEEDBACK, RIGHT, WRONG


def listed(client, **filters):
    return re.findall(r'data-step href="/articles/(\w+)"', client.get("/", params=filters).text)


def test_the_queue_is_in_order_of_demand_and_can_be_filtered(owner, client):
    assert listed(client) == ["batches", "queues"]
    assert listed(client, q="QUE") == ["queues"]
    owner.edit(owner.article("batches"), RIGHT, WRONG)
    owner("run", status=1)
    assert (listed(client, show="Held"), listed(client, show="Ready")) == (["batches"], ["queues"])
    assert "1 failed" in client.get("/").text
    owner.edit("topical_map/flow.yaml", "title: Queues", "title: Waiting lines")
    assert listed(client, q="waiting") == ["queues"]


def test_bad_input_is_explained_and_the_typed_text_kept(owner, client):
    assert "did you mean &#34;queues&#34;" in client.get("/articles/queue").text
    seen = re.search(r'name="seen" value="(\w+)"', client.get("/articles/queues/markdown").text)[1]
    form = {"seen": seen, "text": "No front matter."}
    page = client.post("/articles/queues/markdown", data=form, follow_redirects=True)
    assert "begin with `title:`" in page.text
    assert "No front matter." in client.get("/articles/queues/markdown").text
    for view in ("changes", "details"):
        assert client.get(f"/articles/queues/{view}").status_code == 200
    owner.edit("topical_map/flow.yaml", "address: /queues/", "address: nowhere")
    assert "topical_map/flow.yaml:" in client.get("/").text


def test_a_blocked_source_says_so_and_takes_a_saved_copy(owner, client):
    site = Site()
    site.answers["/wall"] = (403, {}, "No.")
    url = f"{site.url}/wall"
    (owner.root / "sources/sources.yaml").write_text(f"clusters: {{flow: [url: '{url}']}}")
    owner.article("batches").unlink()
    try:
        assert owner.start("run", "batches").wait() == 1
    finally:
        site.close()
    page = client.get("/articles/batches").text
    assert all(words in page for words in ("Why it is held", "Blocked", url, "Use this copy"))

    def supply(name, text):
        files = {"file": (name, text.encode())}
        return client.post("/articles/batches/saved-copy", data={"source": url}, files=files)

    assert "nothing.txt: " in supply("nothing.txt", " ").text
    assert supply("../копия.txt", f"{FEEDBACK} {RIGHT}").status_code == 303
    with owner.estate.ledger.transaction() as tx:
        fetched = tx.latest(Fetched)[url].event
    assert (fetched.state, fetched.saved_copy) == ("ok", True)
    assert "Supplied a saved copy" in client.get("/decisions").text


def test_every_kind_of_claim_is_found_in_the_rendered_page():
    body = f"{EVERYTHING}\nA ~~struck~~ word & a [link](https://example.org).[^1] ![Alt.](no.png)\n"
    claims = dict(enumerate(find_claims(revision := Revision("t", "", "", body))))
    html = mark_claims(
        render_revision(revision).body, read(body).runs, claims, dict.fromkeys(claims, "")
    )
    found = ["".join(re.findall(f'data-claim="{number}">([^<]*)', html)) for number in claims]
    assert [text.strip() for text in found] == [
        *("First one.", "Second [^1] one.", "Third has none.", "A heading"),
        *("An item.", "And more.", "Nested.", "Last item.", "Quoted words."),
        *("Small1", "Large9", "code[^1]", "The end.", "A struck word &amp; a link.", "Alt."),
    ]


def test_axe_finds_no_fault_in_any_page_light_or_dark(owner, editor):
    page, axe, faults = editor.page, Axe(), []

    def examine():
        for scheme, width, only in (("light", 1366, None), ("dark", 820, ["color-contrast"])):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 900})
            options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
            for fault in axe.run(page, options=options).response["violations"]:
                faults.append((page.url, scheme, fault["id"], fault["nodes"][0]["html"]))
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    editor.open("/articles/batches").press("s")
    owner.edit(owner.article("batches"), f"{RIGHT}[^1]", f"{WRONG}[^1] We like them.[^own]")
    editor.open("/articles/batches").page.keyboard.press("c")
    editor.sees("Cite", ".card.selected .candidates")
    examine()
    page.keyboard.press("b")
    examine()
    views = [f"/articles/batches/{view}" for view in ("changes", "details", "markdown")]
    for address in ["/", *views, "/publish", "/editors", "/decisions", "/passkey", "/nowhere"]:
        editor.open(address)
        examine()
    assert faults == []
