from estate.publish.wordpress import host

from . import scenario
from .sites import behind_nginx


def test_a_subtree_moves_behind_nginx_through_a_kill_and_no_reader_is_lost(
    empty, tmp_path, monkeypatch
):
    site, pages = empty, scenario.made_up_pages(4, moving=3)
    monkeypatch.setattr(host, "GRACE", 2)
    with behind_nginx(site.wordpress, tmp_path / "server") as rules:
        site.host_on(site.wordpress, cache_seconds=1, **rules)
        ids = site.wordpress.add(pages)
        scenario.revise(site, site.adopt(), ["/handbook/part-0/"])
        with scenario.reader(site.wordpress.url, pages, pause=0.25) as endings:
            site("publish")
            site("redirects", "move", scenario.OLD, scenario.NEW)
            assert len(site.plan("--size", 2)) == 2
            assert scenario.killed_after_writes(site, 8, "redirects", "apply")
            assert site.apply() == ["clean", "clean"]
        assert set(endings) == {"ok"}
        scenario.assert_moved(site, ids)
