from .sites import ADDRESSES


def test_older_content_comes_back_and_stays_until_the_bad_one_is_signed_again(live):
    before = live.served()
    live.write("a", "Never served.")
    live.write("a", "Bad A.", anchors=["size", "new"])
    live("publish")
    assert live.json("rollback")["plan"]["changed"] == ["a"]
    assert live.served() == before
    assert 'id="new"' in live.text("a")
    assert live.json("publish")["state"] == "unchanged"
    live.write("a", "Bad A.", anchors=["size", "new"])
    live("publish")
    assert "Bad A." in live.text("a")


def test_a_withdrawn_first_revision_leaves_a_notice(live):
    live.write("c", "Bad C.")
    live("publish")
    live("rollback")
    notice = live.get(ADDRESSES["c"])
    assert notice.status == 200
    assert b"Bad C." not in notice.body
    assert b'id="size"' in notice.body
    assert live.served().keys() == {"a", "b"}


def test_each_rollback_goes_one_release_further(live):
    for text in ("Second A.", "Third A."):
        live.write("a", text)
        live("publish")
    for text in ("Second A.", "First A."):
        live("rollback")
        assert text in live.text("a")
    live("rollback")
    assert live.served() == {}
    assert "rolled back already" in live("rollback", status=1).output


def test_a_rollback_releases_nothing_that_is_only_signed(live):
    live.write("a", "Bad A.")
    live.write("b", "Second B.")
    live("publish")
    live.write("c", "First C.")
    live("rollback", "a")
    assert "First A." in live.text("a")
    assert "Second B." in live.text("b")
    assert live.get(ADDRESSES["c"]).status == 404


def test_a_frame_is_rolled_back_and_its_redirects_stay(live):
    live.frame(former=["/teams/", "/squads/"], entity="Misspelt")
    live("publish")
    live("rollback")
    assert "Misspelt" not in live.text("a")
    assert live.get("/squads/").status == 301
    assert live.json("publish")["state"] == "unchanged"


def test_an_unknown_topic_is_bad_input(live):
    assert '"z" is not live' in live("rollback", "z", status=2).output


def test_a_link_to_a_section_that_is_taken_back_does_not_stop_the_rollback(live):
    live.write("a", "Bad A.", anchors=["size", "new"])
    live.write("b", "See [this](topic:a#new).")
    live("publish")
    live("rollback", "a")
    assert "First A." in live.text("a")
    assert 'href="/org/teams/#new"' in live.text("b")


def test_a_publish_says_when_the_frame_needs_signing_again(live):
    assert "sign --frame" not in live("publish").stdout
    live.edit("topical_map/map.yaml", "Teams", "Crews")
    assert "sign --frame" in live("publish").stdout
