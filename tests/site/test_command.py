import shutil

import duckdb
import pytest
from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.pipeline.building import build_site
from estate.pipeline.releases import next_site

from .sites import files_of, soup

QUEUES = "flow/queues/index.html"


@pytest.fixture
def signed(staffed):
    staffed.sign("queues")
    staffed.sign("--frame")
    return staffed


def put(owner, name, text):
    path = owner.root / "site" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_build_shows_what_is_signed_and_nothing_edited_since(signed):
    assert signed.json("build")["articles"] == 1
    before = files_of(signed.root / "build/site")
    assert QUEUES in before and "flow/utilisation/index.html" not in before
    put(signed, "templates/footer.html", "Unsigned")
    signed.edit("topical_map/flow.yaml", "/flow/queues/", "/elsewhere/")
    signed.article("queues").write_text("Unsigned")
    assert signed.json("build")["written"] == 0
    shutil.rmtree(signed.estate.cache)
    signed("build", "--out", signed.root / "other")
    assert files_of(signed.root / "other") == before


def test_a_preview_needs_no_signature_and_marks_every_page(drafted):
    assert "estate sign --frame" in drafted("build", status=1).output
    entries = drafted.entries()
    assert drafted.json("build", "--preview")["articles"] > 10
    pages = [soup(d) for f, d in files_of(drafted.root / "build/preview").items() if ".html" in f]
    assert all(page.select(".preview") and page.select("meta[content=noindex]") for page in pages)
    assert drafted.entries() == entries


def test_a_preview_keeps_a_recorded_address_and_takes_the_others_from_the_map(signed):
    signed.edit("topical_map/flow.yaml", "/flow/queues/", "/proposed/")
    signed.edit("topical_map/flow.yaml", "/flow/utilisation/", "/new/")
    signed("build", "--preview")
    files = files_of(signed.root / "build/preview")
    assert b"Signed by" in files[QUEUES] and b"Not yet signed" in files["new/index.html"]
    assert "proposed/index.html" not in files


def test_nothing_of_a_preview_gets_into_a_release(signed, tmp_path):
    signed("build", "--preview")
    with signed.estate.ledger.transaction() as tx:
        site = next_site(tx, None)
    build_site(signed.estate, site, tmp_path / "one", previous=signed.root / "build/preview")
    assert not any(b'class="preview"' in data for data in files_of(tmp_path / "one").values())
    with pytest.raises(EstateError, match="preview"):
        build_site(signed.estate, replace(site, preview=True), tmp_path / "two")


def test_a_release_links_to_the_unchanged_files_of_the_one_before(signed, tmp_path):
    with signed.estate.ledger.transaction() as tx:
        site = next_site(tx, None)
    first = build_site(signed.estate, site, tmp_path / "aside")
    previous = (tmp_path / "aside").rename(tmp_path / "one")
    assert build_site(signed.estate, site, tmp_path / "two", previous) == first
    assert (tmp_path / "two" / QUEUES).samefile(previous / QUEUES)


def test_a_folder_that_is_not_its_own_is_refused_and_left_alone(signed):
    before = files_of(signed.root / "sources")
    assert "--out" in signed("build", "--out", signed.root / "sources", status=2).output
    assert files_of(signed.root / "sources") == before


def test_a_build_removes_its_own_old_files_and_no_others(signed):
    out = signed.root / "out"
    signed("build", "--preview", "--out", out)
    (out / "notes.txt").write_text("Mine")
    signed("build", "--out", out)
    signed("build")
    assert files_of(out) == files_of(signed.root / "build/site") | {"notes.txt": b"Mine"}
    assert not (out / "flow/utilisation").exists()


def test_a_revision_that_was_altered_in_the_ledger_is_not_built(signed):
    with duckdb.connect(signed.estate.ledger_path) as connection:
        connection.execute("DROP TRIGGER objects_no_update ON objects")
        forged = "encode(replace(decode(body), 'queue', 'line'))"
        connection.execute(f"UPDATE objects SET body = {forged} WHERE kind = 'Revision'")
    assert "estate ledger verify" in signed("build", status=1).output
    assert not (signed.root / "build/site").exists()


def test_a_failed_build_leaves_the_last_good_one(drafted):
    drafted("build", "--preview")
    before = files_of(drafted.root / "build")
    put(drafted, "templates/hub.html", "{{ missing }}")
    assert "site/templates/hub.html:1" in drafted("build", "--preview", status=2).output
    assert files_of(drafted.root / "build") == before


def test_a_frame_whose_templates_do_not_compile_cannot_be_signed(staffed):
    put(staffed, "templates/footer.html", "\n{% if %}")
    put(staffed, "templates/header.html", "{{ site.name|shout }}")
    output = staffed.sign("--frame", status=2).output
    assert "site/templates/footer.html:2" in output and "site/templates/header.html:1" in output
