"""Nothing is signed or overwritten unseen, and nothing typed is lost."""

from playwright.sync_api import expect

from .estates import FEEDBACK, RIGHT


def test_a_stale_tab_signs_nothing_and_keeps_what_was_typed(owner, editor):
    editor.open("/articles/batches")
    stale = editor.second_tab().open("/articles/batches#claim-2")
    stale.page.keyboard.press("r")
    stale.page.keyboard.type(" Typed with care.")
    editor.page.locator(".prose .claim", has_text=RIGHT).click()
    editor.press("x")
    written = owner.article("batches").read_text()

    stale.press("Enter")
    stale.sees("has changed meanwhile")
    typed = f"{RIGHT} Typed with care."
    expect(stale.page.get_by_label("What you typed")).to_have_value(typed)
    stale.open("/articles/batches")
    expect(stale.page.get_by_label("You typed this")).to_have_value(typed)
    assert owner.article("batches").read_text() == written

    editor.press("u")
    stale.press("s")
    stale.sees("has changed meanwhile")
    assert "batches" in owner.json("status")["queued"]


def test_a_run_or_a_new_address_during_review_stops_the_signature(owner, editor):
    editor.open("/articles/batches")
    owner.edit(owner.article("batches"), f"{RIGHT}[^1]", f"{FEEDBACK}[^1]")
    owner("run")
    editor.press("s")
    editor.sees("has changed meanwhile")

    editor.open("/articles/batches")
    owner.edit("topical_map/flow.yaml", "/batches/", "/elsewhere/")
    editor.press("s")
    editor.sees("has changed meanwhile")
    assert "batches" in owner.json("status")["queued"]

    editor.open("/publish")
    owner.edit("topical_map/map.yaml", "Flow", "Something else")
    editor.press("s")
    editor.sees("frame has changed meanwhile")


def test_markdown_survives_a_reload_and_a_conflict_and_overwrites_nothing_unseen(owner, editor):
    field = editor.open("/articles/batches/markdown").page.get_by_label("The article in Markdown")
    mine = field.input_value().replace(RIGHT, "Mine, and unsupported.", 1)
    field.fill(mine)
    owner.edit(owner.article("batches"), f"{RIGHT}[^1]", "Theirs.[^own]")
    editor.page.reload()
    expect(field).to_have_value(mine)
    expect(editor.page.get_by_role("button", name="Discard what I typed")).to_be_visible()

    editor.click("Save and check")
    editor.sees("changed while you were typing")
    editor.sees("Theirs", "del >> nth=0")
    expect(field).to_have_value(mine)
    assert "Theirs." in owner.article("batches").read_text()

    editor.click("Save and check")
    editor.sees("Mine, and unsupported.", ".card.selected")
    assert owner.article("batches").read_text() == mine
    assert editor.page.get_by_label("You typed this").count() == 0
