from estate.domain.articles import Revision
from estate.publish.wordpress.edits import with_citations


def test_an_edit_since_the_import_is_not_overwritten_until_it_is_pulled(adopted):
    site, post = adopted, adopted.ids["/org/teams/"]
    edit = (
        '<h2 id="size">Size</h2>\n\nTeams are small. Ask about <a href="/org/teams/pay/">pay</a>.'
    )
    site.wordpress.edit(post, post_content=edit)
    site.write("pay", "Second.[^own]")
    site("publish")
    assert set(site.served()) == {"org", "pay"}

    site.write("teams", "Ours.[^own]")
    assert "estate wordpress pull" in site("publish", status=1).output
    assert site.stored()[post]["post_content"] == edit

    signed = site.article("teams").read_text()
    site.edit(site.article("teams"), "Ours.", "Unsigned work.")
    assert "unsigned changes" in site("wordpress", "pull", status=1).output
    site.article("teams").write_text(signed)
    assert site.json("wordpress", "pull") == {"pulled": {"teams": []}, "refused": {}}
    assert "Teams are small. Ask about [pay](topic:pay)." in site.article("teams").read_text()
    site("publish")
    assert "Ours." in site.page("/org/teams/")


def test_an_edit_of_a_published_revision_is_drift_and_can_be_pulled_or_discarded(adopted):
    site, post = adopted, adopted.ids["/org/teams/"]
    site.write("teams", "Five is *enough*.[^own] Ten is too many.[^own] It's -- so.[^own]")
    site("publish")
    signed, written = site.article("teams").read_text(), site.stored()[post]["post_content"]
    site.wordpress.edit(post, post_content=written.replace("Ten", "Nine"))
    assert "edited in WordPress" in site("report", "drift", status=1).output

    site("wordpress", "pull")
    changed = signed.replace("Ten is too many.[^own]", "Nine is too many.")
    assert site.article("teams").read_text() == changed
    site("publish")
    assert "Nine" in site.page("/org/teams/")

    assert "no edit" in site("wordpress", "discard", "pay", status=2).output
    site("wordpress", "discard", "teams")
    site("publish")
    assert site.stored()[post]["post_content"] == written
    assert "teams" in site.served()


def test_a_trashed_page_comes_back_with_its_children_once_that_is_discarded(adopted):
    site = adopted
    site("publish")
    site.wordpress.php("wp_trash_post($given);", site.ids["/org/teams/"])
    site("report", "drift", status=1)
    assert "(trash)" in site("publish", status=1).output
    site("wordpress", "discard", "teams")
    site("publish")
    assert "Teams are small." in site.page("/org/teams/")
    assert "Pay is open." in site.page("/org/teams/pay/")


def test_only_sentences_that_say_the_same_keep_their_markers():
    body = (
        "It's _so_.[^1] See [this](topic:a).[^2] Old.[^1]\n\n> Said.[^2]\n\n```\nx\n```\n\n[^1]\n"
    )
    signed = Revision("t", "T", "", body, {"1": "one", "2": "two", "3": "three"})
    body = "It\u2019s *so*. See [this](topic:b). New.\n\n> Said.\n\n```\nx\n```\n"
    marked = with_citations(Revision("t", "T", "", body), signed)
    assert marked.body.split() == (
        "It\u2019s *so*.[^1] See [this](topic:b).[^2] New. > Said.[^2] ``` x ``` [^1]".split()
    )
    assert set(marked.citations) == {"1", "2"}
