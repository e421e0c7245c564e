import json
from itertools import permutations

import pytest

from estate.domain.addresses import address_file, href, id_problem, slug
from estate.domain.errors import InputError
from estate.domain.topics import Target
from estate.topical_map import load_map


def faults(folder):
    with pytest.raises(InputError) as raised:
        load_map(folder)
    return raised.value.faults


def page(name, address=None, **more):
    return "\n- " + json.dumps(
        {"id": name, "title": name, "address": address or f"/{name}/"} | more
    )


def test_a_map_may_have_no_topics(folder, command):
    assert load_map(folder).entity == "Flow: of work"
    assert command("check") == {"clusters": 0, "topics": 0, "sections": 0}


@pytest.mark.parametrize(
    ("address", "file", "link"),
    [
        ("/", "index.html", "/"),
        ("/A_b", "A_b/index.html", "/A_b"),
        ("/a/b/c/d/", "a/b/c/d/index.html", "/a/b/c/d/"),
        ("/a.html", "a.html", "/a.html"),
        ("/é 5%/", "é 5%/index.html", "/%C3%A9%205%25/"),
        ("/e\u0301/", "e\u0301/index.html", "/e%CC%81/"),
    ],
)
def test_an_address_is_kept_byte_for_byte(folder, cluster, address, file, link):
    cluster("c", page("a", address))
    assert load_map(folder).topics["a"].address == address
    assert (address_file(address), href(address)) == (file, link)


@pytest.mark.parametrize(
    "address",
    [
        *("a/", "//host/", "/a/../b", "/./", "/a\nb", "/a\\b", "/a?b", "/a#b", "/a%20b", "/a "),
        *("/robots.txt", "/sitemap-2.xml", "/feed.xml/a/", "/_estate/", "/404.html"),
        "/" + "é" * 128,
    ],
)
def test_an_unsafe_address_is_refused(folder, cluster, address):
    cluster("c", page("a", address))
    (fault,) = faults(folder)
    assert fault.line == 4 and f'address "{address}"' in fault.message


@pytest.mark.parametrize("pair", [("/a", "/a/"), ("/", "/index.html"), ("/a.html", "/a.html/b/")])
def test_two_addresses_cannot_need_the_same_file(folder, cluster, pair):
    cluster("c", page("a", pair[0]) + page("b", pair[1]))
    assert [fault.line for fault in faults(folder)] == [4, 5]


def test_every_claimant_of_an_old_address_is_named_in_any_order(folder, cluster):
    topics = {
        "budgets": page("budgets", former_addresses=["/money/"]),
        "funding": page("funding", former_addresses=["/money/"]),
        "plans": page("plans", former_addresses=["/roadmaps/"]),
        "roadmaps": page("roadmaps"),
    }
    reports = set()
    for order in permutations(topics):
        cluster("c", "".join(topics[name] for name in order))
        found = faults(folder)
        assert sorted(fault.line for fault in found) == [4, 5, 6, 7]
        for fault in found:
            assert fault.file == "topical_map/c.yaml"
            assert f'"{order[fault.line - 4]}"' in fault.message
        reports.add(tuple(fault.message for fault in found))
    assert len(reports) == 1


def test_the_faults_of_all_files_come_together(folder, cluster, command):
    cluster("a", page("vat-rates") + page("b", parent="vat-rate") + page("c", querys=["x"]))
    cluster("b", page("d", parent="c", queries=["Tax  Year"]) + page("e", queries=["tax year"]))
    report = command("check", status=2).splitlines()
    assert report[:2] == [
        'topical_map/a.yaml:6: "querys" is not a known key; did you mean "queries"?',
        'topical_map/a.yaml:5: parent "vat-rate" is unknown; did you mean "vat-rates"?',
    ]
    assert [line.split(": query")[0][-8:] for line in report[2:]] == ["b.yaml:4", "b.yaml:5"]


def test_an_unreadable_file_does_not_make_its_topics_unknown(folder, cluster):
    cluster("a", "\n- id: [")
    cluster("b", page("b", parent="a"))
    assert {fault.file for fault in faults(folder)} == {"topical_map/a.yaml"}


def section(anchor):
    return [{"anchor": anchor, "heading": "H"}]


MODULE = "\n- {id: m, title: M, module: true, sections: [{anchor: x, heading: X}]}"


@pytest.mark.parametrize(
    ("topics", "message"),
    [
        (page("a") + page("A"), 'id "A" is used 2 times'),
        (page("a:b"), "must consist of letters"),
        (page("a", parent="a"), "circle: a → a"),
        (page("c", parent="b") + page("b", parent="a") + page("a", parent="b"), ": a → b → a;"),
        (page("a", sections=section("x") * 2), 'anchor "x" is used 2 times'),
        (page("a", sections=section("x y")), "one word"),
        (page("a", sections=section("estate-x")), "the theme"),
        (page("a", modules=["z"]), 'module "z" is unknown'),
        (page("a", modules=["b"]) + page("b"), "a page, not a module"),
        (page("a", parent="m") + MODULE, "a module, which has no page"),
        (page("a", modules=["m"], sections=section("x")) + MODULE, 'in module "m"'),
        (page("a", module=True), 'takes no "address"'),
        ("\n- {id: a, title: A}", "needs an address"),
        (page("a", former_anchors={"old": "z#x"}), 'topic "z" is unknown'),
        (page("a", sections=section("x"), former_anchors={"old": "a#y"}), 'no section "y"'),
        (page("a", sections=section("x"), former_anchors={"x": "a"}), "as a former anchor"),
    ],
)
def test_a_broken_rule_is_named(folder, cluster, topics, message):
    cluster("c", topics)
    assert all(message in fault.message for fault in faults(folder))


def test_a_former_anchor_points_at_its_material(folder, cluster):
    cluster(
        "c", page("a", former_anchors={"o": "b#x", "p": "b"}) + page("b", sections=section("x"))
    )
    assert load_map(folder).topics["a"].former_anchors == {"o": Target("b", "x"), "p": Target("b")}


@pytest.mark.parametrize("title", ["Little’s law?", "हिन्दी में", "../a: b", "é " * 200])
def test_a_slug_is_a_sound_id(title):
    assert id_problem(slug(title)) is None
