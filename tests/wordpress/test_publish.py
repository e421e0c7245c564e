from base64 import b64decode

from estate.domain.values import digest_bytes
from estate.wordpress.client import PASSWORD, USER

from .sites import PAGES

DOT = b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


def test_only_signed_revisions_are_written_and_a_rollback_restores_the_original(adopted):
    site, found = adopted, adopted.stored()
    site("publish")
    assert site.stored() == found
    assert set(site.served()) == {"org", "teams", "pay"}

    text = "Write [gallery] & `$1 \\n`.[^own] See [pay](topic:pay#size).[^own]\n\n![A dot](dot.gif)"
    revised = site.write("teams", text, files=[DOT], images={"dot.gif": digest_bytes(DOT)})
    site.add_topic("wip", "/flow/limits/wip/", "Limit it.[^own]")
    site("publish")
    page = site.page("/org/teams/")
    assert "Write &#91;gallery] &amp; <code>$1 \\n</code>" in page
    assert 'href="/org/teams/pay/#size"' in page
    image = page.partition(f' src="{site.wordpress.url}/wp-content/uploads')[2].partition('"')[0]
    assert site.get(f"/wp-content/uploads{image}").body == DOT
    assert "Limit it." in site.page("/flow/limits/wip/")
    assert site.served()["teams"] == revised
    assert site.json("publish")["state"] == "unchanged"

    site("rollback", "teams")
    assert site.stored()[site.ids["/org/teams/"]]["post_content"] == PAGES["/org/teams/"][1]
    assert "Limit it." in site.page("/flow/limits/wip/")
    site("report", "drift")
    site("ledger", "verify")
    password = site.wordpress.login[PASSWORD].encode()
    assert not [f for f in site.root.rglob("*") if f.is_file() and password in f.read_bytes()]


def test_an_address_that_wordpress_alters_is_refused_and_the_site_is_left_as_it_was(adopted):
    site, found = adopted, adopted.stored()
    site.write("teams", "Second.[^own]")
    site.add_topic("logo", "/logo/", "A logo.[^own]")
    site.wordpress.php("wp_insert_attachment(['post_title' => 'logo']);")
    assert "logo-2" in site("publish", status=1).output
    assert site.stored() == found

    site.add_topic("plan", "/org/2027/", "A plan.[^own]")
    assert "2027-2" in site("publish", "--dry-run", status=1).output


def test_a_page_that_is_not_served_as_written_takes_every_page_back(adopted):
    site = adopted
    site("publish")
    before = site.served()
    site.write("teams", "Second.[^own]")
    site.write("pay", "Second.[^own]")
    site.wordpress.redirection({"/org/teams/pay/": "/org/"})
    faults = site.json("publish", status=1)["faults"]
    assert [fault["address"] for fault in faults] == ["/org/teams/pay/"]
    assert "Teams are small." in site.page("/org/teams/")
    assert site.served()["teams"] == before["teams"]


def test_a_missing_or_wrong_login_is_named_and_never_shown(empty, monkeypatch):
    monkeypatch.setenv(PASSWORD, "not the password")
    output = empty("publish", status=1).output
    assert "401" in output
    assert "not the password" not in output
    monkeypatch.delenv(PASSWORD)
    monkeypatch.delenv(USER)
    assert PASSWORD in empty("publish", status=2).output
