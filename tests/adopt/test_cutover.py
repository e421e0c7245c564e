import pytest

from estate.publish.server import serving

from .sites import adopt, write


def outcomes(owner, *options, status):
    rows = owner.json("report", "cutover", "--table", "addresses", *options, status=status)
    return {row["address"]: row["outcome"] for row in rows}


@pytest.fixture
def old(tmp_path):
    """The guide as its old generator served it."""
    files = {
        "index.html": '<h1 id="field-guide">Field guide</h1>',
        "Flow/index.html": '<h1 id="flow">Flow</h1>',
        "Flow/WIP_limits/index.html": (
            '<nav><h2 id="menu">Menu</h2></nav><h1>WIP limits</h1><h2 id="Why">Why limit? ¶</h2>'
        ),
        "Flow/board.svg": "<svg/>",
        "tags/index.html": "<h1>Tags</h1>",
        "sitemap.xml": "<urlset><url><loc>https://example.org/tags/</loc></url></urlset>",
    }
    with serving(write(tmp_path / "old", files)) as url:
        yield url


def test_it_does_not_pass_until_every_address_is_accounted_for(empty, guide, tmp_path):
    (listed := tmp_path / "addresses.txt").write_text("/tags/a/\n/Flow/\n")
    assert adopt(empty, "markdown", guide, "--addresses", listed)["unaccounted"] == ["/tags/a/"]
    assert outcomes(empty, status=1)["/tags/a/"] == "unaccounted"
    adopt(empty, "markdown", guide, "--addresses", listed, "--retire", "/tags/*")
    found = outcomes(empty, status=0)
    assert (found["/tags/a/"], found["/stream/"], found["/Flow/"]) == (
        "retired",
        "redirected",
        "kept",
    )


def test_the_old_site_shows_what_the_import_could_not_see(adopted, old):
    found = outcomes(adopted, "--old", old, status=1)
    assert found["/Flow/WIP_limits/"] == "anchor lost"
    assert (found["/Flow/board.svg"], found["/tags/"]) == ("changed", "unaccounted")


def test_a_new_site_that_lacks_an_address_fails(adopted, old):
    assert outcomes(adopted, "--new", old, status=1)["/stream/"] == "missing"


def test_a_live_import_takes_ids_as_served_and_the_sitemap_too(empty, guide, old):
    imported = empty.json("import", "markdown", guide, "--live", old)
    anchors = {each["address"]: each["anchors"] for each in imported["pages"]}
    assert anchors["/Flow/WIP_limits/"] == ["Why", "example", "example-1"]
    assert imported["unaccounted"] == ["/tags/"]


def test_the_adoption_report_lists_remarks_by_page(adopted):
    rows = adopted.json("report", "adoption", "--table", "remarks")
    assert [(row["address"], row["kind"]) for row in rows] == [
        ("/Flow/WIP_limits/", "broken anchor"),
        ("/Flow/WIP_limits/", "broken link"),
    ]
