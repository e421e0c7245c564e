import zipfile

import pytest

from estate.adopt.old_site import parse
from estate.adopt.wordpress import read_site
from estate.domain.errors import InputError
from estate.wordpress.client import PASSWORD, USER

from ..wordpress_site import wordpress, wordpress_server  # noqa: F401
from .sites import adopt, export, item, meta, remarks, served, write

BLOCKS = (
    '<!-- wp:heading -->\n<h2 class="wp-block-heading" id="Steps">Steps</h2>\n<!-- /wp:heading -->'
    '\n\n<!-- wp:list -->\n<ul class="wp-block-list"><li><strong>Ask</strong> '
    '<a href="/why/">why</a></li></ul>\n<!-- /wp:list -->\n<!-- wp:latest-posts /-->'
)
_CONTENTS_PLUGIN = """<?php add_filter('the_content', fn($html) => is_singular()
    ? preg_replace('~<h4>(\\w+) (\\w+)~', '<h4><span id="$1_$2"></span>$1 $2', $html) : $html);"""


def saved(tmp_path, text):
    (tmp_path / "export.xml").write_text(text)
    return str(tmp_path / "export.xml")


def test_block_content_is_rebuilt_with_its_anchor(empty, tmp_path):
    source = saved(tmp_path, export(item(1, "/how/", BLOCKS), item(2, "/why/")))
    imported = adopt(empty, "wordpress", source)
    assert imported["pages"][0] == {"topic": "how", "address": "/how/", "anchors": ["Steps"]}
    assert remarks(imported, "not carried over") == [
        ("/how/", "the latest-posts block, which WordPress fills in, was left out")
    ]
    page = served(empty, "/how/")
    assert parse(page).xpath('.//h2[@id="Steps"]/following::li[strong="Ask"]/a/@href') == ["/why/"]
    assert "**" not in page and "wp:" not in page


def test_every_other_address_is_redirected_or_listed(empty, tmp_path):
    upload = "https://example.org/wp-content/uploads/a.pdf"
    more = meta("_wp_old_slug", "was") + '<category domain="post_tag" nicename="t">T</category>'
    dated = {"post_type": "post", "post_name": "now", "post_date": "2024-01-02 09:00:00"}
    items = [
        item(1, "/2024/now/", "A<!--nextpage-->B", more=more, **dated),
        item(2, "/2024/now/a/", post_type="attachment", status="inherit", attachment_url=upload),
        item(3, "/?page_id=3", status="draft"),
        item(4, "/locked/", "Members only.", post_password="x"),
        item(5, "/main-menu/", post_type="wp_navigation"),
    ]
    uploads = write(tmp_path / "uploads", {"a.pdf": "%PDF", "backup.sql": "--"})
    command = ("wordpress", saved(tmp_path, export(*items)), "--uploads", uploads)
    imported = empty.json("import", *command)
    assert [each["address"] for each in imported["pages"]] == ["/2024/now/"]
    assert {"/locked/", "/tag/t/", "/2024/01/", "/?p=1"} <= set(imported["unaccounted"])
    assert [p.name for p in (empty.root / "site/static").rglob("*.*")] == ["a.pdf"]
    decisions = [f"--retire={what}" for what in ("archive", "feed", "short-link", "/locked/")]
    assert adopt(empty, *command, *decisions)["unaccounted"] == []
    answers = {r["address"]: r["new"] for r in empty.json("report", "cutover", "--table=addresses")}
    assert answers["/2024/was/"] == answers["/2024/now/2/"] == "301 /2024/now/"
    assert answers["/2024/now/a/"] == "301 /wp-content/uploads/a.pdf"
    assert (answers["/feed/"], answers["/tag/t/"]) == ("301 /feed.xml", "410")


def test_an_export_is_read_as_servers_really_write_it(tmp_path):
    pattern = item(2, "/?p=2", "<p>Shared.</p>", post_type="wp_block")
    text = export(item(1, "/%e3%83%ad/", 'A\x0b<!-- wp:block {"ref":2} /-->'), pattern)
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("site/part.xml", f"\n<b>Warning</b>: x\n{text}<!-- cached -->")
    (page,) = read_site(str(tmp_path / "export.zip")).pages
    assert (page.address, page.html) == ("/ロ/", "A<p>Shared.</p>")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html></html>", "is not a WordPress export"),
        (export(item(1, "/a/"))[:-30], "is cut short"),
        (export("<item>&</item>"), r"export\.xml:4: "),
        (export(item(1, "/?page_id=1")), "Settings > Permalinks"),
        (export(), "has no published page"),
    ],
    ids=["other", "short", "malformed", "plain", "empty"],
)
def test_an_export_that_cannot_be_adopted_says_why(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_site(saved(tmp_path, text))


def test_a_live_site_gives_served_anchors_and_its_redirects(empty, wordpress, monkeypatch):  # noqa: F811
    plugin = write(wordpress.root / "wp-content/mu-plugins", {"contents.php": _CONTENTS_PLUGIN})
    long = "<h4>Who signs</h4>One.<!--nextpage--><h4>Later on</h4>Two."
    wordpress.add({"/how/": ("Q &amp; A", BLOCKS), "/how/long/": ("Long", long)})
    wordpress.add({"/why/": ("Why", "Because.")}, "post")
    wordpress.redirection({"/was/": "/how/"})
    imported = adopt(empty, "wordpress", wordpress.url)
    assert {each["address"]: each["anchors"] for each in imported["pages"]} == {
        "/how/": ["Steps"],
        "/how/long/": ["Who_signs", "Later_on"],
        "/why/": [],
    }
    assert "/category/uncategorized/" in imported["unaccounted"]
    topic = empty.estate.map.topics["how"]
    assert (topic.title, topic.former_addresses) == ("Q & A", ("/was/",))
    options = ("--old", wordpress.url, "--table", "addresses")
    rows = empty.json("report", "cutover", *options, status=1)
    assert {row["outcome"] for row in rows} == {"kept", "redirected", "unaccounted"}
    monkeypatch.delenv(USER)
    monkeypatch.delenv(PASSWORD)
    anonymous = empty.json("import", "wordpress", wordpress.url, "--dry-run")
    assert anonymous["pages"] == imported["pages"]
    assert any("need a login" in said for _, said in remarks(anonymous, "not carried over"))
    (plugin / "contents.php").unlink()
