import gzip
import subprocess
import sys

import pytest

from estate.domain.errors import InputError
from estate.domain.sources import Source
from estate.pipeline.recheck import recheck
from estate.pipeline.snapshots import load_documents
from estate.sources import client
from estate.sources.catalogue import load_catalogue

from .estates import history, make_estate, sources, states, take, write
from .samples import PROSE, WALL, page


def texts(estate):
    return [document.snapshot.text for document in load_documents(estate, take(estate).values())]


def sitemap(kind, *urls):
    item = "sitemap" if kind == "sitemapindex" else "url"
    items = "".join(f"<{item}><loc>\n{url}\n</loc></{item}>" for url in urls)
    return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{kind}>'


def test_every_fault_in_the_catalogue_is_reported_by_line(tmp_path):
    text = """clusters:
      flwo:
        - notes: notes
      flow:
        - url: example.org
        - path: ./demand/queries.txt
        - {notes: a, path: b}
        - publisher: Nobody
    """
    write(tmp_path, {"sources.yaml": text})
    with pytest.raises(InputError) as raised:
        load_catalogue(tmp_path, ["flow"])
    assert [fault.line for fault in raised.value.faults] == [2, 5, 6, 7, 8]
    assert 'did you mean "flow"?' in str(raised.value)


def test_a_folder_lists_its_documents_and_the_narrowest_entry_describes_each(tmp_path):
    names = ["README.md", "a/My page.md", "a/b.html", "mine/c.md"]
    passed_over = [".git/x.md", "a/~$lock.docx", "a/logo.png", "demand/queries.txt"]
    entries = [{"notes": "mine/"}, {"path": ".", "publisher": "P", "url": "https://example.org/p"}]
    estate = make_estate(tmp_path, entries, dict.fromkeys(names + passed_over, PROSE))
    assert [item.source for item in take(estate).values()] == [
        Source("README.md", False, "P", "https://example.org/p/"),
        Source("a/My page.md", False, "P", "https://example.org/p/a/My%20page/"),
        Source("a/b.html", False, "P", "https://example.org/p/a/b.html"),
        Source("mine/c.md", True),
    ]


def test_a_bad_source_stops_only_itself(tmp_path):
    files = {"n/a.md": PROSE, "n/b.pdf": "broken", "n/c.doc": "old", "pictures/a.png": "x"}
    estate = make_estate(tmp_path, [{"notes": "n"}, {"path": "typo"}, {"path": "pictures"}], files)
    assert states(estate) == {
        "n/a.md": "ok",
        "n/b.pdf": "corrupt",
        "n/c.doc": "unsupported",
        "pictures": "empty",
        "typo": "missing",
    }
    assert texts(estate) == [PROSE]


def test_a_rerun_records_nothing_fetches_nothing_and_loads_no_reader(tmp_path, site):
    site.answers = {"/a": page(), "/map.xml": sitemap("urlset", f"{site.url}/a")}
    entries = [{"notes": "n"}, {"path": "typo"}, {"sitemap": f"{site.url}/map.xml"}]
    estate = make_estate(tmp_path, entries, {"n/a.md": PROSE, "n/b.pdf": "broken"})
    take(estate)
    before = history(estate), site.paths
    command = [sys.executable, "-X", "importtime", "-m", "estate", "sources", "list"]
    rerun = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "4 sources, 2 ok" in rerun.stdout
    assert (history(estate), site.paths) == before
    imported = {line.split("|")[-1].strip() for line in rerun.stderr.splitlines()}
    assert not imported & {"lxml", "trafilatura", "httpx2", "pypdfium2", "mammoth", "bs4"}


@pytest.mark.parametrize("listed", ["n", "n/a.md"])
def test_the_writer_is_offered_a_file_as_it_is_now(tmp_path, listed):
    estate = make_estate(tmp_path, [{"notes": listed}], {"n/a.md": "First."})
    file = tmp_path / "sources/n/a.md"
    assert texts(estate) == ["First."]
    file.write_text("Second.")
    assert texts(estate) == ["Second."]
    file.unlink()
    assert texts(estate) == []
    file.write_text("Second.")
    assert texts(estate) == ["Second."]


def test_sources_that_fail_each_give_their_reason_and_are_tried_again(tmp_path, site, monkeypatch):
    monkeypatch.setattr(client, "SILENCE", 1)
    site.answers = {"/slow": site.hang, "/void": ""}
    estate = make_estate(tmp_path, [{"url": site.url + p} for p in ("/gone", "/slow", "/void")])
    listed = take(estate).values()
    assert [(item.fetched.state, item.fetched.reason) for item in listed] == [
        ("missing", "the server answered 404"),
        ("unreachable", "the request timed out"),
        ("empty", "there is nothing in it"),
    ]
    assert load_documents(estate, listed) == ()
    site.answers["/slow"] = page()
    assert len(texts(estate)) == 1
    assert len(history(estate)) == 4


