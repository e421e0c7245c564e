import json
from xml.etree import ElementTree

import pytest

from estate.domain.errors import EstateError, InputError
from estate.domain.releases import Redirect, Rule
from estate.domain.topics import Cluster, Target
from estate.domain.values import digest_bytes
from estate.site import indexes

from .sites import files_of, passage, png

WIP = "/flow/wip/"


def locations(shop, file="sitemap.xml"):
    return [loc.text for loc in ElementTree.parse(shop.out / file).iterfind(".//{*}loc")]


def anchors(build, address):
    return next(page.anchors for page in build.pages if page.address == address)


def test_a_source_shows_its_passage_title_publisher_page_and_link_but_no_path(shop):
    report = passage(
        "<b>14</b> teams", "R&D", "private/r.pdf", 7, publisher="Lab", url="https://a.b/r"
    )
    citations = {"1": report, "2": passage("From notes.")}
    shop.add("wip", "One.[^1] Two.[^2] Mine.[^own]", citations=citations)
    shop.build()
    page = shop.page(WIP)
    first, second, own = (page.select_one(a["href"]) for a in page.select(".prose sup a"))
    assert first.blockquote.text == "<b>14</b> teams"
    assert (first.p.text, first.a["href"]) == ("R&D, Lab, p.\xa07", "https://a.b/r#page=7")
    assert (second.p.text, second.a) == ("A primer", None)
    assert "First Editor’s own statement" in own.text
    assert "Signed by First Editor on 3 March 2027" in page.text
    assert not any(b"private" in data for data in files_of(shop.out).values())


def test_a_page_describes_itself_to_programs_and_its_texts_stay_text(shop):
    title = '</script> "Q&A"'
    shop.add("queues")
    shop.add(
        "wip",
        "One.[^1]",
        title=f"\\{title}\x02",
        description="*Less* is more.[^1]",
        citations={"1": passage("One.", title)},
        label={"parent": "queues"},
    )
    shop.build()
    page = shop.page(WIP)
    assert page.select_one("link[rel=canonical]")["href"] == f"https://example.org{WIP}"
    assert page.select_one("meta[name=description]")["content"] == "Less is more."
    assert page.select_one("meta[property='og:title']")["content"] == title
    article, trail = json.loads(page.select_one("script[type$=json]").string)["@graph"]
    assert (article["headline"], article["citation"][0]["name"]) == (title, title)
    assert [step["name"] for step in trail["itemListElement"]] == ["Works", "Flow", "Queues", title]
    feed = ElementTree.parse(shop.out / "feed.xml")
    assert title in [entry.text for entry in feed.iterfind("{*}entry/{*}title")]
    assert f"(https://example.org{WIP}): Less is more." in shop.text("llms.txt")
    assert "Sitemap: https://example.org/sitemap.xml" in shop.text("robots.txt")


def test_without_a_url_nothing_names_a_host(shop):
    shop.url = ""
    shop.add("wip")
    shop.build()
    assert shop.page(WIP).select_one("link[rel=canonical]")["href"] == WIP
    assert not shop.page(WIP).select("meta[property='og:url']")
    assert "Sitemap" not in shop.text("robots.txt")
    assert locations(shop) == ["/", "/flow/", WIP]


def test_a_description_taken_from_the_body_is_not_said_twice(shop):
    shop.add(
        "wip",
        "> *Less* is more.[^1]",
        description="“Less is more.”[^1]",
        citations={"1": passage("x")},
    )
    shop.build()
    assert shop.page(WIP).main.text.count("Less is more.") == 1
    assert "Less is more." in shop.page("/flow/").text


def test_a_module_shows_on_each_page_that_lists_it_with_its_own_citations(shop):
    shop.add(
        "case", "## Result {#result}\n\nHalved.[^1]", address=None, citations={"1": passage("B")}
    )
    for topic in ("wip", "queues"):
        shop.add(topic, "One.[^1]", citations={"1": passage("A")}, label={"modules": ("case",)})
    build = shop.build()
    for address in (WIP, "/flow/queues/"):
        page = shop.page(address)
        assert page.select_one(page.select_one(".module sup a")["href"]).blockquote.text == "B"
        assert anchors(build, address) == ("result",)
    assert not any("case" in page.address for page in build.pages)


