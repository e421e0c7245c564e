"""The addresses and ids here are those that MkDocs 1.6, Hugo 0.168 and Jekyll 4.3 built."""

import pytest

from estate.adopt.generators import read_site
from estate.adopt.old_site import parse
from estate.adopt.tidying import ids_in
from estate.domain.errors import InputError

from .sites import page, write

HEADINGS = "## Über uns & `a_b` -- c\n## 日本語\n## Same\n## Same\n## Custom {#My-Id}\n"
SETTINGS = {"mkdocs": "mkdocs.yml", "hugo": "hugo.toml", "jekyll": "_config.yml"}


def addresses(site):
    return {each.origin: each.address for each in site.pages}


def redirects(site):
    return {row.rule.source: row.rule.location for row in site.redirects}


@pytest.mark.parametrize(
    ("generator", "folder", "ids"),
    [
        ("mkdocs", "docs/", ["uber-uns-a_b-c", "_1", "same", "same_1", "My-Id"]),
        ("hugo", "content/", ["über-uns--a_b--c", "日本語", "same", "same-1", "My-Id"]),
        ("jekyll", "", ["über-uns--a_b--c", "日本語", "same", "same-1", "My-Id"]),
    ],
)
def test_headings_have_the_ids_that_their_generator_gave(tmp_path, generator, folder, ids):
    write(tmp_path, {SETTINGS[generator]: "", f"{folder}a.md": page(HEADINGS, title="A")})
    assert ids_in(parse(read_site(tmp_path).pages[0].html)) == ids


def test_mkdocs_has_its_base_its_redirects_and_its_admonitions(tmp_path):
    settings = (
        "site_url: https://example.org/m/\nuse_directory_urls: false\nexclude_docs: drafts/\n"
        "markdown_extensions:\n- emoji: {index: !!python/name:material.twemoji }\n"
        "plugins:\n- redirects:\n    redirect_maps:\n      old.md: g/README.md#x\n"
    )
    files = {"docs/g/README.md": '!!! tip "Try"\n    This.\n', "docs/drafts/d.md": "No."}
    site = read_site(write(tmp_path, {"mkdocs.yml": settings, **files}) / "docs")
    assert addresses(site) == {"g/README.md": "/m/g/index.html"}
    assert redirects(site) == {"/m/old.html": "/m/g/index.html#x"}
    [admonition] = parse(site.pages[0].html).iter("blockquote")
    assert admonition.text_content().split() == ["Try", "This."]


def test_hugo_has_permalinks_bundles_aliases_and_lists(tmp_path):
    files = {
        "hugo.toml": '[permalinks]\nblog = "/:year/:month/:slug/"\n',
        "content/docs/My Page.md": page(
            '[b]({{< ref "b" >}}) {{< chart >}}', aliases="[old, /x.html]"
        ),
        "content/docs/b/index.md": page(slug="Bee"),
        "content/docs/b/pic.png": "",
        "content/docs/b/part.md": page(),
        "content/docs/u.md": '+++\nurl = "/Custom/URL"\n+++\n',
        "content/blog/p.md": page(title='"A: v1.0 / x"', date="2020-03-04", tags="[Go Lang]"),
        "content/blog/draft.md": page(draft="true"),
        "content/blog/never.md": page(build="{render: never}"),
    }
    site = read_site(write(tmp_path, files))
    assert addresses(site) == {
        "docs/My Page.md": "/docs/my-page/",
        "docs/b/index.md": "/docs/bee/",
        "docs/u.md": "/Custom/URL/",
        "blog/p.md": "/2020/03/a-v1.0-x/",
    }
    assert redirects(site) == {"/docs/old/": "/docs/my-page/", "/x.html": "/docs/my-page/"}
    assert list(site.files) == ["/docs/bee/pic.png"]
    assert {"/tags/go-lang/", "/blog/", "/blog/index.xml"} <= site.others.keys()
    assert [r.detail for r in site.remarks] == ["the shortcode {{< chart >}} was left out"]
    assert any('href="/docs/bee/"' in each.html for each in site.pages)


@pytest.mark.parametrize(
    ("languages", "english", "german"),
    [
        ("[en]\n[de]\n", "a.md", "a.de.md"),
        (
            '[en]\ncontentDir = "content/en"\n[de]\ncontentDir = "content/de"\n',
            "en/a.md",
            "de/a.md",
        ),
    ],
)
def test_hugo_serves_a_translation_below_its_language(tmp_path, languages, english, german):
    files = {"config/_default/hugo.toml": "", "config/_default/languages.toml": languages}
    files |= {f"content/{english}": page(title="One"), f"content/{german}": page(title="Eins")}
    site = read_site(write(tmp_path, files))
    assert {each.address: each.title for each in site.pages} == {"/a/": "One", "/de/a/": "Eins"}


def test_jekyll_has_posts_collections_and_redirects(tmp_path):
    files = {
        "_config.yml": "baseurl: /j\ncollections:\n"
        "  guides: {output: true, permalink: '/g/:name/'}",
        "a.md": page("[h]({% post_url 2020-01-02-Hello World %})", redirect_from="[/old/]"),
        "b/index.html": page("<h2>As written</h2>\n\n    <p>Indented</p>"),
        "_guides/My_G.md": page(),
        "_posts/2020-01-02-Hello World.md": page(categories="A b"),
        "_drafts/d.md": page(),
    }
    site = read_site(write(tmp_path, files))
    assert set(addresses(site).values()) == {
        "/j/a.html",
        "/j/b/",
        "/j/g/my-g/",
        "/j/a/b/2020/01/02/Hello-World.html",
    }
    assert redirects(site) == {"/j/old/": "/j/a.html"}
    assert not any("<pre>" in each.html for each in site.pages)


def test_every_bad_front_matter_is_named_with_its_line(tmp_path):
    write(tmp_path, {"a.md": page(title="A: b"), "b.md": "+++\ntitle = \n+++\n"})
    with pytest.raises(InputError, match=r"(?s)a\.md:2: .*put quotes.*b\.md"):
        read_site(tmp_path)


def test_a_link_out_of_the_folder_is_not_published(tmp_path):
    write(tmp_path, {"private.txt": "No.", "site/a.md": "# A"})
    (tmp_path / "site/notes.txt").symlink_to(tmp_path / "private.txt")
    assert not read_site(tmp_path / "site").files
