from .sites import adopt, remarks, served, write


def files_of(owner):
    folders = (owner.root / "site", owner.root / "topical_map")
    return {p: p.read_bytes() for folder in folders for p in folder.rglob("*") if p.is_file()}


def test_one_plan_adopts_every_page_with_its_faults_reported(empty, guide):
    imported = adopt(empty, "markdown", guide)
    assert {each["address"]: each["anchors"] for each in imported["pages"]} == {
        "/": ["field-guide"],
        "/Flow/": ["flow"],
        "/Flow/WIP_limits/": ["wip-limits", "why-limit", "example", "example-1"],
    }
    assert imported["unaccounted"] == []
    assert remarks(imported, "broken link") == [("/Flow/WIP_limits/", "gone.md leads to no page")]
    assert len(remarks(imported, "broken anchor")) == 1
    assert 'href="/Flow/WIP_limits/#why-limit"' in served(empty, "/")
    assert 'alt="A board"' in served(empty, "/Flow/")
    assert len(empty.json("status")["served"]) == 3
    empty("ledger", "verify")


def test_importing_twice_changes_nothing(empty, guide):
    first = empty.json("import", "markdown", guide)
    before = files_of(empty), empty.entries()
    assert empty.json("import", "markdown", guide) == first
    assert (files_of(empty), empty.entries()) == before
    empty.sign("--plan", first["plan"])
    before = files_of(empty), empty.entries()
    assert empty.json("import", "markdown", guide) == first | {"plan": None}
    assert (files_of(empty), empty.entries()) == before


def test_a_dry_run_writes_nothing(empty, guide):
    before = files_of(empty), empty.entries()
    assert len(empty.json("import", "markdown", guide, "--dry-run")["pages"]) == 3
    assert (files_of(empty), empty.entries()) == before


def test_it_joins_an_estate_that_has_topics(staffed, guide):
    queued = staffed.json("status")["queued"]
    adopt(staffed, "markdown", guide)
    status = staffed.json("status")
    assert (len(status["served"]), status["queued"]) == (3, queued)


def test_a_run_leaves_adopted_pages_alone(adopted):
    before = files_of(adopted)
    assert len(adopted.json("run")["unchanged"]) == 3
    assert files_of(adopted) == before


def test_only_a_changed_sentence_needs_a_citation(adopted):
    adopted.edit("site/articles/wip-limits.md", "Teams resist them.", "Teams like them.")
    held = adopted("run", status=1).output
    assert "Teams like them." in held and "Limits shorten queues." not in held
    adopted.edit("site/articles/wip-limits.md", "like them.", "like them.[^own]")
    assert adopted.json("run")["queued"] == ["wip-limits"]


def test_a_later_import_brings_changes_and_keeps_edits_and_anchors(adopted, guide):
    adopted.edit("site/articles/flow.md", "Work moves.", "Work flows.")
    write(guide, {"Flow/WIP_limits.md": "# WIP limits\n\n## Reasons\n\nNew words.\n"})
    adopt(adopted, "markdown", guide)
    assert "Work flows." in adopted.article("flow").read_text()
    page = served(adopted, "/Flow/WIP_limits/")
    assert "New words." in page and 'id="why-limit"' in page


def test_a_table_of_redirects_comes_along_in_single_hops(empty, guide, tmp_path):
    rows = "from,to\n/a/,/b/\n/b/,/Flow/\n/c/,/lost/\n/d/,https://example.net/d\n/Flow/,/a/\n"
    (table := tmp_path / "moves.csv").write_text(rows)
    imported = adopt(empty, "markdown", guide, "--redirects", table)
    assert imported["unaccounted"] == ["/c/"]
    assert [address for address, _ in remarks(imported, "redirect")] == ["/c/", "/Flow/"]
    rows = empty.json("report", "cutover", "--table", "addresses", status=1)
    answers = {row["address"]: row["new"] for row in rows if row["outcome"] == "redirected"}
    assert answers == dict.fromkeys(["/a/", "/b/", "/stream/"], "301 /Flow/") | {
        "/d/": "301 https://example.net/d"
    }


def test_a_folder_without_pages_is_refused(empty, tmp_path):
    (tmp_path / "bare").mkdir()
    assert "has no page" in empty("import", "markdown", tmp_path / "bare", status=2).output


def test_the_later_of_two_open_adoptions_brings_its_frame(empty, guide, tmp_path):
    other = write(tmp_path / "other", {"More/page.md": "# More\n\nWords.\n"})
    plans = [empty.json("import", "markdown", folder)["plan"] for folder in (guide, other)]
    for plan in plans:
        empty.sign("--plan", plan)
    assert "sign --frame" not in empty("publish").stdout


def test_a_plan_is_closed_when_its_source_changes_back(adopted, guide):
    page = guide / "Flow/WIP_limits.md"
    text = page.read_text()
    page.write_text(f"{text}\nMore words.\n")
    plan = adopted.json("import", "markdown", guide)["plan"]
    page.write_text(text)
    assert adopted.json("import", "markdown", guide)["plan"] is None
    adopted.sign("--plan", plan, status=2)
