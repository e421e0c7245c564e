"""From the queue to a served page, in Chromium."""

import re

from estate.domain.articles import SentBack
from estate.pipeline.decisions import all_decisions
from estate.pipeline.grants import request_grant, use_grant

from .estates import FEEDBACK, QUEUES, RIGHT, STUDY, WRONG


def test_by_keyboard_alone_from_the_queue_through_a_fix_to_a_served_page(owner, editor):
    owner.edit(owner.article("batches"), RIGHT, WRONG)
    editor.page.keyboard.press("j")
    editor.press("Enter")
    editor.sees(WRONG, ".card.selected")
    assert editor.card.locator("mark").inner_text() == RIGHT
    assert editor.page.get_by_role("button", name="Sign", exact=True).count() == 0

    editor.press("q")
    editor.sees("ready to sign")
    editor.press("s")
    editor.sees("Signed: Batches")
    editor.press("s")  # The next article is clean, and takes this one key.
    editor.sees("2 signed articles to go live")
    editor.press("s")
    editor.press("p")
    editor.sees("is live")
    editor.page.keyboard.press("j")
    editor.press("Enter")

    assert editor.page.url.endswith("/batches/")
    editor.sees(RIGHT)
    editor.sees("Signed by First Editor")
    assert {row["topic"] for row in owner.json("status")["served"]} == {"batches", "queues"}
    owner("ledger", "verify")
    made = all_decisions(owner.estate)
    assert [(it.action, it.topic) for it in made] == [
        ("quoted the source", "batches"),
        ("signed the revision", "batches"),
        ("signed the revision", "queues"),
        ("signed the frame", ""),
        ("published", ""),
    ]
    assert all(it.editor == "First Editor" and it.seconds > 0 for it in made)


def test_a_served_article_is_rewritten_read_again_and_published_by_mouse(owner, editor):
    editor.open("/articles/batches").click("Sign")
    editor.open("/publish").click("Sign the frame")
    editor.click("Publish")

    editor.open("/articles/batches").page.locator(".prose .claim", has_text=RIGHT).click()
    editor.card.get_by_role("button", name="Rewrite").click()
    editor.card.get_by_label("New wording").fill("We test every release in an hour.")
    editor.click("Save")
    editor.sees("Failed", ".card.selected")
    editor.click("My own")
    editor.sees("1 new since last read")

    editor.open("/articles/batches/changes?since=served").sees("1 new sentence")
    assert "hour" in "".join(editor.page.locator("ins").all_inner_texts())
    assert "days" in "".join(editor.page.locator("del").all_inner_texts())
    assert editor.page.locator(".fresh a").all_inner_texts() == [
        "We test every release in an hour."
    ]
    editor.click("Sign")
    editor.click("Publish 1")
    with editor.page.expect_navigation():
        editor.page.locator("#result").get_by_role("link", name="Batches").click()
    editor.sees("We test every release in an hour.")


def test_two_keys_cite_a_better_passage_and_one_undoes_it(owner, editor):
    owner.edit(owner.article("batches"), f"{RIGHT}[^1]", f"{QUEUES}[^1]")
    editor.open("/articles/batches").page.keyboard.press("c")
    editor.sees("Supports it", ".card.selected .candidates form:first-child")
    editor.press("1")
    assert "batches" in owner.json("status")["queued"]
    editor.press("u")
    editor.sees("Failed", ".card.selected")


def test_a_passage_from_a_pdf_is_shown_with_its_page(editor):
    editor.open("/articles/batches").page.locator(".prose .claim", has_text=STUDY).click()
    editor.sees("Sample Press, page 2", ".card.selected")
    assert editor.card.locator("mark").inner_text() == STUDY
    editor.card.get_by_role("link", name="Whole source").click()
    editor.sees(STUDY, "#passage")


def test_failed_and_own_statements_come_before_the_rest(owner, client):
    owner.edit(owner.article("batches"), f"{RIGHT}[^1]", "We like them.[^own]")
    owner.edit(owner.article("batches"), "> Staff", "> No staff")
    statements = re.findall('class="statement">(.*?)<', client.get("/articles/batches").text)
    assert statements == [f"No s{STUDY[1:]}", "We like them.", FEEDBACK, FEEDBACK, FEEDBACK]


def test_a_note_goes_back_to_the_writer_and_a_rejected_text_stays_held(owner, editor):
    editor.open("/articles/batches").page.keyboard.press("b")
    editor.page.keyboard.type("Say more about risk.")
    editor.page.get_by_label("Which part?").select_option("why")
    editor.click("Send back", within=editor.page.locator("#send-back"))
    editor.page.get_by_role("button", name="Reject").click()
    editor.page.keyboard.type("Too thin.")
    editor.press("Enter")

    editor.sees("Nothing is waiting here")
    editor.open("/?show=Rejected").sees("Rejected: Too thin.")
    with owner.estate.ledger.transaction() as tx:
        [(_, _, request)] = tx.history(SentBack)
    assert (request.note, request.section) == ("Say more about risk.", "why")
    assert [it.action for it in all_decisions(owner.estate)] == ["sent back", "rejected"]
    editor.open("/articles/batches").click("Draft it now")
    editor.open("/?show=Sent back").sees("Nothing is waiting here")


def test_a_plan_is_signed_with_a_passkey(owner, editor):
    with owner.estate.ledger.transaction() as tx:
        request_grant(tx, "restore", "a backup")
    editor.open("/plans").sees("restore a backup")
    editor.click("Sign this plan")
    with owner.estate.ledger.transaction() as tx:
        assert use_grant(tx, "restore", "a backup")


def test_a_signature_in_the_terminal_is_timed_too(owner, key):
    owner.key = key
    owner("editor", "add", "At A Terminal", "--key", f"{key}.pub")
    owner.sign("queues")
    [decision] = all_decisions(owner.estate)
    assert (decision.editor, decision.topic) == ("At A Terminal", "queues")
    assert decision.seconds > 0