def test_old_anchors_land_on_the_same_material_after_a_heading_is_inserted(shop):
    body = (
        "## Example {#example-3}\n\nNew.\n\n## Hiring {#hiring}\n\n### Example {#example}\n\nHire."
        "\n\n## Reward {#reward}\n\nPay.\n\n### Example {#example-2}\n\nRaise."
    )
    shop.add("wip", body, label={"former_anchors": {"pay": Target("wip", "reward")}})
    build = shop.build()
    page = shop.page(WIP)
    landings = {a: page.find(id=a).find_next("p").text for a in ("example", "example-2", "pay")}
    assert landings == {"example": "Hire.", "example-2": "Raise.", "pay": "Pay."}
    assert set(anchors(build, WIP)) == {*landings, "example-3", "hiring", "reward"}


def test_a_section_that_moved_out_leaves_a_visible_link_once_it_has_somewhere_to_go(shop):
    label = {"former_anchors": {"cadence": Target("rhythm", "weekly")}}
    shop.add("wip", label=label)
    shop.build()
    assert shop.page(WIP).find(id="cadence").a is None
    shop.add("rhythm", "## Weekly {#weekly}")
    shop.build(reuse=True)
    assert shop.page(WIP).find(id="cadence").a["href"] == "/flow/rhythm/#weekly"
    shop.add("wip", "## Cadence {#cadence}", label=label)
    shop.build()
    assert [tag.name for tag in shop.page(WIP).select("#cadence")] == ["h2"]


def test_a_withdrawn_topic_keeps_answering_but_is_neither_listed_nor_linked(shop):
    shop.add("queues", "See [limits](topic:wip#why).")
    shop.addresses["wip"] = WIP
    shop.build(aliases={"wip": ("why",), "queues": ("newer",)})
    notice = shop.page(WIP)
    assert notice.select_one("meta[name=robots]")["content"] == "noindex"
    assert notice.find(id="why") and shop.page("/flow/queues/").find(id="newer")
    assert [f for f, data in files_of(shop.out).items() if WIP.encode() in data] == []


def test_a_topic_may_own_the_root_and_one_that_left_the_map_stays_served(shop):
    shop.add("welcome", address="/")
    shop.add("old", address="/Old page.html")
    del shop.labels["old"]
    shop.build()
    assert (shop.page("/").h1.text, shop.page("/Old page.html").h1.text) == ("Welcome", "Old")
    assert "Old" not in shop.page("/_estate/map/").main.text
    assert "https://example.org/Old%20page.html" in locations(shop)


def test_a_page_whose_parent_is_unsigned_hangs_from_the_next_one_up(shop):
    shop.add("top")
    shop.add("middle", label={"parent": "top"})
    shop.add("wip", label={"parent": "middle"})
    del shop.editions["middle"], shop.addresses["middle"]
    shop.build()
    assert [a.text for a in shop.page(WIP).select(".trail a")] == ["Home", "Flow", "Top"]
    assert [a.text for a in shop.page("/flow/top/").select(".related a")] == ["Wip"]


def test_images_are_files_except_those_that_could_run_a_script(shop):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"><script/></svg>'
    images = {"a.PNG": shop.keep(png(3, 2)), "b.svg": shop.keep(drawing)}
    shop.add("wip", "![A](a.PNG) ![B](b.svg)", images=images)
    shop.build()
    photo, vector = shop.page(WIP).select(".prose img")
    assert (shop.out / photo["src"][1:]).read_bytes() == png(3, 2)
    assert vector["src"].startswith("data:image/svg+xml") and vector["width"] == "4"
    assert drawing not in files_of(shop.out).values()


def test_every_broken_link_is_listed_and_sound_ones_are_not(shop):
    shop.put("static/report.pdf", "%PDF")
    shop.put("templates/footer.html", '\n<a href="/contact/">Contact</a>')
    shop.add("queues", "## Cost {#cost}\n\n[a](#nowhere) [b](../missing/) [c](/gone/)")
    sound = "[a](/old#cost) [b](../queues/#cost) [c](/report.pdf#page=2) [d](topic:hub:flow)"
    shop.add("wip", f"[a](topic:queues#costs) {sound}")
    redirects = {"/old/": Redirect(Target("queues")), "/gone/": Redirect(None, 410)}
    with pytest.raises(EstateError) as error:
        shop.build(redirects=redirects | {"/older/": Redirect(Target("wip", "lost"))})
    assert str(error.value).splitlines()[:-1] == [
        '/flow/queues/: the link to #nowhere has no anchor "nowhere"',
        "/flow/queues/: the link to ../missing/ is not in the site",
        "/flow/queues/: the link to /gone/ was removed",
        '/flow/wip/: the link to topic:queues#costs has no anchor "costs"; did you mean "cost"?',
        '/older/: the redirect to /flow/wip/#lost has no anchor "lost"',
        '/older: the redirect to /flow/wip/#lost has no anchor "lost"',
        "site/templates/footer.html:2: the link to /contact/ is not in the site",
    ]