def test_retry_after_holds_from_one_run_to_the_next(tmp_path, site):
    site.answers["/a"] = 429, {"Retry-After": "3600"}, ""
    estate = make_estate(tmp_path, [{"url": f"{site.url}/a"}])
    take(estate)
    recheck(estate)
    assert site.paths.count("/a") == 1


def test_a_wall_never_replaces_a_good_snapshot(tmp_path, site):
    site.answers["/a"] = page()
    estate = make_estate(tmp_path, [{"url": f"{site.url}/a"}])
    good = texts(estate)
    site.answers["/a"] = page("One moment", WALL)
    recheck(estate)
    assert states(estate) == {f"{site.url}/a": "blocked"}
    assert texts(estate) == good


def test_a_saved_copy_is_recorded_as_one_and_used_until_the_page_opens(tmp_path, site):
    url, copy = f"{site.url}/a", tmp_path / "copy.html"
    site.answers["/a"] = page("One moment", WALL)
    estate = make_estate(tmp_path, [{"url": url}])
    assert texts(estate) == []

    copy.write_text(page("One moment", WALL))
    assert sources(estate, "supply", url, copy)[0] == 2
    copy.write_text(page("Saved"))
    status, message = sources(estate, "supply", f"{url}b", copy)
    assert (status, f'did you mean "{url}"' in message) == (2, True)
    assert sources(estate, "supply", url, copy)[0] == 0
    recheck(estate)
    assert (texts(estate), history(estate)[-1].saved_copy) == ([f"Saved\n\n{PROSE}"], True)

    site.answers["/a"] = page("Live")
    recheck(estate)
    assert (texts(estate), history(estate)[-1].saved_copy) == ([f"Live\n\n{PROSE}"], False)


@pytest.mark.parametrize(
    ("header", "condition", "value"),
    [
        ("ETag", "If-None-Match", 'W/"7"'),
        ("Last-Modified", "If-Modified-Since", "Mon, 02 Mar 2026 10:00:00 GMT"),
    ],
)
def test_a_page_is_asked_for_again_only_if_it_changed(tmp_path, site, header, condition, value):
    site.answers["/a"] = 200, {header: value}, page()
    estate = make_estate(tmp_path, [{"url": f"{site.url}/a"}])
    take(estate)
    site.answers["/a"] = 304, {}, ""
    recheck(estate)
    assert site.requests[-1].headers[condition] == value
    assert len(history(estate)) == 1


def test_a_sitemap_index_lists_pages_but_opens_no_other_private_server(tmp_path, site, other_site):
    pages = sitemap("urlset", f"{site.url}/a?x=1&amp;y=2", f"{other_site.url}/secret")
    site.answers = {
        "/index.xml": sitemap(
            "sitemapindex", *(f"{site.url}/{n}" for n in ("1.gz", "2", "index.xml"))
        ),
        "/1.gz": gzip.compress(pages.encode()),
        "/2": f"{site.url}/b\r\n",
        "/a?x=1&y=2": page(),
        "/b": page(),
    }
    estate = make_estate(tmp_path, [{"sitemap": f"{site.url}/index.xml"}])
    expected = {
        f"{site.url}/a?x=1&y=2": "ok",
        f"{site.url}/b": "ok",
        f"{other_site.url}/secret": "blocked",
    }
    assert states(estate) == expected
    assert other_site.paths == []
    del site.answers["/2"]
    recheck(estate)
    assert states(estate) == expected


@pytest.mark.parametrize(("body", "expected"), [("<urlset", "corrupt"), (page(), "empty")])
def test_a_sitemap_that_gives_nothing_is_reported_itself(tmp_path, site, body, expected):
    site.answers["/map.xml"] = body
    estate = make_estate(tmp_path, [{"sitemap": f"{site.url}/map.xml"}])
    assert states(estate) == {f"sitemap:{site.url}/map.xml": expected}


def test_read_needs_no_estate_and_fails_by_the_name_of_the_fault(tmp_path, site):
    site.answers["/a"] = page()
    status, found = sources(None, "read", f"{site.url}/a")
    assert (status, found["state"], found["title"]) == (0, "ok", "Queues")
    assert found["text"] == f"Queues\n\n{PROSE}"
    status, found = sources(None, "read", tmp_path / "absent.md")
    assert (status, found["state"], found["text"]) == (1, "missing", "")
