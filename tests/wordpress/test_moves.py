import shutil
from itertools import count

import pytest

from estate.wordpress.client import Client

from .sites import PAGES, follow


class Killed(BaseException):
    pass


def after_each_write(monkeypatch, then):
    send = Client._send

    def watched(client, method, *arguments, **body):
        answer = send(client, method, *arguments, **body)
        if method != "GET":
            then()
        return answer

    monkeypatch.setattr(Client, "_send", watched)


def test_every_address_has_its_page_after_each_write_of_a_move_that_keeps_dying(
    adopted, monkeypatch
):
    """The middle page moves and its child stays, which WordPress cannot do by itself."""
    site, writes = adopted, count(1)
    site("publish")
    site.edit("topical_map/org.yaml", "address: /org/teams/\n", "address: /people/crews/\n")
    site.plan()

    def look_and_maybe_die():
        for address in ("/org/teams/", "/org/teams/pay/"):
            answer = follow(site.wordpress.url, address)
            assert answer.status == 200, address
            assert PAGES[address][1].rpartition("\n")[2] in answer.body.decode()
        if next(writes) in (4, 11, 16, 21):
            raise Killed

    after_each_write(monkeypatch, look_and_maybe_die)
    for _ in range(4):
        with pytest.raises(Killed):
            site.apply()
        shutil.rmtree(site.root / ".estate/wordpress.releases")
    assert site.apply() == ["clean"]
    assert site.hop("/org/teams") == (301, "/people/crews/")
    published = {post for post, row in site.stored().items() if row["post_status"] == "publish"}
    assert published == set(site.ids.values())


def test_a_removed_page_is_gone_and_a_post_moves_beside_the_owners_rule(empty):
    site = empty
    ids = site.wordpress.add(PAGES) | site.wordpress.add({"/news/": ("News", "New.")}, "post")
    site.wordpress.redirection({"/old-news/": "/news/"})
    site.adopt()
    site("publish")
    site("redirects", "move", "/news/", "/latest/")
    site.drop_topic("pay")
    site.plan()
    assert site.apply() == ["clean", "clean"]
    assert site.hop("/old-news/") == site.hop("/news/") == (301, "/latest/")
    assert site.get("/org/teams/pay/").status == 410
    assert site.stored()[ids["/org/teams/pay/"]]["post_status"] == "draft"


def test_without_the_plugin_or_server_rules_no_page_moves(adopted):
    site, found = adopted, adopted.stored()
    site("publish")
    site.wordpress.php("delete_option('stand_in');")
    site("redirects", "move", "/org/teams/", "/teams/")
    site.plan()
    assert "Redirection plugin" in site("redirects", "apply", status=1).output
    assert site.stored() == found