def test_a_marker_that_cites_nothing_stops_the_build(shop):
    shop.add("wip", "Unfounded.[^3]")
    with pytest.raises(EstateError, match=r"wip: \[\^3\] cites nothing"):
        shop.build()


def test_redirects_lead_straight_to_the_present_address_in_both_spellings(shop):
    shop.add("wip", address="/é/")
    build = shop.build(redirects={"/old/": Redirect(Target("wip"), 302)})
    assert build.rules == (Rule("/old", "/%C3%A9/", 302), Rule("/old/", "/%C3%A9/", 302))


def test_a_redirect_may_lead_out_of_the_site(shop):
    shop.add("wip", "[Our shop](/shop/#top)")
    build = shop.build(redirects={"/shop/": Redirect(None, url="https://shop.example/")})
    assert Rule("/shop", "https://shop.example/") in build.rules


def test_the_build_lists_every_file_with_its_digest(shop):
    shop.add("wip")
    listed = sorted(page.digest for page in shop.build().pages)
    assert listed == sorted(map(digest_bytes, files_of(shop.out).values()))


@pytest.mark.parametrize(("limit", "value"), [("SITEMAP_URLS", 3), ("SITEMAP_BYTES", 500)])
def test_sitemaps_split_at_the_limits_of_the_protocol(shop, monkeypatch, limit, value):
    monkeypatch.setattr(indexes, limit, value)
    for topic in "abcde":
        shop.add(topic)
    shop.build()
    parts = [url.rpartition("/")[2] for url in locations(shop)]
    assert [len(locations(shop, part)) for part in parts] == [3, 3, 1]
    assert all(len(shop.text(part)) <= 500 for part in parts)


def test_a_large_site_has_short_listings_that_still_reach_every_page(shop):
    shop.clusters += [Cluster(f"c{n}", f"Subject {n}") for n in range(40)]
    for n in range(530):
        shop.add(f"t{n}", label={"cluster": f"c{n % 40}" if n < 80 else "flow"})
    shop.build()
    assert len(shop.page("/").select(".picture .wide a")) <= 60
    hubs = {a["href"] for a in shop.page("/_estate/map/").select(".clusters h2 a")}
    hubs |= {a["href"] for a in shop.page("/flow/").select(".pages a")}
    listed = [[a["href"] for a in shop.page(hub).select(".topics a")] for hub in hubs]
    assert max(map(len, listed)) == 200
    assert {link for links in listed for link in links} == {f"/flow/t{n}/" for n in range(530)}


def test_the_owner_overrides_templates_and_adds_static_files(shop):
    shop.put("templates/footer.html", "<p>© {{ site.name }}</p>")
    shop.put("static/custom.css", "p {}")
    shop.put("static/.DS_Store", "")
    shop.add("wip")
    shop.build()
    page = shop.page(WIP)
    assert page.footer.p.text == "© Works"
    assert page.select_one("link[href^='/custom.css?v=']")
    assert ".DS_Store" not in files_of(shop.out)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("templates/footer.html", "\n{{ year }}", "footer.html:2: 'year' is undefined"),
        ("templates/hub.html", "\n\n{% include 'foter.html' %}", 'hub.html:3: .*"footer.html"'),
        ("templates/article.html", "{{ 1 / 0 }}", "article.html:1: division by zero"),
        ("static/robots.txt", "", "move it to site/templates/robots.txt"),
        ("static/_redirects", "", "reserved"),
        ("static/flow/wip/index.html", "", "page /flow/wip/ and site/static/flow/wip/index.html"),
        ("static/flow", "", "site/static/flow and the page"),
    ],
)
def test_a_fault_in_the_owners_theme_is_named_by_its_file(shop, name, text, message):
    shop.put(name, text)
    shop.add("wip")
    with pytest.raises(InputError, match=message):
        shop.build()


def test_a_link_out_of_the_site_folder_is_not_published(shop):
    shop.put("static/a.txt", "")
    (shop.folder / "outside.txt").touch()
    (shop.folder / "site/static/b.txt").symlink_to(shop.folder / "outside.txt")
    with pytest.raises(InputError, match=r"site/static/b\.txt: is not a file within site/"):
        shop.build()
